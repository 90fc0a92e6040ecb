// The list of connections, signing in, and models that go away.
import { createHash } from "node:crypto";

import { ANY_ORIGIN, answerAsService, connect } from "./support/connecting.js";
import {
  button,
  choose,
  composer,
  expect,
  expectTranscript,
  say,
  test,
} from "./support/fixtures.js";
import { KEY } from "./support/servers.js";

const stored = (page) => page.evaluate(() => localStorage.getItem("madang.accounts"));
const rows = (page) => page.locator("section:has(h2:text('Your connections')) li");
const defaultModel = (page) => page.getByLabel("The default model").locator(":checked");

test("a service has several connections, and forgetting one falls back to another", async ({
  page,
  host,
  service,
}) => {
  await page.goto(`${host.url}#/settings`);
  await connect(page, service.url);
  await expect(page.getByText("Connected: small")).toBeVisible();
  await connect(page, service.url, { key: "sk-another-key", model: "large" });
  await expect(rows(page)).toHaveCount(2);

  await button(rows(page).last(), "Edit").click();
  await page.getByRole("dialog").getByLabel("Name").fill("Work");
  await button(page, "Save").click();
  await page.reload();
  await expect(rows(page).last()).toContainText(/Work.*large/);
  await expect(defaultModel(page)).toHaveText("large");

  await button(rows(page).last(), "Forget").click();
  await expect(defaultModel(page)).toHaveText("small");
  await button(page, "Undo").click();
  await expect(defaultModel(page)).toHaveText("large");
  await button(rows(page).first(), "Forget").dblclick();
  await expect(rows(page)).toHaveCount(1);
  await page.goto(`${host.url}#/chat`);
  await say(page, "Hi");
  expect((await service.next()).headers.authorization).toBe("Bearer sk-another-key");
});

test("a wrong key, model or address is refused, and changes nothing", async ({
  page,
  host,
  service,
}) => {
  service.probed = (call) => {
    if (call.headers.authorization !== `Bearer ${KEY}`)
      return call.refuse(401, { message: "Who?" });
    if (call.body.model !== "small") return call.refuse(404, { code: "model_not_found" });
    call.end("Hello");
  };
  await page.goto(`${host.url}#/settings`);
  await connect(page, service.url);
  await expect.poll(() => stored(page)).toContain(KEY);
  const before = await stored(page);
  for (const [address, fields, complaint] of [
    [service.url, { key: "sk-wrong-key" }, "key was refused"],
    [service.url, { model: "smal" }, "no such model"],
    [`${host.url}nowhere`, { model: "small" }, "no such model or path"],
  ]) {
    await connect(page, address, fields);
    await expect(page.getByRole("alert")).toContainText(complaint);
    await expect(page.getByLabel("API key")).toHaveValue(fields.key ?? KEY);
  }
  await button(page, "Edit").click();
  await page.getByRole("dialog").getByLabel("API key").fill("sk-wrong-key");
  await button(page, "Save").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("key was refused");
  expect(await stored(page)).toBe(before);
});

test("signing in with OpenRouter comes back to the room, connected", async ({ page, host }) => {
  let challenge;
  let isExpired = true;
  await page.route("https://openrouter.ai/**", (route) => {
    const { pathname, searchParams } = new URL(route.request().url());
    if (pathname === "/auth") {
      challenge = searchParams.get("code_challenge");
      const body = `<a href="${searchParams.get("callback_url")}?code=one-time">Authorise</a>`;
      return route.fulfill({ contentType: "text/html", body });
    }
    if (pathname !== "/api/v1/auth/keys") return answerAsService(route, "openrouter/auto");
    const { code, code_verifier } = route.request().postDataJSON();
    const isRight =
      code === "one-time" &&
      createHash("sha256").update(code_verifier).digest("base64url") === challenge;
    const answer =
      isRight && !isExpired
        ? { json: { key: KEY } }
        : { status: 403, json: { error: { message: "Expired" } } };
    return route.fulfill({ headers: ANY_ORIGIN, ...answer });
  });
  await page.goto(`${host.url}#/chat`);
  await composer(page).fill("Unsent");
  await choose(page, "My own key");
  await button(page, "Sign in with OpenRouter").click();
  await page.getByText("Authorise").click();
  await expect(page.getByRole("alert")).toContainText("did not finish");
  isExpired = false;
  await button(page.getByRole("alert"), "Sign in with OpenRouter").click();
  await page.getByText("Authorise").click();
  await expect(page.getByText("Connected: openrouter/auto")).toBeVisible();
  expect(page.url()).toBe(`${host.url}#/chat`);
  await composer(page).press("Enter");
  await expectTranscript(page, ["0: Unsent", "1: Hi."]);
  expect(await stored(page)).toContain(KEY);
});

