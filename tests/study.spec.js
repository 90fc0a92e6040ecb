import {
  button,
  downloaded,
  expect,
  newGame,
  play,
  point,
  stones,
  test,
} from "./support/fixtures.js";

const MISSED_FIVE = "h8a1i8a2j8a3k8a4o15a5";

test("a finished game is reviewed, and tried again from its blunder", async ({ page, host }) => {
  await page.goto(`${host.url}#/omok`);
  await newGame(page, "Two people");
  await play(page, MISSED_FIVE);
  await page.getByRole("link", { name: "Review" }).click();
  await page.getByRole("button", { name: "o15 ??" }).click();
  await expect(page.getByText(/A blunder. [gl]8 was better/)).toBeVisible();
  await button(page, "Show the line").click();
  await expect(point(page, "o15")).not.toHaveAttribute("data-stone");
  await expect(page.locator(".winning")).toHaveCount(1);
  await page.getByRole("slider").fill("8");
  await expect(page.locator(".dangers")).toContainText("Black: a four");
  await expect(page.locator(".best")).toContainText("Wins");
  await button(page, "Try from here").click();
  await play(page, "l8");
  await expect(page.locator(".status")).toContainText(/wins?/);
  await page.getByRole("link", { name: "Review" }).click();
  await button(page, "Records").click();
  await expect(page.locator(".saved li")).toHaveCount(2);
});

test("a record is pasted, shared and exported, and a bad one names its move", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}#/study`);
  await button(page, "Records").click();
  await page.getByLabel("Paste moves").fill("h8 i9 H8");
  await button(page, "Open").click();
  await expect(page.getByRole("alert")).toContainText("Move 3: h8");
  const sgf = "(;FF[4]GM[4]SZ[19]RU[Renju];B[jj];W[aa])";
  await page.getByLabel("Paste moves").fill(sgf);
  await button(page, "Open").click();
  await expect(page).toHaveURL(/#\/study\?rule=renju&size=19&moves=j10a19$/);
  await page.reload();
  await expect(stones(page)).toHaveCount(2);
  await button(page, "Records").click();
  expect(await downloaded(page, ".sgf")).toBe(sgf);
});
