// A real model tries the group chat's memory and its other prompts. Read what it says.
import { act, chatLog, menu, withBot } from "../support/chat.js";
import { button, expect, importFile, say } from "../support/fixtures.js";
import { test } from "../support/real-model.js";

const timeout = 900_000;
const PLACES = [
  "the harbour",
  "the market",
  "the cliffs",
  "the chapel",
  "the boathouse",
  "the inn",
  "the dunes",
];
const DEEDS = ["mended a net", "counted gulls", "bought candles", "lost a glove", "painted a door"];

test.describe.configure({ timeout });
test.beforeEach(({ page, madang }) => page.goto(`${madang.url}#/chat`));

/** Does something that brings a reply, and returns the messages that are new or have changed. */
async function reply(page, start) {
  const read = (messages) =>
    messages.map(
      (m) =>
        `${m.querySelector(".name").textContent} (${m.dataset.origin ?? "-"}): ${m.querySelector("[data-text]").textContent}`,
    );
  const before = await page.locator("[data-speaker]").evaluateAll(read);
  await start();
  await page.locator("[role=log][aria-busy=true]").waitFor();
  await page.locator("[role=log][aria-busy=false]").waitFor({ timeout });
  const after = await page.locator("[data-speaker]").evaluateAll(read);
  const news = after.filter((line) => !before.includes(line));
  console.log(news.join("\n"));
  return news.filter((line) => !line.startsWith("You")).join("\n");
}

const ask = (page, text) => reply(page, () => say(page, text));

async function start(page, title) {
  await button(page, "New room").click();
  await page.getByRole("button", { name: title }).click();
}

test("a pinned fact and a keyed entry, 500 messages later", async ({ page }) => {
  const day = (_, at) =>
    at % 2
      ? ["Pip", `Good. I ${DEEDS[at % 5]} at ${PLACES[at % 7]}.`]
      : ["Kim", `Today I ${DEEDS[at % 5]} near ${PLACES[at % 7]}.`];
  const story = Array.from({ length: 500 }, day);
  story[6] = ["Kim", "I have named my boat Marzipan."];
  await importFile(page, chatLog(story));
  await page.getByText("500 messages").waitFor();
  const entries = [
    { keys: ["lighthouse"], content: "The lighthouse was built in 1874 by Odile Varga." },
    { keys: ["mill"], content: "The mill was built in 1790 by Tomas Reed." },
  ];
  await importFile(page, JSON.stringify({ entries }));
  await page.getByRole("searchbox").fill("Marzipan");
  await page.locator(".rooms .item", { hasText: "Marzipan" }).click();
  await act(page, "Marzipan", "Pin");
  await page.getByText("Pinned.").waitFor();
  await page.waitForTimeout(500);
  await page.reload();
  expect.soft(await ask(page, "What is my boat called?")).toContain("Marzipan");
  expect.soft(await ask(page, "Who built the lighthouse?")).toContain("Varga");
  await menu(page, "Summary");
  console.log(
    await page.locator("[data-origin] textarea").evaluateAll((all) => all.map((it) => it.value)),
  );
});

test("writing a chapter", async ({ page }) => {
  const lines = [
    ["Kim", "I found a brass key in the dunes."],
    ["Pip", "That opens the chapel. Promise to tell nobody."],
    ["Kim", "I promise. We go on Friday."],
  ];
  await importFile(page, chatLog([...lines, ...Array(40).fill(["Pip", "Aye."])]));
  await button(page, "Review").click();
  await button(page, "Have the model write them").click();
  const chapter = page.locator("[data-origin] textarea");
  console.log(await chapter.inputValue({ timeout }));
});

test("a whisper, and more of a message", async ({ page }) => {
  await withBot(page, "Joon", "Whisper");
  await ask(page, "I hid the cake in the piano.");
  await button(page, "Stop whispering").click();
  expect(await ask(page, "Mina, where is the cake?")).not.toContain("piano");
  await reply(page, () => button(page, "Continue").click());
});

test("a debate", async ({ page }) => {
  await start(page, /The debate/);
  await ask(page, "Cities should ban cars from their centres.");
  await reply(page, () => button(page, "Conclude").click());
});

test("language practice", async ({ page }) => {
  await start(page, /Japanese practice/);
  await ask(page, "きのう、わたしは すしを たべます。");
});

test("drafting a cast, and prose with an author's note", async ({ page }) => {
  await button(page, "New room").click();
  await page.getByLabel("Or describe a room").fill("Two rival bakers share one oven");
  await button(page, "Draft the cast").click();
  console.log(await page.locator("dialog [data-origin]").innerText({ timeout }));
  await button(page, "Start with them").click();
  await menu(page, "Rename or edit");
  await page.getByText("Writing", { exact: true }).click();
  await page.getByRole("radio", { name: "Prose" }).check();
  await page.getByLabel("Author's note").fill("The oven has just gone cold.");
  await button(page, "Save").click();
  await ask(page, "Good morning. Is my bread ready?");
});
