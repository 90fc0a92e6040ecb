import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";

import { expectAccessible } from "./support/axe.js";
import { button, choose, downloaded, expect, test as base, visit } from "./support/fixtures.js";
import { startStillRobot } from "./support/rosbridge.js";
import { MADANG } from "./support/servers.js";

const test = base.extend({
  robot: async ({}, use) => {
    const robot = await startStillRobot();
    await use(robot);
    robot.close();
  },
});

const state = (page) => page.locator(".state");

async function fillIn(page, address) {
  await button(page, "World and rules").click();
  await page.getByText("Drive an outside robot").click();
  await page.getByLabel("Address of rosbridge").fill(address);
}

async function connect(page, robot) {
  await fillIn(page, robot.url);
  await button(page, "Connect").click();
  await expect(state(page)).toHaveText("Connected, not armed");
}

async function arm(page, robot) {
  await button(page, "Arm").click();
  await expect.poll(robot.speed).toBe(0.22);
}

test("a model drives an outside robot, only once it is armed", async ({
  page,
  madang,
  service,
  robot,
}) => {
  service.always((call) => call.end('{"x": 50, "z": 0, "why": "It is clear."}'));
  await visit(page, madang, "robot");
  await fillIn(page, robot.url.replace("ws://", ""));
  await page.getByRole("switch", { name: "TwistStamped" }).check();
  await button(page, "Connect").click();
  await expect(state(page)).toHaveText("Connected, not armed");
  await expect(page.locator(".echoes")).toHaveAttribute("d", /M-?0\.0 -200\.0h0/);
  expect([robot.commands(), service.calls]).toEqual([[], []]);
  await arm(page, robot);
  await expect(page.getByRole("log")).toContainText("It is clear.");
  expect(robot.commands().at(-1).header.stamp.sec).toBeGreaterThan(1000);
  robot.ranges[210] = 0.21;
  await expect(page.getByRole("log")).toContainText("something 0.21 m ahead");
  await expectAccessible(page);
  await button(page, "Export the run").click();
  expect(await downloaded(page, "JSON Lines")).toContain('"reason":"It is clear."');
});

const hide = () => {
  Object.defineProperty(document, "hidden", { value: true, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  delete document.hidden;
};

test("every way out sends zero", async ({ page, host, robot }) => {
  await visit(page, host, "robot");
  await choose(page, "Reactive");
  await connect(page, robot);
  const rules = async () => {
    await button(page, "Rules").click();
    await expect.poll(robot.speed).toBe(0);
    await button(page, "Close").click();
  };
  const ways = [
    () => button(page, "Stop").dblclick(),
    () => page.keyboard.press("Escape"),
    rules,
    () => page.evaluate(hide),
  ];
  for (const stop of ways) {
    await arm(page, robot);
    await stop();
    await expect.poll(robot.speed).toBe(0);
    await expect(state(page)).toHaveText("Connected, not armed");
  }
  await expect(page.getByText("when this tab was hidden")).toBeVisible();
  const partings = [
    () => button(page, "Disconnect").click(),
    () => page.reload(),
    () => visit(page, host, "omok"),
  ];
  for (const part of partings) {
    await arm(page, robot);
    await part();
    await expect.poll(() => [robot.speed(), robot.clients.size]).toEqual([0, 0]);
    await visit(page, host, "robot");
    await connect(page, robot);
  }
});

test("a silent lidar disarms it, and a lost link is told", async ({ page, host, robot }) => {
  await visit(page, host, "robot");
  await choose(page, "Reactive");
  await connect(page, robot);
  await arm(page, robot);
  const { ranges } = robot;
  robot.ranges = null;
  await expect(page.getByRole("alert")).toContainText("No usable scan");
  await expect(button(page, "Arm")).toBeDisabled();
  robot.ranges = ranges;
  await expect(state(page)).toHaveText("Connected, not armed");
  expect(robot.speed()).toBe(0);
  await arm(page, robot);
  robot.clients.forEach((client) => client.terminate());
  await expect(page.getByRole("alert")).toContainText("link was lost");
  await button(page, "Connect again").click();
  await expect(state(page)).toHaveText("Connected, not armed");
});

test("a wrong radius, type or address is explained", async ({ page, host, robot }) => {
  robot.types.set("/cmd_vel", "geometry_msgs/TwistStamped");
  await visit(page, host, "robot");
  await fillIn(page, robot.url);
  await page.getByLabel("Robot's radius").fill("20");
  await button(page, "Connect").click();
  await expect(page.getByRole("alert")).toContainText("from 0.05 to 1 m");
  await page.getByLabel("Robot's radius").fill("0,2");
  await button(page, "Connect").click();
  await expect(page.getByRole("alert")).toContainText("has the type geometry_msgs/TwistStamped");
  robot.close();
  await button(page, "Connect again").click();
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
});

const drive = (robot, options) =>
  promisify(execFile)(MADANG, ["drive", "--ros", robot.url, ...options.split(" ")]).catch((e) => e);

test("madang drive moves a robot only with --arm, and leaves it stopped", async ({
  service,
  robot,
}) => {
  service.always((call) => call.end('{"x": 50, "z": 0}'));
  expect((await drive(robot, "--reactive --seconds 1")).stderr).toContain("was not moved");
  expect((await drive(robot, "--arm --guard off")).stderr).toContain("cannot be switched off");
  expect(robot.commands()).toEqual([]);
  const { stdout } = await drive(robot, `--arm --seconds 3 --json --upstream ${service.url}`);
  expect(JSON.parse(stdout)).toMatchObject({ collisions: null, fallback: 0 });
  expect(robot.commands().map(({ linear }) => linear.x)).toContain(0.22);
  expect(robot.speed()).toBe(0);
});

test("madang drive stops the robot when it is interrupted or loses the scans", async ({
  robot,
}) => {
  const ways = [
    (child) => child.kill("SIGINT"),
    (child) => child.kill("SIGTERM"),
    () => (robot.ranges = null),
  ];
  for (const interrupt of ways) {
    const child = spawn(MADANG, ["drive", "--ros", robot.url, "--arm", "--reactive"]);
    const exit = once(child, "close");
    await expect.poll(robot.speed).toBe(0.22);
    interrupt(child);
    expect([(await exit)[0], robot.speed()]).toEqual([1, 0]);
  }
});
