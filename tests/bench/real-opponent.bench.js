// A real model plays whole games against engine level 2, through the page and the proxy.
import { button, expect, stones, test } from "../support/fixtures.js";
import { startLlama, startMadang } from "../support/servers.js";

const model = process.env.MADANG_TEST_GGUF;
const timeout = 3_600_000;

test.skip(!model, "MADANG_TEST_GGUF is not set");
test.describe.configure({ timeout });

for (const strength of ["Assisted", "Unaided"]) {
  test(`a real model plays a game, ${strength}`, async ({ page }) => {
    const llama = await startLlama(model);
    const madang = await startMadang(llama.url);
    try {
      await page.goto(`${madang.url}#/omok`);
      await button(page, "New game").click();
      await page.getByRole("radio", { name: "Watch" }).check();
      await page.getByRole("group", { name: "Help for the model" }).getByLabel(strength).check();
      for (const choice of ["Easy", "300"]) await page.getByLabel(choice).check();
      await button(page, "Start").click();
      await expect(page.locator(".report, [role=alert]")).toBeVisible({ timeout });
      const figures = await page.locator(".report dl div").allInnerTexts();
      const result = await page.locator(".status [role=status]").textContent();
      console.log(strength, result, `${await stones(page).count()} stones`, figures);
      expect(figures).toHaveLength(6);
    } finally {
      madang.close();
      llama.close();
    }
  });
}
