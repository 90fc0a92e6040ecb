// What a person keeps, in every room: listed, resumed, deleted, and safe from a reload or a second tab.
import { readFileSync } from "node:fs";

import {
  button,
  choose,
  composer,
  downloaded,
  exchange,
  expect,
  expectTranscript,
  newGame,
  play,
  say,
  shelf,
  stones,
  test,
  visit,
} from "./support/fixtures.js";

const rows = (page) => page.locator(".library li");
const RELEASED = readFileSync(new URL("data/storage-1.json", import.meta.url));

const restore = (page, content) =>
  page
    .getByLabel("Restore")
    .setInputFiles({ name: "file", mimeType: "", buffer: Buffer.from(content) });

async function secondTab(context, server, route) {
  const page = await context.newPage();
  await visit(page, server, route);
  return page;
}

test("omok games are listed, searched, resumed, and deleted with undo", async ({ page, host }) => {
  await visit(page, host, "omok");
  await newGame(page, "Two people");
  await play(page, "h8a1i8a2j8a3k8a4l8");
  await button(page, "Undo").click();
  await newGame(page, "Renju");
  await button(page, "Saved games").click();
  await expect(rows(page)).toHaveText([/Unfinished · 8 moves/, /Black wins · 9 moves/]);
  await page.getByRole("searchbox").fill("WINS");
  await expect(rows(page)).toHaveCount(1);
  await page.getByRole("searchbox").fill("");
  await expect(rows(page)).toHaveCount(2);
  for (const left of [1, 0]) {
    await rows(page).first().getByRole("button", { name: "Delete" }).dblclick({ delay: 100 });
    await expect(rows(page)).toHaveCount(left);
  }
  await expect(page.getByRole("dialog")).toContainText("“Black vs White” was deleted");
  for (const back of [1, 2]) {
    await button(page, "Undo the deletion").click();
    await expect(rows(page)).toHaveCount(back);
  }
  await page.getByRole("button", { name: /Unfinished/ }).click();
  await expect(stones(page)).toHaveCount(8);
  await page.reload();
  await expect(stones(page)).toHaveCount(8);
});

test("every one of 260 games can be reached", async ({ page, host }) => {
  const [game] = Object.values(JSON.parse(RELEASED).records.games);
  const games = Array.from({ length: 260 }, (_, number) => {
    const id = `${(number + 1).toString(16).padStart(12, "0")}-00000000`;
    return [id, { ...game, value: { ...game.value, id } }];
  });
  await visit(page, host, "settings");
  await restore(
    page,
    JSON.stringify({ app: "madang", format: 1, records: { games: Object.fromEntries(games) } }),
  );
  await expect(page.getByText("Restored: 260 omok games.")).toBeVisible();
  await visit(page, host, "omok");
  await button(page, "Saved games").click();
  for (let shown = 50; shown < 260; shown += 50) {
    await expect(rows(page)).toHaveCount(shown);
    await page.getByRole("button", { name: /Show \d+ more/ }).click();
  }
  await expect(rows(page)).toHaveCount(260);
});