test("when a model is retired, another is offered", async ({ page, host, service }) => {
  await page.goto(`${host.url}#/chat`);
  await connect(page, service.url);
  await expect(button(page, "small")).toBeVisible();
  service.models = [{ id: "small" }, { id: "old", shutdown_date: "2020-01-01" }, { id: "new" }];
  await say(page, "Hi");
  (await service.next()).refuse(404, { code: "model_not_found", message: "Deprecated" });
  await expect(page.getByRole("alert")).toContainText("retired");
  await button(page, "Use new").click();
  await button(page, "Retry").click();
  expect((await service.next()).body.model).toBe("new");
});

test("a context length is learned from the list, and can be set", async ({
  page,
  host,
  service,
}) => {
  service.models = [{ id: "small", context_length: 32768 }];
  await page.goto(`${host.url}#/chat`);
  await connect(page, service.url);
  await say(page, "long ago ".repeat(400));
  (await service.next()).end("1: Noted.");
  await button(page, "small").click();
  await page.getByText("Context length: 32768 tokens").click();
  for (const [typed, shown] of [
    ["few", "Enter a number"],
    ["1k", "Context length: 1024 tokens"],
  ]) {
    await page.getByLabel("Tokens that it reads").fill(typed);
    await page.keyboard.press("Enter");
    await expect(page.getByText(shown)).toBeVisible();
  }
  await button(page, "Close").click();
  await say(page, "And now?");
  expect(JSON.stringify((await service.next()).body)).not.toContain("long ago");

  // Leaving with the field half edited raises no error.
  await button(page, "small").click();
  await page.getByText("Context length").click();
  await page.getByLabel("Tokens that it reads").pressSequentially("0");
  await page.goto(`${host.url}#/omok`);
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("connections that the first release stored still work", async ({ page, host, service }) => {
  await page.goto(`${host.url}#/chat`);
  const released = {
    accounts: [{ service: "other", address: service.url, key: KEY, models: ["small", "large"] }],
    choices: { "": { source: { service: "other" }, name: "large" } },
  };
  await page.evaluate(
    (json) => localStorage.setItem("madang.connections", json),
    JSON.stringify(released),
  );
  await page.reload();
  await say(page, "Hi");
  expect(await service.next()).toMatchObject({
    headers: { authorization: `Bearer ${KEY}` },
    body: { model: "large" },
  });
  await page.goto(`${host.url}#/settings`);
  await button(page, "Forget").click();
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).not.toContain(KEY);
});

test("reasoning in <thought> tags is no message", async ({ page, madang, service }) => {
  await page.goto(`${madang.url}#/chat`);
  await say(page, "Hi");
  (await service.next())
    .write("<thought>Plan:\n1: greet\n2: tease</tho")
    .end("ught>1: Hello!\n2: Late again?");
  await expectTranscript(page, ["0: Hi", "1: Hello!", "2: Late again?"]);
});

test("Safari's bar on localhost is named", async ({ page, host }) => {
  // Every request for this name is answered from the host, and a service worker's would not be.
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await page.addInitScript(() =>
    Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." }),
  );
  await page.route("https://madang.example/**", async (route) => {
    const url = route.request().url().replace("https://madang.example/", host.url);
    return route.fulfill({ response: await route.fetch({ url }) });
  });
  await page.route(/\/\/localhost:/, (route) => route.abort());
  await page.goto("https://madang.example/#/settings");
  await choose(page, "Local server");
  await button(page, "Look on this computer").click();
  await expect(page.getByRole("alert")).toContainText("Safari bars even localhost");
});

test("a page that was loaded offline finds the site's model later", async ({ page, madang }) => {
  await page.route("**/api/**", (route) => route.abort());
  await page.goto(`${madang.url}#/chat`);
  await expect(page.getByText("No model is connected")).toBeVisible();
  await page.unroute("**/api/**");
  await expect(button(page, "test-model")).toBeVisible();
});
