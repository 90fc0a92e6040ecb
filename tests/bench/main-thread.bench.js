// Finds the longest main-thread task in Chromium's own trace. The budget is 50 ms.
import { setTimeout as sleep } from "node:timers/promises";

import { button, expect, newGame, say, stones, test } from "../support/fixtures.js";

const BUDGET = 50;

async function report(name, browser, page, work) {
  await browser.startTracing(page, { categories: ["toplevel", "blink.user_timing"] });
  await page.evaluate(() => performance.mark("on-main-thread"));
  await work();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const { pid, tid } = traceEvents.find((event) => event.name === "on-main-thread");
  const tasks = traceEvents
    .filter((event) => event.pid === pid && event.tid === tid && /RunTask$/.test(event.name))
    .map((event) => (event.dur ?? 0) / 1000);
  const longest = tasks.reduce((a, b) => Math.max(a, b));
  const share = `${(longest / BUDGET).toFixed(2)} of the budget`;
  console.log(`${name}: longest of ${tasks.length} tasks ${longest.toFixed(1)} ms, ${share}`);
}

test("a control that blocks for 80 ms", async ({ browser, page, host }) => {
  await page.goto(host.url);
  const block = () => {
    for (const start = performance.now(); performance.now() - start < 80;);
  };
  await report("control", browser, page, () => page.evaluate(block).then(() => sleep(100)));
});

test("the engine thinks", async ({ browser, page, host }) => {
  await page.goto(`${host.url}#/omok`);
  await newGame(page, "Master", "Renju", "20");
  await report("engine", browser, page, async () => {
    for (let round = 1; round <= 6; round++) {
      await button(page, "Hint").click();
      await page.locator("[data-point]:has(.hint)").click();
      await expect(stones(page)).toHaveCount(2 * round);
    }
  });
});

test("replies stream", async ({ browser, page, madang, service }) => {
  await page.goto(`${madang.url}#/chat`);
  const message = "Some **bold** words, 한국어와 日本語, and `code`.\n- one\n- two\n\n".repeat(6);
  const reply = [1, 2, 3, 1, 2, 3].map((speaker) => `${speaker}: ${message}`).join("");
  await report("streaming", browser, page, async () => {
    for (let round = 1; round <= 10; round++) {
      await say(page, "Go on.");
      const call = await service.next();
      for (const token of reply.match(/.{1,4}/gs)) await sleep(3, call.write(token));
      call.end();
      await expect(page.locator("[data-speaker]")).toHaveCount(7 * round);
    }
  });
});
