// Compares a room of 10,000 messages with one of 100, in the same run.
import { exchange, expect, importFile, longRoom, test } from "../support/fixtures.js";

const OPENINGS = 11;

async function measure(browser, madang, service, count) {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    new MutationObserver(() => {
      if (document.querySelector("[data-speaker]")) window.openedAt ??= performance.now();
    }).observe(document, { childList: true, subtree: true });
    const { open } = IDBFactory.prototype;
    IDBFactory.prototype.open = function (...values) {
      window.beganAt = performance.now();
      return open.apply(this, values);
    };
    const { put } = IDBObjectStore.prototype;
    window.written = [];
    IDBObjectStore.prototype.put = function (text, key) {
      window.written.push({ shelf: this.name, length: text.length });
      return put.call(this, text, key);
    };
  });
  await page.goto(`${madang.url}#/chat`);
  await importFile(page, longRoom(1, count));
  await expect(page.getByRole("log")).toContainText(`Message ${count}`);
  const times = [];
  for (let opening = 0; opening < OPENINGS; opening++) {
    await page.reload();
    await expect(page.getByRole("log")).toContainText(`Message ${count}`);
    times.push(await page.evaluate(() => window.openedAt - window.beganAt));
  }
  await exchange(page, service, "One more", "1: Noted.");
  await page.waitForFunction(() => window.written.some(({ shelf }) => shelf === "traces"));
  const written = await page.evaluate(() => window.written);
  await page.close();
  const median = times.sort((a, b) => a - b)[(OPENINGS - 1) / 2];
  const length = written.reduce((sum, write) => sum + write.length, 0);
  const shelves = [...new Set(written.map((write) => write.shelf))];
  console.log(
    `${count} messages: opens in ${median.toFixed(0)} ms; one more writes ${length} characters to ${shelves}`,
  );
  return { median, length };
}

test("a long room against a short one", async ({ browser, madang, service }) => {
  const short = await measure(browser, madang, service, 100);
  const long = await measure(browser, madang, service, 10_000);
  const ratio = (figure) => (long[figure] / short[figure]).toFixed(2);
  console.log(`ratios: opening ${ratio("median")}, writing ${ratio("length")}`);
});
