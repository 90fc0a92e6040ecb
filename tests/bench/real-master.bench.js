// A real model tries each of the game master's tasks, through the page and the proxy.
import { button, choose, expect, say, test } from "../support/fixtures.js";
import { startLlama, startMadang } from "../support/servers.js";

const model = process.env.MADANG_TEST_GGUF;
const timeout = 1_800_000;

test.skip(!model, "MADANG_TEST_GGUF is not set");
test.describe.configure({ timeout });

test("a real model as game master", async ({ page }) => {
  const llama = await startLlama(model);
  const madang = await startMadang(llama.url);
  const settle = async (task, success) => {
    const ending = page.getByRole("alert").or(success).first();
    await expect(ending).toBeVisible({ timeout });
    console.log(`${task}: ${(await ending.innerText()).replace(/\s+/g, " ")}`);
  };
  const leave = async () =>
    (await button(page, "All games").count()) && button(page, "All games").click();
  try {
    await page.goto(`${madang.url}#/master`);
    for (const wish of [
      "I feel like some Reversi tonight",
      "Nim with three heaps",
      "What a nice day",
    ]) {
      await say(page, wish);
      await page.waitForTimeout(500);
      await settle(wish, page.locator(".masthead h2"));
      await leave();
    }

    await say(page, "tic-tac-toe");
    await choose(page, "Model");
    await button(page, "Start").click();
    const [open, over] = [page.locator("[data-point].open").first(), page.locator(".status.over")];
    for (
      ;
      await open.or(over).waitFor({ timeout }), await open.count();
      await page.waitForTimeout(500)
    )
      await open.click();
    const origins = page
      .locator("[data-origin]")
      .evaluateAll((all) => all.map((it) => it.dataset.origin));
    console.log(`opponent: ${await origins}; ${await over.innerText()}`);
    await leave();

    await say(page, "tic-tac-toe");
    await choose(page, "The model judges");
    await button(page, "Have the board set up").click();
    await settle("set-up", button(page, "Start"));
    if (await button(page, "Start").count()) {
      console.log(await page.locator(".panel .notice").allInnerTexts());
      await button(page, "Start").click();
      await say(page, "b2");
      await settle("verdict", page.locator(".ply"));
    }
    await leave();

    await say(page, "gonu");
    await button(page, "The rules' code").click();
    await page.getByLabel("What is wrong?").fill("The draw comes after 20 moves, not 60.");
    await button(page, "Have it rewritten").click();
    await settle("module", button(page, "Start"));
  } finally {
    madang.close();
    llama.close();
  }
});
