import { test as base, expect } from "@playwright/test";

import { startMadang, startStaticHost } from "./servers.js";
import { startService } from "./service.js";

async function running(starting, use) {
  const server = await starting;
  await use(server);
  server.close();
}

export const test = base.extend({
  host: ({}, use) => running(startStaticHost(), use),
  service: ({}, use) => running(startService(), use),
  madang: ({ service }, use) => running(startMadang(service.url), use),
  // A Rust panic surfaces as an uncaught error, and fails whichever test met it.
  context: async ({ context }, use) => {
    const errors = [];
    context.on("weberror", (event) => errors.push(event.error()));
    await use(context);
    expect(errors).toEqual([]);
  },
});

export { expect };

export const PHONE = { width: 390, height: 844 };
export const DESKTOP = { width: 1440, height: 900 };

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();
export const point = (page, name) => page.locator(`[data-point="${name}"]`);
export const stones = (page) => page.locator("[data-stone]");
export const composer = (page) => page.locator("textarea[data-composer]");

export async function newGame(page, ...choices) {
  await button(page, "New game").click();
  for (const choice of choices) await choose(page, choice);
  await button(page, "Start").click();
}

export async function play(page, moves) {
  for (const name of moves.match(/[a-t]\d+/g)) await point(page, name).click();
}

export async function say(page, text) {
  await composer(page).fill(text);
  await composer(page).press("Enter");
}

/** Waits until the transcript reads like this, in `number: content` lines. */
export async function expectTranscript(page, lines) {
  const read = (messages) =>
    messages.map((m) => `${m.dataset.speaker}: ${m.querySelector("[data-text]").textContent}`);
  await expect
    .poll(() => page.locator("[role=log] [data-speaker]").evaluateAll(read))
    .toEqual(lines);
}

/** Every record of a shelf, as [key, value]. With `replacement`, each is overwritten first. */
export function shelf(page, name, replacement) {
  return page.evaluate(
    async ([name, replacement]) => {
      const done = (request) => new Promise((go) => (request.onsuccess = () => go(request.result)));
      const database = await done(indexedDB.open("madang"));
      const store = database.transaction(name, "readwrite").objectStore(name);
      const keys = await done(store.getAllKeys());
      if (replacement) for (const key of keys) store.put(replacement, key);
      const values = await done(store.getAll());
      database.close();
      return keys.map((key, index) => [key, values[index]]);
    },
    [name, replacement],
  );
}
