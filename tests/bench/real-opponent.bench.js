// A real model plays whole games against engine level 2, through the page and the proxy.
import { button, expect, stones } from "../support/fixtures.js";
import { test } from "../support/real-model.js";

const timeout = 3_600_000;

test.describe.configure({ timeout });

for (const strength of ["Assisted", "Unaided"]) {
  test(`a real model plays a game, ${strength}`, async ({ page, madang }) => {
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
    console.log(await page.locator("[data-origin] [data-text]").allInnerTexts());
    expect(figures).toHaveLength(6);
  });
}
