import { button, composer, expect, play, say, stones, test } from "./support/fixtures.js";
import { startLlama, startMadang } from "./support/servers.js";

const model = process.env.MADANG_TEST_GGUF;
const SLOW = { timeout: 400_000 };

test.skip(() => {
  if (!model) console.log("skipped: set MADANG_TEST_GGUF to run the tests with a real model");
  return !model;
});
test.describe.configure(SLOW);

async function expectBotBubbles(page) {
  await expect(button(page, "Details")).toBeVisible(SLOW);
  const bubbles = page.locator("[data-speaker]:not([data-speaker='0'])[data-origin] [data-text]");
  await expect(bubbles.first()).toHaveText(/\p{L}/u);
  console.log("the model said:", await bubbles.allTextContents());
}

test("a real model chats in the browser, with no proxy and no key", async ({ page, host }) => {
  await page.goto(`${host.url}#/chat`);
  await say(page, "Hello! What should I have for lunch?");
  await page.getByLabel("Open a GGUF file").setInputFiles(model);

  // While the model is at work, the page takes typing and a game of omok.
  await expect(button(page, "Stop")).toBeVisible();
  await composer(page).pressSequentially("Still here");
  await page.getByRole("link", { name: "Omok" }).click();
  await play(page, "h8");
  await expect(stones(page)).toHaveCount(2);
  await page.goBack();
  await expect(composer(page)).toHaveValue("Still here");
  await expect(button(page, "Stop")).toBeVisible();

  await expectBotBubbles(page);
  // Without the grammar, this model writes no labels.
  await expect(page.locator("[data-origin]").first()).toHaveAttribute("data-origin", "first-try");
});

test("a real model chats through the proxy", async ({ page }) => {
  const llama = await startLlama(model);
  const madang = await startMadang(llama.url);
  try {
    await page.goto(`${madang.url}#/chat`);
    await say(page, "Hello! What should I have for lunch?");
    await expectBotBubbles(page);
  } finally {
    madang.close();
    llama.close();
  }
});
