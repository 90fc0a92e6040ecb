import { once } from "node:events";

import {
  button,
  choose,
  composer,
  expect,
  expectTranscript,
  say,
  shelf,
  test,
} from "./support/fixtures.js";
import { answerAsService, connect } from "./support/connecting.js";
import { KEY, listen } from "./support/servers.js";

const CORS = {
  "access-control-allow-origin": "*",
  "access-control-allow-headers": "range, authorization",
};

test("a room connects in place with an own key, and keeps what was typed", async ({
  page,
  host,
  service,
}) => {
  await page.goto(`${host.url}#/chat`);
  await say(page, "Waiting");
  await composer(page).fill("Unsent");
  await connect(page, service.url);
  const call = await service.next();
  expect([call.headers.authorization, call.body.model]).toEqual([`Bearer ${KEY}`, "small"]);
  call.end("1: Here.");
  await expectTranscript(page, ["0: Waiting", "1: Here."]);
  await expect(composer(page)).toHaveValue("Unsent");

  await expect.poll(() => shelf(page, "traces")).toHaveLength(1);
  expect(String(await shelf(page, "traces")) + page.url()).not.toContain(KEY);
  await page.goto(`${host.url}#/settings`);
  await button(page, "Forget").click();
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).not.toContain(KEY);
});

test("a room has its own model, and counts its tokens", async ({ page, host, service }) => {
  await page.goto(`${host.url}#/chat`);
  await connect(page, service.url);
  await button(page, "small").click();
  await page.getByRole("combobox").selectOption({ label: "large" });
  await button(page, "Close").click();
  for (const total of [120, 240]) {
    await say(page, "Hi");
    const call = await service.next();
    expect(call.body.model).toBe("large");
    call.end("1: Hello.");
    await button(page, "Room menu").click();
    await expect(page.getByRole("dialog")).toContainText(`${total} tokens`);
    await expect.poll(() => shelf(page, "meters")).toHaveLength(total / 120);
    await page.reload();
  }
  await expect(button(page, "Details")).toHaveCount(2);
  await expect(page.getByText("tokens")).toHaveCount(0);
  await button(page, "Details").last().click();
  await expect(page.getByRole("dialog")).toContainText("120 tokens");
  await page.goto(`${host.url}#/settings`);
  await expect(page.getByLabel("The default model").locator(":checked")).toHaveText("small");
  expect(service.calls).toHaveLength(2);
});

test("each preset calls its own service", async ({ page, host }) => {
  await page.route(/^https:/, (route) => answerAsService(route, route.request().url()));
  await page.goto(`${host.url}#/settings`);
  await choose(page, "My own key");
  for (const [label, address] of [
    ["OpenAI", "api.openai.com/v1"],
    ["Anthropic", "api.anthropic.com/v1"],
    ["Gemini", "generativelanguage.googleapis.com/v1beta/openai"],
    ["OpenRouter", "openrouter.ai/api/v1"],
    ["Groq", "api.groq.com/openai/v1"],
  ]) {
    await page.getByLabel("Service").selectOption({ label });
    await expect(page.getByLabel("API key")).toHaveValue("");
    await page.getByLabel("API key").fill(KEY);
    await button(page, "Connect").click();
    await expect(page.getByText(`Connected: https://${address}/models`)).toBeVisible();
  }
});

test("a local server is looked for only after a click", async ({ page, host }) => {
  const tried = [];
  await page.route(/\/\/localhost:/, (route) => {
    tried.push(new URL(route.request().url()).port);
    if (tried.at(-1) !== "1234" || tried.length <= 4) return route.abort();
    return answerAsService(route, "local");
  });
  await page.goto(`${host.url}#/settings`);
  await choose(page, "Local server");
  await expect(page.getByText(`OLLAMA_ORIGINS=${new URL(host.url).origin}`)).toBeVisible();
  expect(tried).toEqual([]);
  await button(page, "Look on this computer").click();
  await expect(page.getByRole("alert")).toContainText("CORS");
  await button(page, "Look on this computer").click();
  await expect(page.getByText("Connected: local")).toBeVisible();
});

