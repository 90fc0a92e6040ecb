// A public site, as its visitors and its owner see it.
import { once } from "node:events";

import { expectAccessible } from "./support/axe.js";
import { test as base, button, downloaded, expect, say, visit } from "./support/fixtures.js";
import { SECRET, withProxy } from "./support/proxies.js";

const test = base.extend({ start: ({ service }, use) => withProxy("madang serve", service, use) });
const reply = (call) => call.use(["reply", { text: "I hear you." }]);

async function enterAdmin(page, proxy) {
  await page.goto(`${proxy.url}#/admin`);
  await page.getByLabel("Admin secret").fill(SECRET);
  await button(page, "Enter").click();
}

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
  await expect(page.locator("[role=cell] *")).toHaveCount(0);
  await expect(page.getByRole("cell", { name: "I hear you.", exact: true })).toBeVisible();
  await expectAccessible(page);
});

test("every room shows what the site says is left, and when it resets in local time", async ({
  browser,
  start,
  service,
}) => {
  service.always(reply);
  const proxy = await start({ MADANG_VISITOR_CALLS: "2" });
  const page = await browser.newPage({ timezoneId: "Asia/Seoul" });
  const allowance = page.locator("[data-allowance]");
  await proxy.status();
  for (const room of ["omok", "chat", "robot", "master", "score", "counsel"]) {
    await visit(page, proxy, room);
    await expect(allowance).toHaveText(/1 call.*09:00/);
  }
  await expect(page.getByText("1 turn left today")).toBeVisible();
  await say(page, "Hello");
  await expect(allowance).toHaveAttribute("data-allowance", "0");
  await expect(page.getByText("0 turns left today")).toBeVisible();
  await say(page, "Still there?");
  await expect(page.getByRole("alert")).toContainText("09:00");
  await expect(page.getByRole("alert")).not.toContainText(/tomorrow|GMT/);
  await page.close();
});

test("a page that was open when logs were turned on is not logged in silence", async ({
  page,
  start,
  service,
}) => {
  service.always(reply);
  const proxy = await start();
  await visit(page, proxy, "counsel");
  await page.locator("[data-allowance]").waitFor();
  await proxy.admin("PUT", "/logging", { days: 7 });
  await say(page, "In confidence");
  await expect(page.getByText("for 7 days")).toBeVisible();
  await say(page, "On the record");
  await expect
    .poll(async () => (await proxy.admin()).logs.map(({ said }) => said))
    .toEqual(["On the record"]);
});

test("the owner's troubles are not put to the visitor as theirs", async ({
  page,
  start,
  service,
}) => {
  const proxy = await start();
  await page.goto(`${proxy.url}#/counsel`);
  await say(page, "Hello");
  for (const status of [401, 402, 404]) {
    (await service.next()).refuse(status, { message: "For org-acme" });
    await expect(page.getByRole("alert")).toContainText("only its owner can mend");
    await expect(page.getByRole("alert")).not.toContainText("org-acme");
    await button(page, "Retry").click();
  }
  (await service.next()).response.destroy();
  await expect(page.getByRole("alert")).toContainText("the trouble is the site's");
  await enterAdmin(page, proxy);
  await expect(page.getByRole("alert")).toContainText("Check OPENAI_BASE_URL");
});

test("an invite link works in an open tab, and a withdrawn one is named", async ({
  page,
  start,
}) => {
  const proxy = await start({ MADANG_INVITE_ONLY: "true" });
  const [{ code }] = (await proxy.admin("POST", "/invites", {})).invites;
  await visit(page, proxy, "counsel");
  await expect(page.getByText("needs an invite")).toBeVisible();
  await page.goto(`${proxy.url}#/counsel?invite=${code}`);
  await expect(page.locator("[data-allowance]")).toBeVisible();
  await proxy.admin("DELETE", `/invites/${code}`);
  await say(page, "Hello");
  await expect(page.getByText("has been withdrawn")).toBeVisible();
});

test.describe(() => {
  // Once a service worker is in control, a request can get past page.route.
  test.use({ serviceWorkers: "block" });

  test("the admin page shows only what was saved, pages and exports the log, and asks first", async ({
    page,
    start,
    service,
  }) => {
    service.always(reply);
    const proxy = await start();
    await proxy.admin("PUT", "/logging", { days: 7 });
    const said = Array.from({ length: 25 }, (_, at) => `Message ${at + 1}`);
    for (const content of said) await proxy.status({ messages: [{ role: "user", content }] });
    await enterAdmin(page, proxy);

    await page.route("**/api/admin/logging*", (route) => route.abort());
    await page.getByRole("radio", { name: "Off" }).click();
    await expect(page.getByRole("alert")).toContainText("cannot be reached");
    await expect(page.getByRole("radio", { name: "7 d" })).toBeChecked();

    await expect(page.locator(".said")).toHaveText(said.slice(5).reverse());
    await button(page, "Older").dblclick();
    await expect(page.locator(".said")).toHaveText(said.slice(0, 5).reverse());
    const lines = (await downloaded(page, "Export")).trim().split("\n");
    expect(lines.map((line) => JSON.parse(line).said)).toEqual(said);

    await button(page, "Delete all logs").click();
    await button(page, "Cancel").click();
    expect((await proxy.admin()).log_count).toBe(25);
    await button(page, "Delete all logs").click();
    await button(page.getByRole("dialog"), "Delete").click();
    await expect(page.locator(".said")).toHaveCount(0);
  });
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
