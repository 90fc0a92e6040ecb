import { expectAccessible } from "./support/axe.js";
import {
  button,
  choose,
  DESKTOP,
  downloaded,
  expect,
  PHONE,
  play,
  point,
  stones,
  test,
  visit,
} from "./support/fixtures.js";

async function startRectangle(page, opponent, width, height) {
  const side = (name, lines) =>
    page.getByRole("group", { name, exact: true }).getByRole("radio", { name: String(lines) });
  await button(page, "New game").click();
  await choose(page, opponent);
  await expect(side("Width", width)).toBeHidden();
  await page.getByText("Rectangular board").click();
  await side("Width", width).check();
  await side("Height", height).check();
  await expectAccessible(page);
  await button(page, "Start").click();
}

test("a game on a rectangle is played, reloaded, reviewed and exported", async ({ page, host }) => {
  await visit(page, host, "omok");
  await startRectangle(page, "Two people", 15, 20);
  await expect(page.locator("[data-point]")).toHaveCount(300);
  await expect(point(page, "p1")).toHaveCount(0);
  await play(page, "o16a1o17a2o18a3o19a4");
  await page.reload();
  await expect(stones(page)).toHaveCount(8);
  await point(page, "h11").focus();
  for (const key of ["End", "PageUp", "Enter"]) await page.keyboard.press(key);
  await expect(point(page, "o20")).toHaveAttribute("data-stone", "black");
  await expect(page.locator(".status")).toContainText(/wins?/);

  await button(page, "Review").click();
  await expect(page.getByRole("slider")).toBeAttached();
  await expect(page.locator(".graph .progress")).toHaveCount(0);
  await button(page, "Records").click();
  expect(await downloaded(page, ".sgf")).toContain("SZ[15:20]");
});

test("the engine answers on a rectangle", async ({ page, host }) => {
  await visit(page, host, "omok");
  await startRectangle(page, "Engine", 20, 15);
  await play(page, "t15");
  await expect(stones(page)).toHaveCount(2);
});

test("a rectangle fits the screen, and a quarter turn lays it on its side", async ({
  page,
  host,
}) => {
  await visit(page, host, "study?size=15x20&moves=a20");
  const expectShape = async (isTall) => {
    for (const viewport of [PHONE, DESKTOP]) {
      await page.setViewportSize(viewport);
      await expect(page.locator(".board")).toBeInViewport({ ratio: 0.99 });
      const { width, height } = await page.locator(".board").boundingBox();
      expect(isTall ? height / width : width / height).toBeCloseTo(1.31, 1);
    }
  };
  await expectShape(true);
  await button(page, "More").click();
  await button(page, "Rotate").click();
  await expect(page.locator("[data-point]").first()).toHaveAttribute("data-point", "a1");
  await expectShape(false);
});
