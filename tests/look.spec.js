import { expectAccessible } from "./support/axe.js";
import { DESKTOP, PHONE, ROUTES, choose, expect, test, visit } from "./support/fixtures.js";

for (const [locale, language, title, bot] of [
  ["ko-KR", "ko", "마당", "민아"],
  ["ja", "ja", "マダン", "ミナ"],
  ["fr-FR", "en", "Madang", "Mina"],
]) {
  test.describe(`a browser set to ${locale}`, () => {
    test.use({ locale, viewport: PHONE });

    test(`is spoken to in ${language}, within a phone's width`, async ({ page, madang }) => {
      for (const route of ROUTES) {
        await visit(page, madang, route);
        await expect(page).toHaveTitle(new RegExp(`${title}$`));
        const overflow = (element) => element.scrollWidth - element.clientWidth;
        expect(await page.locator("html").evaluate(overflow), route).toBe(0);
        expect(await page.locator("main").evaluate(overflow), route).toBe(0);
      }
      await expect(page.locator("html")).toHaveAttribute("lang", language);
      await page.goto(`${madang.url}#/chat`);
      await expect(page.getByRole("log")).toContainText(bot);
    });
  });
}

test("a chosen language and theme outlast a reload", async ({ page, host }) => {
  await page.goto(`${host.url}#/settings`);
  await choose(page, "Dark");
  await page.getByRole("radio", { name: "한국어" }).click();
  await expect(page).toHaveTitle("설정 · 마당");
  await page.reload();
  await expect(page).toHaveTitle("설정 · 마당");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("the board fills a phone's width, and nothing scrolls on a desktop", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}#/omok`);
  for (const [viewport, width] of [
    [PHONE, 380],
    [DESKTOP, 750],
  ]) {
    await page.setViewportSize(viewport);
    expect((await page.getByRole("grid").boundingBox()).width).toBeGreaterThan(width);
    expect(await page.locator("main").evaluate((m) => m.scrollHeight - m.clientHeight)).toBe(0);
  }
});

test("the home page shows every room on a desktop, and the menu fits a small phone", async ({
  page,
  host,
}) => {
  await visit(page, host, "");
  await expect(page.locator(".card")).toHaveCount(5);
  expect(await page.locator("main").evaluate((m) => m.scrollHeight - m.clientHeight)).toBe(0);
  await page.setViewportSize({ width: 320, height: 568 });
  expect(await page.locator("html").evaluate((it) => it.scrollWidth)).toBe(320);
});

for (const colorScheme of ["light", "dark"]) {
  test(`every page passes axe in the ${colorScheme} theme`, async ({ page, madang }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    for (const route of ROUTES) {
      await visit(page, madang, route);
      await expectAccessible(page, route);
    }
  });
}
