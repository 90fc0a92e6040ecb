import { button, expect, say, test } from "./support/fixtures.js";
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
