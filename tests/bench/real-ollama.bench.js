// Chat, the counsellor and omok against a real Ollama at its usual address. It needs a model there.
import { button, choose, expect, play, say, stones, test } from "../support/fixtures.js";
import { withProxy } from "../support/proxies.js";
import { OLLAMA } from "../support/real-model.js";

const SLOW = { timeout: 900_000 };

test.skip(!process.env.MADANG_TEST_OLLAMA, "set MADANG_TEST_OLLAMA=1 when Ollama is running");
test.describe.configure({ timeout: 2_700_000 });

async function useThreeRooms(page, url) {
  const report = async (room) => {
    await expect(button(page, "Stop")).toBeHidden(SLOW);
    await expect(page.getByRole("alert")).toHaveCount(0);
    const read = (answers) => answers.map((it) => `[${it.dataset.origin}] ${it.textContent}`);
    console.log(room, await page.locator("[data-origin]").evaluateAll(read));
  };
  for (const [room, words] of [
    ["chat", "What should I have for lunch?"],
    ["counsel", "I slept badly again."],
  ]) {
    await page.goto(`${url}#/${room}`);
    await say(page, words);
    await expect(button(page, "Details")).toBeVisible(SLOW);
    await report(room);
  }
  await page.goto(`${url}#/omok?opponent=model`);
  await play(page, "h8");
  await expect(stones(page)).toHaveCount(2, SLOW);
  await report("omok");
}

test("straight from the page", async ({ page, host }) => {
  await page.goto(`${host.url}#/settings`);
  await choose(page, "Local server");
  await page.getByLabel("Base URL").fill(OLLAMA.url);
  await page.getByLabel("Model", { exact: true }).fill("no-such-model");
  await button(page, "Connect").click();
  await expect(page.getByRole("alert")).toContainText("no such model");
  await page.getByLabel("Model", { exact: true }).fill("");
  await button(page, "Connect").click();
  await expect(page.getByText("Connected:")).toBeVisible(SLOW);
  console.log(await page.getByText("Context length").textContent());
  await useThreeRooms(page, host.url);
});

test("through the proxy, under a budget", async ({ page }) => {
  await withProxy("madang serve", OLLAMA, async (start) => {
    const proxy = await start({ OPENAI_MODEL: "", MADANG_DAILY_TOKENS: "100000" });
    await proxy.admin("PUT", "/logging", { days: 1 });
    await useThreeRooms(page, proxy.url);
    const { days, logs } = await proxy.admin();
    console.log(
      days,
      logs.map(({ said, answered }) => ({ said, answered })),
    );
  });
});
