// What a streamed reply costs the page, from 10 kB to 1 MB, and how soon an endless one is stopped.
import { setTimeout as sleep } from "node:timers/promises";

import { button, composer, expect, say, test } from "../support/fixtures.js";

const SENTENCE = "The quick brown fox jumps over the **lazy** dog. ";

async function meter(page) {
  await composer(page).waitFor();
  await sleep(3000);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  await page.evaluate(() => {
    Object.assign(window, { written: 0, longest: 0 });
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (text, key) {
      window.written += text.length;
      return put.call(this, text, key);
    };
    new PerformanceObserver((tasks) => {
      for (const task of tasks.getEntries())
        window.longest = Math.max(window.longest, task.duration);
    }).observe({ entryTypes: ["longtask"] });
  });
  const busy = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration").value * 1000;
  };
  const before = await busy();
  return async () => ({
    busy: Math.round((await busy()) - before),
    ...(await page.evaluate(() => ({ written: window.written, longest: window.longest }))),
  });
}

test("a reply's cost by its length", async ({ browser, madang, service }) => {
  test.setTimeout(900_000);
  const rows = [];
  for (const kilobytes of [10, 100, 1000]) {
    const page = await browser.newPage();
    await page.goto(`${madang.url}#/chat`);
    const read = await meter(page);
    await say(page, "Go on");
    const call = await service.next();
    call.write("1: ");
    // 500 bytes every 5 ms.
    for (let sent = 0; sent < kilobytes * 1000; sent += 500) {
      call.write(`${SENTENCE.repeat(10)}The end.\n\n`);
      await sleep(5);
    }
    call.end();
    await expect(button(page, "Regenerate")).toBeVisible({ timeout: 600_000 });
    await sleep(500);
    const { busy, written, longest } = await read();
    rows.push({
      kB: kilobytes,
      "main thread, ms": busy,
      "ms per kB": +(busy / kilobytes).toFixed(1),
      "bytes stored per byte": +(written / kilobytes / 1000).toFixed(1),
      "longest task, ms": longest,
    });
    await page.close();
  }
  console.table(rows);
});

test("a reply without end", async ({ page, madang, service }) => {
  test.setTimeout(300_000);
  await page.goto(`${madang.url}#/chat`);
  const read = await meter(page);
  await say(page, "Go on");
  const call = await service.next();
  const started = Date.now();
  call.write("1: ");
  const flood = setInterval(() => call.write(SENTENCE.repeat(163)), 1);
  await call.closed;
  clearInterval(flood);
  await expect(page.getByRole("alert")).toContainText("length limit", { timeout: 200_000 });
  console.table([{ "stopped after, ms": Date.now() - started, ...(await read()) }]);
});
