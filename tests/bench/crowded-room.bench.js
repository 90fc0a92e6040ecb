// Compares a room that has 2,000 lore entries, in a library of 200 characters with pictures, with a
// bare one. The two take turns, in the same run.
import { drawing, file, prompt, withCard } from "../support/chat.js";
import { button, expect, importFile, longRoom, say, test } from "../support/fixtures.js";

const ENTRIES = 2000;
const CHARACTERS = 200;
const ROUNDS = 15;
const SENTENCE = "The keeper climbs the stairs at dusk and writes down every ship that passes. ";

const median = (times) => times.sort((a, b) => a - b)[(times.length - 1) / 2];

function watchTimes() {
  window.times = {};
  const note = (name) => (window.times[name] ??= performance.now());
  new MutationObserver(() => {
    if (document.querySelector("[data-text] p")) note("opened");
  }).observe(document, { childList: true, subtree: true });
  // The clock starts at the room's first read, so the loading of the page's code is left out.
  const { openCursor } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.openCursor = function (...values) {
    note("began");
    return openCursor.apply(this, values);
  };
  addEventListener("keydown", (event) => (window.times.pressed = event.timeStamp), true);
  const { fetch } = window;
  window.fetch = (request, ...rest) => {
    if (request.method === "POST") note("sent");
    return fetch(request, ...rest);
  };
}

async function furnish(page) {
  const entry = (_, number) => ({
    key: [`place${number}x`, `장소${number}호`, `場所${number}番`],
    content: `Entry ${number}. ${SENTENCE.repeat(4)}`,
    constant: number < 3,
  });
  await importFile(page, JSON.stringify({ entries: Array.from({ length: ENTRIES }, entry) }));
  await expect(page.getByText(`${ENTRIES} lore entries`)).toBeVisible();
  const cards = [];
  for (let number = 0; number < CHARACTERS; number++) {
    const card = { name: `Guest ${number}`, personality: SENTENCE.repeat(30) };
    cards.push(file(`${number}.png`, withCard(await drawing(page, number), card)));
  }
  await button(page, "Characters").click();
  for (let start = 0; start < CHARACTERS; start += 50) {
    await page.getByLabel("Add cards").setInputFiles(cards.slice(start, start + 50));
    const news = page.getByText(new RegExp(`Guest ${start},.*50 pictures`));
    await expect(news).toBeVisible({ timeout: 120_000 });
  }
  await page.getByRole("dialog").locator(".item").first().click();
  await button(page, "Seat in this room").click();
  await expect(page.locator(".roster img")).toBeVisible();
}

/** `pause` is how long the user takes to type after the room has opened. */
async function measure(page, service, pause) {
  await page.reload();
  await page.waitForFunction(() => window.times.opened);
  await page.waitForTimeout(pause);
  await say(page, "Have you been to place1234x, or to 장소77호에서?");
  const call = await service.next();
  call.end("Summary: They talked.\n1: Noted.");
  await expect(button(page, "Regenerate")).toBeVisible();
  await page.waitForTimeout(200);
  const { began, opened, pressed, sent } = await page.evaluate(() => window.times);
  return { opening: opened - began, sending: sent - pressed, words: prompt(call) };
}

test("a crowded room against a bare one", async ({ browser, madang, service }) => {
  test.setTimeout(600_000);
  const rooms = { bare: await browser.newPage(), crowded: await browser.newPage() };
  for (const page of Object.values(rooms)) {
    page.on("console", (message) => message.type() === "error" && console.log(message.text()));
    await page.addInitScript(watchTimes);
    await page.goto(`${madang.url}#/chat`);
    await importFile(page, longRoom(1, 100));
    await expect(page.getByRole("log")).toContainText("Message 100");
  }
  await furnish(rooms.crowded);
  for (const pause of [1000, 0]) {
    const results = { bare: [], crowded: [] };
    for (let round = 0; round < ROUNDS; round++) {
      for (const name in rooms) results[name].push(await measure(rooms[name], service, pause));
    }
    for (const { words } of results.crowded) expect(words).toMatch(/Entry 77\..*Entry 1234\./s);
    for (const figure of ["opening", "sending"]) {
      const [bare, crowded] = Object.values(results).map((all) =>
        median(all.map((one) => one[figure])),
      );
      const times = `${bare.toFixed(1)} ms bare, ${crowded.toFixed(1)} ms crowded`;
      console.log(
        `${figure}, typing after ${pause} ms: ${times}, ratio ${(crowded / bare).toFixed(2)}`,
      );
    }
  }
});
