// Finds the longest main-thread task in Chromium's own trace. The budget is 50 ms.
import { setTimeout as sleep } from "node:timers/promises";

import { button, composer, expect, newGame, test, visit } from "../support/fixtures.js";

const BUDGET = 50;

/** Chromium is still starting its processes when a page opens, and they would take its core. */
const SETTLING = 3000;

async function report(name, browser, page, work) {
  await browser.startTracing(page, { categories: ["toplevel", "blink.user_timing"] });
  await sleep(SETTLING);
  await page.evaluate(() => performance.mark("start"));
  await work();
  await page.evaluate(() => performance.mark("end"));
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const [start, end] = ["start", "end"].map((mark) => traceEvents.find((it) => it.name === mark));
  const tasks = traceEvents
    .filter(({ pid, tid, name }) => pid === start.pid && tid === start.tid && /RunTask$/.test(name))
    .filter(({ ts }) => start.ts < ts && ts < end.ts);
  const most = (field) => tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0) / 1000;
  const share = `${(most("dur") / BUDGET).toFixed(2)} of the budget`;
  console.log(
    `${name}: longest of ${tasks.length} tasks ${most("dur").toFixed(1)} ms, ${share}; ` +
      `most CPU ${most("tdur").toFixed(1)} ms`,
  );
}

// Playwright's locators run on the page's thread, and would be the longest tasks. So while the
// trace runs, the mouse goes by coordinates, and the page is watched with plain selectors.
async function locate(page, name) {
  const { x, y, width, height } = await button(page, name).boundingBox();
  return () => page.mouse.click(x + width / 2, y + height / 2);
}

async function untilThereAre(page, count, selector) {
  const countNow = (selector) => document.querySelectorAll(selector).length;
  await expect.poll(() => page.evaluate(countNow, selector), { intervals: [100] }).toBe(count);
}

test("a control that blocks for 80 ms", async ({ browser, page, host }) => {
  await page.goto(host.url);
  const block = () => {
    for (const start = performance.now(); performance.now() - start < 80;);
  };
  await report("control", browser, page, () => page.evaluate(block).then(() => sleep(100)));
});

test("the engine thinks", async ({ browser, page, host }) => {
  await visit(page, host, "omok");
  await newGame(page, "Master", "Renju", "20");
  const askForHint = await locate(page, "Hint");
  await report("engine", browser, page, async () => {
    for (let round = 1; round <= 6; round++) {
      await askForHint();
      await untilThereAre(page, 1, ".hint");
      const box = () => document.querySelector(".hint").getBoundingClientRect().toJSON();
      const { x, y, width, height } = await page.evaluate(box);
      await page.mouse.click(x + width / 2, y + height / 2);
      await untilThereAre(page, 2 * round, "[data-stone]");
    }
  });
});

test("the engine reviews", async ({ browser, page, host }) => {
  await visit(page, host, "study?rule=renju&size=20&moves=j10k11l10k10k9m11l11l12j11i10j9j8i8");
  const goBack = await locate(page, "Back");
  await report("review", browser, page, async () => {
    for (let left = 12; left > 4; left--) {
      await goBack();
      await untilThereAre(page, left, "[data-stone]");
      await sleep(1200);
    }
  });
});

test("replies stream", async ({ browser, page, madang, service }) => {
  await visit(page, madang, "chat");
  await composer(page).focus();
  const message = "Some **bold** words, 한국어와 日本語, and `code`.\n- one\n- two\n\n".repeat(6);
  const reply = [1, 2, 3, 1, 2, 3].map((speaker) => `${speaker}: ${message}`).join("");
  await report("streaming", browser, page, async () => {
    for (let round = 1; round <= 10; round++) {
      await page.keyboard.type("Go on.\n", { delay: 50 });
      const call = await service.next();
      for (const token of reply.match(/.{1,4}/gs)) await sleep(3, call.write(token));
      call.end();
      await untilThereAre(page, 7 * round, "[data-speaker]");
    }
  });
});

test("the chat opens", async ({ browser, page, madang }) => {
  await visit(page, madang, "");
  await report("opening", browser, page, async () => {
    await page.evaluate(() => (location.hash = "#/chat"));
    await untilThereAre(page, 1, "[data-composer]");
    await sleep(500);
  });
});
