// A public site, as its visitors and its owner see it.
import { once } from "node:events";

import AxeBuilder from "@axe-core/playwright";

import { test as base, button, expect, say } from "./support/fixtures.js";
import { SECRET, withProxy } from "./support/proxies.js";

const test = base.extend({ start: ({ service }, use) => withProxy("madang serve", service, use) });
const reply = (call) => call.use(["reply", { text: "I hear you." }]);

test("a spent visitor sees when the limit resets, and the page does not retry", async ({
  page,
  start,
  service,
}) => {
  service.always(reply);
  const proxy = await start({ MADANG_VISITOR_CALLS: "1" });
  await proxy.status();
  const turns = [];
  page.on("request", (request) => request.method() === "POST" && turns.push(request.headers()));
  await page.goto(`${proxy.url}#/counsel`);
  await say(page, "Hello");
  await expect(page.getByRole("alert")).toContainText(/It resets at .*\d\d:\d\d/);
  expect(turns).toMatchObject([
    { "x-madang-room": "counsel", "x-madang-turn": expect.stringMatching(/./) },
  ]);
});

test("the owner invites, sets a persona and reads logs, and visitors are told", async ({
  page,
  browser,
  start,
  service,
}) => {
  service.always(reply);
  const { url } = await start({ MADANG_INVITE_ONLY: "true" });
  await page.goto(`${url}#/admin`);
  for (const secret of ["wrong", SECRET]) {
    await page.getByLabel("Admin secret").fill(secret);
    await button(page, "Enter").click();
    await expect(page.getByRole("alert")).toHaveCount(secret === SECRET ? 0 : 1);
  }
  await button(page, "New code").click();
  const code = await page.locator(".models code").textContent();
  await page.getByLabel("Persona").fill("An owl.");
  await page.reload();
  await page.getByLabel("Admin secret").fill(SECRET);
  await button(page, "Enter").click();
  await expect(page.getByLabel("Persona")).toHaveValue("An owl.");
  await page.getByLabel("Turns a visitor").fill("3");
  await button(page, "Save").click();
  await expect(button(page, "Save")).toBeDisabled();
  const saved = page.waitForResponse(/logging/);
  await page.getByRole("radio", { name: "7 d" }).click();
  await saved;

  const visitor = await browser.newPage();
  await visitor.goto(`${url}#/counsel`);
  for (const notice of [
    "for 7 days",
    "owner has set the persona",
    "3 turns left",
    "needs an invite",
  ]) {
    await expect(visitor.getByText(notice)).toBeVisible();
  }
  await visitor.getByLabel("Invite code").fill(code);
  const markup = '<img src=x onerror="document.title=1"><b>Hi</b>';
  await say(visitor, markup);
  await expect(visitor.getByText("I hear you.")).toBeVisible();
  expect(service.calls[0].body.messages[0].content).toMatch(/character: An owl\.\n.*no therapist/s);
  await visitor.close();

  await button(page, "Refresh").click();
  await expect(page.getByRole("cell", { name: markup, exact: true })).toBeVisible();
  await expect(page.locator("td *")).toHaveCount(0);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test("a static page uses a proxy elsewhere, and runs no inline script", async ({
  page,
  host,
  start,
  service,
}) => {
  service.always(reply);
  const proxy = await start({ MADANG_ALLOW_ORIGIN: new URL(host.url).origin });
  host.edit = (html) => html.replace('content="api/"', `content="${proxy.url}api/"`);
  await page.goto(`${host.url}#/counsel`);
  await say(page, "Hello");
  await expect(page.getByText("I hear you.")).toBeVisible();
  await expect(page.addScriptTag({ content: "document.title = 1" })).rejects.toThrow(
    /Content Security Policy/,
  );
});

test("when told to stop, madang serve finishes the reply under way", async ({ start, service }) => {
  const proxy = await start();
  const asking = proxy.call();
  const call = (await service.next()).write("one ");
  const response = await asking;
  const exit = once(proxy.child, "exit");
  proxy.child.kill("SIGTERM");
  await expect.poll(() => fetch(proxy.url, { method: "HEAD" }).catch(() => null)).toBe(null);
  call.end("two");
  expect(await response.text()).toMatch(/one .*two.*DONE/s);
  expect(await exit).toEqual([0, null]);
});
