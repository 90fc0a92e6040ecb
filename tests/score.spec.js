import { execFile } from "node:child_process";
import { promisify } from "node:util";

import { expectAccessible } from "./support/axe.js";
import { button, downloaded, expect, test, visit } from "./support/fixtures.js";
import { MADANG } from "./support/servers.js";

const SENTENCE = "많이 힘드셨겠어요.";
const shares = ({ rooms }) => Object.entries(rooms).map(([name, room]) => [name, room.first_try]);

test("the page and the command give a model the same card", async ({ page, madang, service }) => {
  service.always((call) => call.end(SENTENCE));
  await visit(page, madang, "score");
  await expect(page.getByText("20 requests, or up to 60")).toBeVisible();
  expect(service.calls).toHaveLength(0);
  await button(page, "Score it").click();
  await expect(page.getByText("20 of 20 scored")).toBeVisible();
  const prompts = (calls) => calls.map((call) => call.body.messages);
  const asked = prompts(service.calls);

  await page.reload();
  await expect(page.locator("[data-room=counsel]")).toContainText("50%");
  await expectAccessible(page);
  const saved = JSON.parse(await downloaded(page, "JSON"));
  await button(page, "Banmal 1: fallback").click();
  await expect(page.getByRole("dialog")).toContainText("is polite");

  const options = ["--upstream", service.url, "--model", "test-model", "--quick", "--json"];
  const { stdout, stderr } = await promisify(execFile)(MADANG, ["score", ...options]);
  expect(stderr).toMatch(/^20 tasks/);
  expect(shares(JSON.parse(stdout))).toEqual(shares(saved));
  expect(prompts(service.calls.slice(asked.length))).toEqual(asked);
});

test("a run can be cancelled, and carried on", async ({ page, madang, service }) => {
  await visit(page, madang, "score");
  await button(page, "Score it").click();
  (await service.next()).use(["play_move", { point: "a1" }]);
  const second = await service.next();
  await expect(page.getByText("1 of 20 tasks done")).toBeVisible();
  await button(page, "Cancel").click();
  await second.closed;
  await button(page, "Carry on").click();
  (await service.next()).use(["play_move", { point: "a1" }]);
  await button(page, "Takes a win 1: fallback").click();
  await expect(page.getByRole("dialog")).toContainText("it had to be");
  await button(page, "Close").click();
  await button(page, "Cancel").click();
  await button(page, "Score it").click();
  await page.getByRole("button", { name: /^test-model.*Unfinished/ }).click();
  await button(page, "Stop and open it").click();
  await expect(page.getByText("2 of 20 scored")).toBeVisible();
});

test("a refused key stops the run, and scores nothing", async ({ page, madang, service }) => {
  service.always((call) => call.refuse(401, { message: "No.", code: "invalid_api_key" }));
  await visit(page, madang, "score");
  await button(page, "Score it").click();
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(page.getByText("0 of 20 scored · Connection errors: 3")).toBeVisible();
});
