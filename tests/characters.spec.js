import { buffer } from "node:stream/consumers";

import { chatLog, drawing, file, fixture, menu, prompt, withCard } from "./support/chat.js";
import {
  button,
  choose,
  exchange,
  expect,
  expectTranscript,
  importFile,
  shelf,
  test,
} from "./support/fixtures.js";

const V3 = JSON.parse(fixture("card-v3.json"));
const dialog = (page) => page.getByRole("dialog");
const field = (page, name) => dialog(page).getByLabel(name, { exact: true });
const news = (page) => page.locator(".import-news");

async function openCharacter(page, name) {
  await button(page, "Characters").click();
  await dialog(page).locator(".item", { hasText: name }).click();
}

test.beforeEach(({ page, madang }) => page.goto(`${madang.url}#/chat`));

test("a card comes in with its face, greetings and lore, and goes out whole", async ({
  page,
  service,
}) => {
  await importFile(page, withCard(await drawing(page, 1), V3));
  await expect(news(page)).toContainText(/1 picture · 4 greetings · 9 lore entries.*other_app/s);
  await expect(page.locator("[data-speaker] .avatar img")).toHaveJSProperty("naturalWidth", 128);
  await button(page, "Next version").click();
  await page.reload();
  const call = await exchange(page, service, "The lamp?", "1: Aye.");
  expect(prompt(call)).toMatch(/KEYED.*GREETED.*SYSTEM.*SECOND.*POST/s);
  expect(prompt(call)).not.toContain("UNSENT");

  await openCharacter(page, "Philippa");
  const download = page.waitForEvent("download");
  await button(page, "Export as PNG").click();
  const png = await buffer(await (await download).createReadStream());
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([400, 600]);
  const start = png.indexOf("tEXtccv3\0");
  const text = png.subarray(start + 9, start + 4 + png.readUInt32BE(start - 4)).toString();
  expect(JSON.parse(Buffer.from(text, "base64"))).toEqual({
    ...V3,
    data: { ...V3.data, modification_date: expect.any(Number) },
  });
});

test("a missing or unusable name is mended on the spot", async ({ page }) => {
  await importFile(page, fixture("reported/card-no-name.json"));
  await field(page, "Name").fill("007");
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("“007” will not do");
  await field(page, "Name").fill("Bond");
  await field(page, "Name").press("Enter");
  await expect(page.getByRole("heading", { name: "Bond" })).toBeVisible();
  await expectTranscript(page, ["1: Hello, User."]);
});

test("a character is made, survives a reload half typed, is seated, and is deleted with undo", async ({
  page,
  service,
}) => {
  await button(page, "Characters").click();
  await button(page, "New character").click();
  await field(page, "Name").fill("Wren");
  await field(page, "Description").fill("{{char}} mends nets.");
  await field(page, "Choose a picture").setInputFiles(file("a.png", await drawing(page, 2)));
  await expect(dialog(page).locator("img")).toBeVisible();
  await choose(page, "Lore (0)");
  await button(page, "Add an entry").click();
  await dialog(page).getByLabel("Keys, with commas").fill("net, 그물");
  await field(page, "What the model reads").fill("The nets are silk.");
  await button(page, "Save").click();
  await expect.poll(async () => String(await shelf(page, "cards"))).toContain("silk");

  await page.reload();
  await openCharacter(page, "New character");
  await expect(field(page, "Name")).toHaveValue("Wren");
  await button(page, "Seat in this room").click();
  await expect(button(page, "Wren").locator("img")).toBeVisible();
  const call = await exchange(page, service, "Wren, 그물은?", "4: Silk.");
  expect(prompt(call)).toMatch(/4 is Wren\. Wren mends nets\..*The nets are silk\./s);

  await button(page, "Characters").click();
  await dialog(page)
    .getByRole("button", { name: /^Delete.*Wren/ })
    .click();
  await expect.poll(() => shelf(page, "cards")).toHaveLength(0);
  await dialog(page).getByRole("button", { name: "Undo" }).click();
  await expect(dialog(page).locator(".item")).toHaveCount(1);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a persona gives the user a name, a description and a face, in new rooms too", async ({
  page,
  service,
}) => {
  await importFile(page, fixture("reported/card.charx"));
  await expectTranscript(page, ["1: Hello, User."]);
  await button(page, "Characters").click();
  await button(page, "New persona").click();
  await field(page, "Name").fill("Kim");
  await field(page, "Description").fill("{{user}} is a sailor.");
  await field(page, "Choose a picture").setInputFiles(file("a.png", await drawing(page, 3)));
  await expect(dialog(page).locator("img")).toBeVisible();
  await button(page, "Use in this room").click();
  await expectTranscript(page, ["1: Hello, Kim."]);
  await button(page, "New room").click();
  await page.getByRole("button", { name: /The ideas room/ }).click();
  expect(prompt(await exchange(page, service, "Hi", "1: Hi"))).toContain("Kim is a sailor.");
  await expect(page.locator('[data-speaker="0"] img')).toBeVisible();
});

