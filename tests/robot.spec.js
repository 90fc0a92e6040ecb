import { execFile } from "node:child_process";
import { promisify } from "node:util";

import { button, choose, expect, test } from "./support/fixtures.js";
import { MADANG } from "./support/servers.js";

const FULL_AHEAD = '{"x": 50.0, "z": 0.0}';
const state = (page) => page.locator(".state");
const place = (page) => page.locator(".burger").getAttribute("transform");

async function runFast(page) {
  await button(page, "1× speed").click();
  await button(page, "4× speed").click();
  await button(page, "Run").click();
}

test("without the guard a reckless model crashes, and the crash can be replayed", async ({
  page,
  madang,
  service,
}) => {
  service.always((call) => call.end(`Here we go: ${FULL_AHEAD}`));
  await page.goto(`${madang.url}#/robot`);
  const start = await place(page);
  await page.getByRole("switch", { name: "Guard" }).uncheck();
  await runFast(page);
  await expect(state(page)).toHaveText("Crashed");
  await expect(page.getByRole("log")).toContainText("Rule 5: does not evade");
  await page.getByLabel("Rewind the episode").fill("0");
  expect(await place(page)).toBe(start);
  const requests = service.calls.length;
  await button(page, "Run").click();
  await expect(state(page)).toHaveText("Crashed");
  expect(service.calls).toHaveLength(requests);
});

test("with the guard it is replaced, and stops at the budget", async ({
  page,
  madang,
  service,
}) => {
  service.always((call) => call.end(FULL_AHEAD));
  await page.goto(`${madang.url}#/robot`);
  await button(page, "World and rules").click();
  await choose(page, "30");
  await page.getByLabel("Errand").fill("Follow the left wall");
  await page.getByRole("switch", { name: "Turn only on the spot." }).uncheck();
  await button(page, "Close").click();
  await runFast(page);
  await expect(page.getByText("budget of requests is spent")).toBeVisible({ timeout: 30_000 });
  await expect(page.locator("[data-origin=fallback]").first()).toContainText("Rule 5");
  expect(service.calls).toHaveLength(30);
  expect(service.calls[0].body.messages[0].content).toContain("Follow the left wall");
  expect(service.calls[0].body.messages[0].content).not.toContain("Rule 9");
});

test("a bad key stops the run, and is no fallback", async ({ page, madang, service }) => {
  await page.goto(`${madang.url}#/robot`);
  await button(page, "Run").click();
  (await service.next()).refuse(401, { message: "No" });
  await expect(page.getByRole("alert")).toContainText("key was refused");
  await button(page, "Retry").click();
  (await service.next()).end(FULL_AHEAD);
  await expect(page.locator("[data-origin]")).toHaveAttribute("data-origin", "first-try");
});

test("with no model it drives by reflex or by keys, and obstacles are dragged", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}#/robot`);
  const pillar = page.locator(".map .obstacle").first();
  const before = await pillar.boundingBox();
  await pillar.hover();
  await page.mouse.down();
  await page.mouse.move(before.x + before.width / 2 - 150, before.y + before.height / 2);
  await page.mouse.up();
  expect((await pillar.boundingBox()).x).toBeCloseTo(before.x - 150, -1);
  await button(page, "Run without a model").click();
  await expect(page.getByRole("log")).toContainText("d_f=");
  await button(page, "Start over").click();
  await choose(page, "Keyboard");
  await page.keyboard.down("ArrowUp");
  await expect(page.getByRole("log")).toContainText("Guard: slowing");
});

test("madang drive prints totals, guard on and off", async ({ service }) => {
  service.always((call) => call.end(FULL_AHEAD));
  const drive = async (guard) => {
    const options = `--model m --episodes 3 --seed 7 --guard ${guard} --json`.split(" ");
    const run = promisify(execFile)(MADANG, ["drive", "--upstream", service.url, ...options]);
    return JSON.parse((await run).stdout);
  };
  const [off, on] = [await drive("off"), await drive("on")];
  expect([off.collisions, on.collisions, on.seconds]).toEqual([3, 0, 360]);
  expect(on.distance_m).toBeGreaterThan(off.distance_m);
});

test("madang drive keeps the finished episodes when a request fails", async ({ service }) => {
  let calls = 0;
  service.always((call) => (++calls > 70 ? call.refuse(401, "No.") : call.end('{"x": 0, "z": 3}')));
  const options = ["--upstream", service.url, "--episodes", "3", "--guard", "off", "--json"];
  const { code, stdout } = await promisify(execFile)(MADANG, ["drive", ...options]).catch((e) => e);
  expect([code, JSON.parse(stdout).episodes]).toEqual([1, 1]);
});

test("a keyboard can leave the Keyboard driver again", async ({ page, host }) => {
  await page.goto(`${host.url}#/robot`);
  await choose(page, "Keyboard");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("radio", { name: "Reactive" })).toBeChecked();
});