test("Test says what works", async ({ page, madang, service }) => {
  await page.goto(`${madang.url}#/settings`);
  await button(page, "Test").click();
  for (const reply of ["Hello", "White.", '{"colour": "white"}']) (await service.next()).end(reply);
  await expect(page.getByRole("status")).toContainText(/Chat works.*by JSON schema/);
});

test("a 429 with retry-after counts down, and ends in a normal reply", async ({
  page,
  madang,
  service,
}) => {
  await page.goto(`${madang.url}#/chat`);
  await say(page, "Hi");
  (await service.next()).refuse(429, { message: "Slow down" }, { "retry-after": "1" });
  (await service.next()).end("1: Hello.");
  await expect(page.locator("[data-origin=first-try]")).toContainText("Hello.");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await say(page, "Again");
  (await service.next()).refuse(503, { message: "Busy" }, { "retry-after": "50" });
  await expect(page.getByRole("timer")).toContainText(/Trying again in \d\d s/);
  await button(page, "Cancel").click();
  await expect(button(page, "Retry")).toBeVisible();
  expect(service.calls).toHaveLength(3);
});

test("an empty quota costs one request, and the message outlasts a reload", async ({
  page,
  madang,
  service,
}) => {
  await page.goto(`${madang.url}#/chat`);
  await say(page, "Hi");
  (await service.next()).refuse(429, { message: "Pay up", type: "insufficient_quota" });
  await expect(page.getByRole("alert")).toContainText("out of credit");
  await page.reload();
  await expectTranscript(page, ["0: Hi"]);
  expect(service.calls).toHaveLength(1);
  await button(page, "Retry").click();
  (await service.next()).end("1: Hello.");
  await expectTranscript(page, ["0: Hi", "1: Hello."]);
});

test("a download states its size, and can be cancelled, resumed, kept and deleted", async ({
  page,
  host,
}) => {
  const file = Buffer.alloc(20_000_000, "GGUF");
  const starts = [];
  let cancelled;
  const hub = await listen((request, response) => {
    const start = Number(request.headers.range?.match(/\d+/)[0] ?? 0);
    starts.push(start);
    response.writeHead(start ? 206 : 200, CORS);
    if (start) return response.end(file.subarray(start));
    response.write(file.subarray(0, 12_000_000));
    cancelled = once(response, "close");
  });
  await page.addInitScript((hub) => {
    const fetch = window.fetch;
    window.fetch = (request, ...rest) =>
      request.url?.endsWith(".gguf")
        ? fetch(hub, { headers: request.headers, signal: request.signal })
        : fetch(request, ...rest);
  }, hub.url);
  await page.goto(`${host.url}#/settings`);
  await button(page, "Download (639 MB)").click();
  await expect(page.getByText("12 MB / 639 MB")).toBeVisible();
  await button(page, "Cancel").click();
  await cancelled;
  await page.reload();
  await button(page, "Resume").click();
  await expect(page.getByText("In use")).toBeVisible();
  expect(starts[1]).toBeGreaterThan(8_000_000);
  await page.reload();
  await expect(page.getByText("20 MB", { exact: true })).toBeVisible();
  await button(page, "Delete").click();
  await expect(button(page, "Download (639 MB)")).toBeVisible();
  expect(await page.evaluate(() => caches.keys())).toEqual([expect.stringContaining(host.url)]);
  hub.close();
});

test("a file that is no model is named as such", async ({ page, host }) => {
  const open = (text) =>
    page
      .getByLabel("Open a GGUF file")
      .setInputFiles({ name: "m.gguf", mimeType: "", buffer: Buffer.from(text) });
  await page.goto(`${host.url}#/chat`);
  await open("<html>");
  await expect(page.getByRole("alert")).toContainText("not a GGUF model file");
  await open("GGUF, but cut off");
  await say(page, "Hi");
  await expect(page.getByRole("alert")).toContainText("The service reported an error");
  await expectTranscript(page, ["0: Hi"]);
});