test("neither a link, Back nor the review replaces a game under way", async ({ page, madang }) => {
  await visit(page, madang, "omok?opponent=model");
  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("link", { name: "Omok" }).click();
  await newGame(page, "Two people");
  await play(page, "h8 i9");
  await page.goBack();
  await page.goBack();
  await expect(page.getByRole("dialog")).toContainText("A game is under way");
  await page.keyboard.press("Escape");
  await expect(page).toHaveURL(/#\/omok$/);
  await expect(page.locator(".players")).not.toContainText("Model");

  await visit(page, madang, "study?moves=a1");
  await button(page, "Try from here").click();
  await button(page.getByRole("dialog"), "Cancel").click();
  await visit(page, madang, "omok?opponent=model");
  await button(page, "Let the model take over").click();
  await expect(page.locator(".players")).toContainText("Model");
  await expect(stones(page)).toHaveCount(2);
});

test("typed text survives Esc and a reload, until it is used", async ({
  page,
  madang,
  service,
}) => {
  for (const route of ["chat", "counsel", "master", "omok?opponent=model"]) {
    await visit(page, madang, route);
    await composer(page).fill(`half a thought in ${route}`);
    await page.reload();
    await expect(composer(page)).toHaveValue(`half a thought in ${route}`);
  }
  for (const [route, editor, field] of [
    ["counsel", "Counsellor's settings", "Your main concern"],
    ["chat", "Edit room", "Scene"],
  ]) {
    await visit(page, madang, route);
    await button(page, editor).click();
    await page.getByLabel(field).fill("typed");
    await page.keyboard.press("Escape");
    await page.reload();
    await button(page, editor).click();
    await expect(page.getByLabel(field)).toHaveValue("typed");
    await button(page, "Discard them").click();
    await button(page, editor).click();
    await expect(page.getByLabel(field)).not.toHaveValue("typed");
    await page.keyboard.press("Escape");
  }
  await exchange(page, service, "Sent", "1: Yes.");
  await page.reload();
  await expect(composer(page)).toHaveValue("");
});

test("a hundred fast exchanges are all there after a reload", async ({ page, madang, service }) => {
  test.slow();
  service.always((call) => call.end(`1: Answer ${service.calls.length}.`));
  await visit(page, madang, "chat");
  for (let number = 1; number <= 100; number++) {
    await say(page, `Question ${number}`);
    await page.getByRole("log").getByText(`Answer ${number}.`).waitFor();
  }
  await page.reload();
  await expect(page.getByRole("log")).toContainText("Answer 100.");
  expect(await shelf(page, "entries")).toHaveLength(200);
});

test("a reply without end is stopped at the limit", async ({ page, madang, service }) => {
  await visit(page, madang, "chat");
  await say(page, "Go on");
  const call = await service.next();
  const flood = setInterval(() => call.write("word ".repeat(1600)), 1);
  await call.closed;
  clearInterval(flood);
  await expect(page.getByRole("alert")).toContainText("1 MiB");
});

test("a second tab shows that the first is writing", async ({ page, context, madang, service }) => {
  await visit(page, madang, "chat");
  await say(page, "Hi");
  const call = (await service.next()).write("1: Half");
  await expect.poll(async () => String(await shelf(page, "entries"))).toContain("Half");
  const other = await secondTab(context, madang, "chat");
  await expect(other.getByText("Another tab is writing")).toBeVisible();
  await expect(button(other, "Retry")).toHaveCount(0);
  call.end(" and whole");
  await expectTranscript(other, ["0: Hi", "1: Half and whole"]);
  await expect(button(other, "Regenerate")).toBeVisible();

  await button(page, "Delete “On the porch”").click();
  await expect(other.getByRole("alert")).toContainText("deleted in another tab");
  await expectTranscript(other, []);
});

test("a run is kept, taken up again and deleted", async ({ page, host }) => {
  await visit(page, host, "robot");
  await button(page, "Run without a model").click();
  await expect(page.getByText(/^1 s · /)).toBeVisible();
  await page.reload();
  await expect(page.getByText(/^[1-9] s · /)).toBeVisible();
  await button(page, "Start over").click();
  await button(page, "Saved runs").click();
  await page.getByRole("button", { name: /^Reactive.*Unfinished/ }).click();
  await expect(page.getByText(/^[1-9] s · /)).toBeVisible();
  await button(page, "Saved runs").click();
  await page.getByRole("button", { name: /^Delete/ }).click();
  await expect.poll(() => shelf(page, "runs")).toEqual([]);
});

test("the robot's terms survive a reload, and a look at an old run", async ({ page, host }) => {
  await visit(page, host, "robot");
  await button(page, "Run without a model").click();
  await expect(page.getByText(/^1 s · /)).toBeVisible();
  await button(page, "Pause").click();
  await page.getByRole("switch", { name: "Guard" }).uncheck();
  await page.reload();
  await expect(page.getByRole("switch", { name: "Guard" })).not.toBeChecked();
  await button(page, "Start over").click();
  await choose(page, "Keyboard");
  await button(page, "Saved runs").click();
  await page.getByRole("button", { name: /^Reactive/ }).click();
  await expect(page.getByRole("radio", { name: "Reactive" })).toBeChecked();
  expect(await page.evaluate(() => localStorage["madang.robot"])).toContain("keyboard");
});

test("an earlier day is carried on from, also after a reload", async ({
  page,
  madang,
  service,
}) => {
  await visit(page, madang, "settings");
  await restore(page, RELEASED);
  await page.getByText(/^Restored/).waitFor();
  await page.clock.setFixedTime("2030-01-01T12:00:00");
  await visit(page, madang, "counsel");
  await button(page, "Earlier days").click();
  await rows(page).getByText("2026-12-26").click();
  await button(page, "Carry on today").click();
  await page.reload();
  await expect(page.getByText("Carrying on from 2026-12-26")).toBeVisible();
  await say(page, "As I said");
  expect(JSON.stringify((await service.next()).body.messages)).toContain("잠이 안 와요");
});

test("a backup holds everything but keys, and brings it back after an erasure", async ({
  page,
  host,
}) => {
  await visit(page, host, "settings");
  await page.evaluate(() => localStorage.setItem("madang.invite", '"a-secret"'));
  await restore(page, RELEASED);
  await expect(
    page.getByText(/Restored: 1 omok game, 1 chat room, 1 day of counselling/),
  ).toBeVisible();
  await expect(page.getByText(/Space used: \d/)).toBeVisible();
  await choose(page, "Dark");
  const backup = await downloaded(page, "Back up");
  expect(backup).not.toContain("a-secret");
  for (const route of ["omok", "chat", "counsel", "master", "score", "settings"])
    await visit(page, host, route);

  await button(page, "Erase everything").click();
  const reloaded = page.waitForEvent("load");
  await button(page, "Erase for good").click();
  await reloaded;
  expect(JSON.parse(await downloaded(page, "Back up")).records).toEqual({});
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual({});

  await restore(page, backup.replace('"language":"en"', '"language":"ko"'));
  await expect(page.getByText(/복원했습니다: 오목 1판/)).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  expect(JSON.parse(await downloaded(page, "백업")).records).toEqual(JSON.parse(backup).records);
});

test("the browser is asked to keep the data, and Safari's refusal is told once", async ({
  page,
  host,
}) => {
  await page.addInitScript(() => {
    Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
    navigator.storage.persist = async () => !(window.wasAsked = true);
  });
  await visit(page, host, "omok");
  expect(await page.evaluate(() => window.wasAsked)).toBeUndefined();
  await play(page, "h8");
  await expect(page.getByText("after seven days")).toBeVisible();
  await button(page, "Close").click();
  await page.reload();
  await expect(stones(page)).toHaveCount(2);
  await play(page, "a1");
  await expect.poll(() => page.evaluate(() => window.wasAsked)).toBe(true);
  await expect(page.getByText("after seven days")).toHaveCount(0);
});
