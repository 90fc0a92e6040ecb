// Data as a release stored it. These files are never edited: a new format adds one.
import { readFileSync } from "node:fs";

import { downloaded, expect, importFile, stones, test, visit } from "./support/fixtures.js";

const file = readFileSync(new URL("data/storage-1.json", import.meta.url), "utf8");
const { records } = JSON.parse(file);
const SCHEMA = 3;

async function fillDatabase(page, host) {
  await page.goto(`${host.url}icon.svg`);
  await page.evaluate(
    ([records, schema]) => {
      const opening = indexedDB.open("madang", schema);
      opening.onupgradeneeded = () => {
        for (const [name, shelf] of Object.entries(records)) {
          const store = opening.result.createObjectStore(name);
          for (const [key, value] of Object.entries(shelf)) store.put(JSON.stringify(value), key);
        }
      };
      return new Promise((go) => (opening.onsuccess = () => go(opening.result.close())));
    },
    [records, SCHEMA],
  );
}

async function importExport(page, host) {
  await visit(page, host, "chat");
  await importFile(page, file);
  await expect(page.getByText("On the porch").first()).toBeVisible();
}

for (const [way, fill] of Object.entries({ database: fillDatabase, export: importExport })) {
  test(`the first release's ${way} opens whole`, async ({ page, host }) => {
    await fill(page, host);
    await visit(page, host, "omok");
    await expect(stones(page)).toHaveCount(2);
    await expect(page.getByRole("log")).toContainText("Next to yours.");
    await visit(page, host, "score");
    await expect(page.getByText("1 of 15 scored")).toBeVisible();
    await visit(page, host, "master");
    await expect(page.locator(".kept li b")).toHaveText(["Umul gonu", "Umul gonu"]);
    await visit(page, host, "chat");
    await expect(page.getByRole("log")).toContainText("안녕, こんにちは");
    await expect(page.getByRole("alert")).toHaveCount(0);
    await page.reload();
    expect(JSON.parse(await downloaded(page, "Export everything")).records).toMatchObject(records);
  });
}
