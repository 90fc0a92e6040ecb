import { readFile } from "node:fs/promises";

import { expectAccessible } from "./support/axe.js";
import {
  button,
  choose,
  downloaded,
  expect,
  importFile,
  point,
  say,
  test,
} from "./support/fixtures.js";

const data = (name) =>
  readFile(new URL(`../crates/rooms/tests/data/examples/${name}`, import.meta.url), "utf8");
const pawns = await data("pawns.js");
const examples = JSON.parse(await data("examples.json")).pawns;
const status = (page) => page.locator(".status [role=status]");
const log = (page) => page.getByRole("log");

async function withFriend(page, url, game, moves = "") {
  await page.goto(`${url}#/master`);
  await button(page, game).click();
  await choose(page, "A friend");
  await button(page, "Start").click();
  for (const move of moves.split(" ").filter(Boolean)) {
    const before = await status(page).textContent();
    await say(page, move);
    await expect(status(page)).not.toHaveText(before);
  }
}

async function drag(page, from, to) {
  await from.hover();
  await page.mouse.down();
  const { x, y, width, height } = await to.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 4 });
  await page.mouse.up();
}

test("a missed win is mended in one tap, and a double click acts once", async ({
  page,
  madang,
  service,
}) => {
  const grid = [];
  await page.goto(`${madang.url}#/master`);
  await button(page, "Tic-tac-toe").click();
  await choose(page, "The model judges");
  await button(page, "Have the board set up").click();
  const terms = { rules: "Three.", first: "X", second: "O", width: 3, height: 3, grid };
  (await service.next()).use(["set_up", terms]);
  await choose(page, "A friend");
  for (const position of ["a1", "c1", "a2", "c2", "a3", "b2"]) {
    await point(page, position).click();
    grid.push({ position, owner: (grid.length % 2) + 1 });
    (await service.next()).use(["judge", { valid: true, reason: "Fine.", grid }]);
    await expect(point(page, position)).toHaveAttribute("data-stone", /./);
  }
  await button(page, "Take the real rules' verdict").first().dblclick();
  await expect(status(page)).toHaveText("X wins · a line is complete");
  await expect(page.locator(".hand.foremost")).toHaveText("X");
  await expect(page.locator("[data-stone]")).toHaveCount(5);

  await button(page, "Overrule: a3 does not end the game").dblclick();
  await expect(status(page)).toHaveText("O to move");
  await expect(page.locator("[data-stone]")).toHaveCount(5);
  await button(page, "Dispute").nth(2).click();
  await expect(page.getByRole("dialog")).toContainText("takes back 2 later moves");
  await expectAccessible(page);
  await button(page, "a2 draws").click();
  await expect(status(page)).toHaveText("A draw · as you ruled");
  await page.goBack();
  await expect(page.locator(".kept li")).toHaveText([/A draw/]);
});

test("examples are checked, hold the module, and its name then opens it", async ({
  page,
  madang,
  service,
}) => {
  await page.goto(`${madang.url}#/master`);
  await say(page, "Pawns race to the far row");
  (await service.next()).use(["name_game", { name: "Race", playable: true, variant: false }]);
  await button(page, "Check examples first").click();
  const [start, first, ...rest] = examples.examples;
  const mistaken = [start, { ...first, holds: !first.holds }, ...rest];
  (await service.next()).use(["give_examples", { ...examples, examples: mistaken }]);
  const cards = page.locator(".examples li");
  await cards.nth(1).getByRole("radio", { checked: false }).click();
  await expectAccessible(page);
  await cards.last().getByRole("button").dblclick();
  await expect(cards).toHaveCount(mistaken.length - 1);
  await page.reload();
  await button(page, "Have the rules written").click();
  (await service.next()).end(pawns.replace("winner: 1 - turn", "winner: null"));
  const repair = await service.next();
  expect(repair.body.messages.at(-1).content).toMatch(/example \d+ fails/);
  repair.end(pawns);
  await expect(page.getByText(`agrees with its ${mistaken.length - 1} examples`)).toBeVisible();
  const name = await page.locator(".masthead h2").textContent();

  await button(page, "All games").click();
  await expect(page.locator(".kept li")).toHaveCount(2);
  await say(page, `Let's play ${name}`);
  await expect(page.locator("[data-referee]")).toHaveText("Referee: Saved rules");
  await button(page, "All games").click();
  await importFile(page, pawns);
  await expect(page.locator("[data-referee]")).toHaveText("Referee: An imported file");
  expect(service.calls).toHaveLength(4);
});

test("chess: dragging, check, a refusal's reason, resigning and PGN", async ({ page, host }) => {
  await withFriend(page, host.url, "Chess", "e4 f6");
  await drag(page, point(page, "d1"), point(page, "h5"));
  await expect(status(page)).toHaveText("Check! Black to move");
  await expect(point(page, "e8")).toHaveClass(/checked/);
  await drag(page, point(page, "e8"), point(page, "f7"));
  await expect(log(page)).toContainText("Your king would be in check there.");
  await drag(page, point(page, "g8"), point(page, "e7"));
  await expect(log(page)).toContainText("That spot is taken.");
  await button(page, "Resign").click();
  await button(page, "Yes, resign").click();
  await expect(status(page)).toHaveText("White wins · by resignation");
  expect(await downloaded(page, "PGN")).toContain("1. e4 f6 2. Qh5+ 1-0");
});

test("shogi is typed as it is written, dropped by dragging, and exported", async ({
  page,
  host,
}) => {
  await withFriend(page, host.url, "Shogi", "▲７六歩 34歩 ２二角不成 同銀");
  await drag(page, button(page, "Sente 角 ×1"), point(page, "4e"));
  await expect(log(page)).toContainText("４五角打");
  expect(await downloaded(page, "KIF")).toContain("   5 ４五角打");
});

test("janggi on a phone: a set-up, the verdict in view, and Back", async ({ page, host }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto(`${host.url}#/master`);
  await say(page, "장기 두자");
  await page.getByRole("radio", { name: "Outer" }).first().check();
  await expect(point(page, "b1")).toHaveAccessibleName("b1, Cho 象");
  await choose(page, "Easy");
  await button(page, "Start").click();
  for (const name of ["b3", "b5"]) await point(page, name).click();
  await expect(page.locator(".newest")).toContainText("jump exactly one piece");
  for (const part of [".newest", ".field-of-play"]) {
    await expect(page.locator(part)).toBeInViewport({ ratio: 0.99 });
  }
  for (const name of ["a4", "b4"]) await point(page, name).click();
  await expect(log(page).locator("[data-speaker='1']")).toHaveCount(1);
  await page.goBack();
  await expect(page.locator(".kept li")).toHaveCount(1);
  await page.goForward();
  await expect(point(page, "b4")).toHaveAccessibleName(/Cho 卒/);
  await page.goBack();
  await button(page, "Othello").click();
  await expect(page.getByRole("radio", { name: "Easy" })).toBeChecked();
  await expect(page.locator(".hand .score")).toHaveText(["2", "2"]);
});
