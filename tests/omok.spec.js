import { PHONE, button, expect, newGame, play, point, stones, test } from "./support/fixtures.js";

const status = (page) => page.locator(".status");

test.beforeEach(({ page, host }) => page.goto(`${host.url}#/omok`));

test("five in a row ends the game at once", async ({ page }) => {
  await newGame(page, "Two people");
  await play(page, "h8a1i8a2j8a3k8a4l8");
  await expect(status(page)).toContainText("Black wins");
  await expect(page.locator(".winning")).toBeAttached();
  await play(page, "a5");
  await expect(page.getByRole("alert")).toContainText("The game is over");
  await expect(stones(page)).toHaveCount(9);
});

for (const [rule, count, words] of [
  ["Freestyle", 11, "Black wins"],
  ["Standard", 11, "White to move"],
  ["Korean", 11, "White to move"],
  ["Renju", 10, "f8 is forbidden: it makes an overline"],
]) {
  test(`six in a row under ${rule}: ${words}`, async ({ page }) => {
    await newGame(page, "Two people", rule);
    await play(page, "c8a1d8a3e8a5g8a7h8a9f8");
    await expect(page.getByText(words)).toBeVisible();
    await expect(stones(page)).toHaveCount(count);
  });
}

test("Korean rules mark and refuse white's double three", async ({ page }) => {
  await newGame(page, "Two people", "Korean");
  await play(page, "a1g8a3h8a5i9a7i10a9");
  await expect(point(page, "i8")).toHaveAccessibleName("i8, empty, forbidden");
  await play(page, "i8");
  await expect(page.getByRole("alert")).toContainText("double three");
  await play(page, "a1");
  await expect(page.getByRole("alert")).toContainText("a1 is already taken");
  await expect(stones(page)).toHaveCount(9);
});

test("undo during the engine's turn ends its search and leaves no ghost stone", async ({
  page,
}) => {
  await newGame(page, "Master");
  await expect.poll(() => page.workers().length).toBe(1);
  const ended = page.workers()[0].waitForEvent("close");
  await point(page, "h8").evaluate(async (cell) => {
    cell.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    await new Promise((resolve) => setTimeout(resolve, 50));
    document.querySelector(".tools button").click();
  });
  await ended;
  await expect(stones(page)).toHaveCount(0);
  await play(page, "a1");
  await expect(status(page)).toContainText(/White played.*Your turn/);
  await expect(stones(page)).toHaveCount(2);
});

test("the engine opens as black, and hint, undo, redo and resign work", async ({ page }) => {
  await newGame(page, "White", "20");
  await expect(page.locator("[data-point]")).toHaveCount(400);
  await expect(stones(page)).toHaveCount(1);
  await button(page, "Hint").click();
  await page.getByRole("gridcell", { name: /hint/ }).click();
  await expect(stones(page)).toHaveCount(3);
  await button(page, "Undo").click();
  await expect(stones(page)).toHaveCount(1);
  await button(page, "Redo").click();
  await button(page, "Numbers").click();
  await expect(page.locator("[data-stone=white]")).toHaveText("2");
  await button(page, "Resign").click();
  await expect(status(page)).toContainText("White resigned. Black wins");
});

test("the keyboard plays, and moves are announced", async ({ page }) => {
  await newGame(page, "Two people");
  const toBoard = Array(6).fill("Shift+Tab");
  for (const key of [...toBoard, "ArrowUp", "ArrowRight", "Enter", "Home", "Space"]) {
    await page.keyboard.press(key);
  }
  await expect(point(page, "i9")).toHaveAccessibleName("i9, Black");
  await expect(page.getByRole("status")).toHaveText("White played a9. Black to move");
});

test("a worker that cannot load is reported, and can be retried", async ({ page, context }) => {
  await context.route("**/madang-worker*", (route) => route.abort());
  await page.reload();
  await play(page, "h8");
  await expect(page.getByRole("alert")).toContainText("The engine could not run");
  await context.unrouteAll();
  await button(page, "Retry").click();
  await expect(stones(page)).toHaveCount(2);
});

test.describe("the engine's weights", () => {
  test.use({ serviceWorkers: "block" });

  test("are fetched for a rule when it is played", async ({ page, host }) => {
    const fetched = () => [...host.sent.keys()].flatMap((it) => it.match(/weights-\w+/) ?? []);
    await play(page, "h8");
    await expect(stones(page)).toHaveCount(2);
    expect(fetched()).toEqual(["weights-freestyle"]);
    await newGame(page, "Renju");
    await play(page, "h8");
    await expect(stones(page)).toHaveCount(2);
    expect(fetched()).toEqual(["weights-freestyle", "weights-renju"]);
  });

  test("are asked for again if they did not come", async ({ page, context }) => {
    await context.route("**/madang-weights*", (route) => route.fulfill({ body: "<p>Not found" }));
    await play(page, "h8");
    await expect(page.getByRole("alert")).toContainText("The engine could not run");
    await context.unrouteAll();
    await button(page, "Retry").click();
    await expect(stones(page)).toHaveCount(2);
  });
});

test("a hint that failed can be retried", async ({ page, context }) => {
  await context.route("**/madang-worker*", (route) => route.abort());
  await page.reload();
  await button(page, "Hint").click();
  await expect(page.getByRole("alert")).toContainText("The engine could not run");
  await context.unrouteAll();
  await button(page, "Retry").click();
  await expect(page.getByRole("gridcell", { name: /hint/ })).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ viewport: PHONE, hasTouch: true });

  test("a touch aims, and a second one or the button places", async ({ page }) => {
    await newGame(page, "Two people");
    await point(page, "g7").tap();
    await point(page, "h8").tap();
    await expect(stones(page)).toHaveCount(0);
    await point(page, "h8").tap();
    await point(page, "i9").tap();
    await button(page, "Place at i9").tap();
    await expect(point(page, "i9")).toHaveAttribute("data-stone", "white");
    await expect(stones(page)).toHaveCount(2);
  });
});

test("the mouse previews a stone, but only where one can go", async ({ page, host }) => {
  await page.goto(`${host.url}#/omok`);
  await newGame(page, "Two people");
  await point(page, "h8").hover();
  await expect(page.locator(".preview")).toHaveAttribute("transform", "translate(7 7)");
  await point(page, "h8").click();
  await expect(page.locator(".preview")).toHaveCount(0);
});
