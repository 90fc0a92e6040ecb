import { readdir } from "node:fs/promises";
import { gzipSync } from "node:zlib";

import { ROUTES, button, expect, play, point, stones, test, visit } from "./support/fixtures.js";
import { DIST } from "./support/servers.js";

const isControlled = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

const keptFiles = (page) =>
  page.evaluate(async () => {
    const opened = await Promise.all((await caches.keys()).map((key) => caches.open(key)));
    const requests = await Promise.all(opened.map((cache) => cache.keys()));
    return requests
      .flat()
      .map(({ url }) => url)
      .join();
  });

const saveData = (page) =>
  page.addInitScript(() =>
    Object.defineProperty(navigator.connection, "saveData", { value: true }),
  );

test("a first visit plays from a static sub-path, within the size budget", async ({
  page,
  host,
}) => {
  // Otherwise the other screens follow after some seconds.
  await saveData(page);
  await page.goto(`${host.url}#/omok`);
  await play(page, "h8");
  await expect(point(page, "h8")).toHaveAttribute("data-stone", "black");
  await expect(page.locator("[data-stone=white]")).toHaveCount(1);

  const bytes = [...host.sent.values()].reduce((sum, file) => sum + gzipSync(file).length, 0);
  console.log(`first load: ${Math.round(bytes / 1000)} kB gzipped, in ${host.sent.size} files`);
  expect([...host.sent.keys()].filter((name) => name.startsWith("runtime"))).toEqual([]);
  expect(bytes).toBeLessThanOrEqual(550_000);
});

test("after one visit to the home page, every screen works offline", async ({ page, host }) => {
  await visit(page, host, "");
  const parts = (await readdir(DIST, { recursive: true })).filter((name) =>
    /^(page|worker)-.*\.wasm$/.test(name),
  );
  for (const part of parts) await expect.poll(() => keptFiles(page)).toContain(part);
  host.close();
  await page.reload();
  for (const route of ROUTES) {
    await visit(page, host, route);
    await expect(page.locator("main .interlude"), route).toHaveCount(0);
  }
  await visit(page, host, "master");
  await button(page, "Janggi").click();
  await expect(point(page, "e2")).toHaveAccessibleName(/Cho/);
  await visit(page, host, "problems?kind=vcf&rule=freestyle&moves=h8a1i8a3j8a5");
  await expect(stones(page)).toHaveCount(6);
  await play(page, "k8");
  await expect(page.locator(".task")).toContainText("Right.");
  await visit(page, host, "study?rule=freestyle&moves=h8a1i8a2j8a3k8a4o15");
  await expect(page.locator(".verdict")).toContainText("o15 lets White make five at a5");
});

test("someone who saves data can still play the engine offline", async ({ page, host }) => {
  await saveData(page);
  await visit(page, host, "");
  await isControlled(page);
  host.close();
  await page.reload();
  await page.getByRole("link", { name: "Omok" }).first().click();
  await play(page, "h8");
  await expect(stones(page)).toHaveCount(2);
  await visit(page, host, "robot");
  await expect(page.getByRole("alert")).toContainText("could not be downloaded");
});

test("a room works offline once it has been used", async ({ page, host }) => {
  await visit(page, host, "master");
  await page.getByRole("button", { name: "Tic-tac-toe" }).click();
  await expect(button(page, "Start")).toBeEnabled();
  await expect.poll(() => keptFiles(page)).toContain("madang-referee_bg.wasm");
  await expect.poll(() => keptFiles(page)).toContain("master.wasm");
  host.close();
  await page.reload();
  await page.getByRole("button", { name: "Tic-tac-toe" }).first().click();
  await button(page, "Start").click();
  await expect(point(page, "b2")).toHaveAccessibleName(/playable/);
  await play(page, "b2");
  await expect(stones(page)).toHaveCount(2);
});

test("an update leaves an open game alone, and then comes whole", async ({ page, host }) => {
  await visit(page, host, "omok");
  await isControlled(page);
  await page.evaluate(() => (window.wasNeverReloaded = true));
  host.release = 7;
  await page.evaluate(async () => {
    const changed = new Promise((go) => (navigator.serviceWorker.oncontrollerchange = go));
    await (await navigator.serviceWorker.ready).update();
    await changed;
  });
  await play(page, "h8");
  await expect(stones(page)).toHaveCount(2);
  expect(await page.evaluate(() => window.wasNeverReloaded)).toBe(true);

  host.close();
  await page.reload();
  await play(page, "a1");
  await expect(stones(page)).toHaveCount(4);
  const loaded = await page.evaluate(() =>
    performance.getEntriesByType("resource").map((it) => it.name),
  );
  const versioned = loaded.filter((name) => /\/(page|worker)-\d/.test(name));
  expect(versioned.length).toBeGreaterThan(2);
  expect(versioned.filter((name) => !/\d0007\//.test(name))).toEqual([]);
});

test("Chromium finds it installable", async ({ page, host, context }) => {
  await visit(page, host, "");
  const session = await context.newCDPSession(page);
  const { errors, data } = await session.send("Page.getAppManifest");
  expect([errors, JSON.parse(data).display]).toEqual([[], "standalone"]);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});
