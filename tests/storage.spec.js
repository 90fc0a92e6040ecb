import {
  button,
  expect,
  expectTranscript,
  newGame,
  play,
  say,
  shelf,
  stones,
  test,
} from "./support/fixtures.js";

test("a game survives a reload on the engine's turn", async ({ page, host }) => {
  await page.goto(`${host.url}#/omok`);
  await newGame(page, "Master", "Renju", "19");
  await play(page, "j10");
  await expect.poll(async () => String(await shelf(page, "games"))).toContain("j10");
  await page.reload();
  await expect(page.getByText("Renju · 19×19")).toBeVisible();
  await expect(stones(page)).toHaveCount(2);
});

test("a chat survives a reload in mid-reply, and sends nothing", async ({
  page,
  madang,
  service,
}) => {
  await page.goto(`${madang.url}#/chat`);
  await say(page, "Hi");
  (await service.next()).write("1: Hello.\n2: Half a");
  await expect.poll(async () => String(await shelf(page, "entries"))).toContain("Half a");
  await page.reload();
  await expectTranscript(page, ["0: Hi", "1: Hello.", "2: Half a"]);
  await expect(button(page, "Retry")).toBeVisible();
  expect(service.calls).toHaveLength(1);
});

for (const [kind, damage] of [
  ["damaged", '{"format":1,"val'],
  ["from a later release", '{"format":99,"value":{}}'],
  ["not a text", { stray: true }],
]) {
  test(`a record that is ${kind} is reported and kept`, async ({ page, host }) => {
    await page.goto(`${host.url}#/omok`);
    await newGame(page, "Two people");
    const [damaged] = await shelf(page, "games", damage);
    await page.reload();
    await expect(page.getByRole("alert")).toContainText("cannot be read");
    await play(page, "h8");
    await expect.poll(() => shelf(page, "games")).toEqual([damaged, expect.anything()]);
    const download = page.waitForEvent("download");
    await button(page, "Download a copy").click();
    expect((await download).suggestedFilename()).toBe("madang-rescue.json");
  });
}

test("without IndexedDB the game plays, and says that it is not saved", async ({ page, host }) => {
  await page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  await page.goto(`${host.url}#/omok`);
  await play(page, "h8");
  await expect(stones(page)).toHaveCount(2);
  await expect(page.getByRole("alert")).toContainText("Not saved");
});

test("two tabs play one game, and neither overwrites the other", async ({
  page,
  context,
  host,
}) => {
  await page.goto(`${host.url}#/omok`);
  await newGame(page, "Two people");
  await play(page, "h8");
  const other = await context.newPage();
  await other.goto(`${host.url}#/omok`);
  await play(page, "i9 j10");
  await expect(stones(other)).toHaveCount(3);
  await play(other, "a1");
  await expect(stones(page)).toHaveCount(4);
});