test("many cards are added at once, and each that fails is named", async ({ page }) => {
  await button(page, "Characters").click();
  await field(page, "Add cards").setInputFiles([
    file("pip.charx", fixture("reported/card.charx")),
    file("again.charx", fixture("reported/card.charx")),
    file("Nameless.json", fixture("reported/card-no-name.json")),
    file("photo.png", await drawing(page, 4)),
  ]);
  await expect(page.getByRole("alert")).toContainText("photo.png: The image holds no character");
  await expect(dialog(page).locator(".item b")).toHaveText(["Nameless", "Pip"]);
});

test("SillyTavern's chats and World Info come in, and find their characters", async ({
  page,
  service,
}) => {
  await importFile(page, fixture("reported/chat.jsonl"));
  await expectTranscript(page, ["1: Hello.", "0: Hi."]);
  await importFile(page, fixture("reported/card.charx"));
  await expectTranscript(page, ["1: Hello, You."]);
  await importFile(
    page,
    chatLog([
      ["Kim", "Evening"],
      ["Pip", "Aye"],
      ["Wren", "Hello"],
    ]),
  );
  await expectTranscript(page, ["0: Evening", "1: Aye", "2: Hello"]);
  await expect(news(page)).toContainText(/2 bots · 3 messages.*No personality.*Wren/s);
  await importFile(
    page,
    JSON.stringify({ entries: { 0: { key: ["灯台"], content: "It is red." } } }),
  );
  await expect(news(page)).toContainText("1 lore entry");
  const call = await exchange(page, service, "あの灯台は？", "1: 赤い。");
  expect(prompt(call)).toMatch(/A lighthouse keeper.*It is red\./s);
  await menu(page, "Lorebooks");
  await dialog(page).getByRole("button", { name: /灯台/ }).click();
  await button(page, "Delete").click();
  await expect.poll(() => shelf(page, "lorebooks")).toHaveLength(0);
  await dialog(page).getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => shelf(page, "lorebooks")).toHaveLength(1);
});

test("a model drafts a cast from a sentence, and a debate is concluded", async ({
  page,
  service,
}) => {
  await button(page, "New room").click();
  await page.getByLabel("Or describe a room").fill("Keepers in a storm");
  await button(page, "Draft the cast").click();
  const characters = ["Pip", "Wren"].map((name) => ({ name, personality: "Gruff.", emoji: "🌊" }));
  (await service.next()).end(JSON.stringify({ title: "The storm", scene: "", characters }));
  await expect(dialog(page).locator("[data-origin=first-try]")).toContainText("Wren");
  await button(page, "Start with them").click();
  await expect(page.locator(".heading")).toHaveText("The stormPip, Wren");

  await button(page, "New room").click();
  await page.getByRole("button", { name: /The debate/ }).click();
  await exchange(page, service, "Cats beat dogs", "2: Yes.\n3: No.");
  await button(page, "Conclude").click();
  expect(prompt(await service.next())).toContain("The debate is over");
});
