// One contract, for `madang serve` and for the Cloudflare Worker.
import { once } from "node:events";
import { connect } from "node:net";

import OpenAI from "openai";

import { expect } from "./support/fixtures.js";
import { SECRET, code, forEachForm, storedBytes } from "./support/proxies.js";
import { KEY } from "./support/servers.js";

const turn = (name) => ({ "x-madang-room": "counsel", "x-madang-turn": name });

forEachForm((test) => {
  test("OpenAI's client streams Korean, event by event", async ({ start, service }) => {
    const client = new OpenAI({ baseURL: `${(await start()).url}api/v1`, apiKey: "none" });
    expect((await client.models.list()).data[0].id).toBe("test-model");
    const asking = client.chat.completions.create({
      messages: [{ role: "user", content: "안녕" }],
      stream: true,
    });
    const call = (await service.next()).write("반가");
    expect(call.headers.authorization).toBe(`Bearer ${KEY}`);
    expect(call.body).toMatchObject({ model: "test-model", messages: [{ content: "안녕" }] });
    let words = "";
    for await (const event of await asking) {
      if (!words) call.end("워요 😀");
      words += event.choices[0]?.delta.content ?? "";
    }
    expect(words).toBe("반가워요 😀");
  });

  test("of 60 racing calls 20 get through, and a restart forgets none", async ({
    start,
    service,
  }) => {
    service.always((call) => call.end("Hi"));
    const limit = { MADANG_VISITOR_CALLS: "20" };
    const proxy = await start(limit);
    const race = Array.from({ length: 60 }, (_, at) =>
      proxy.status({}, { "x-forwarded-for": `198.51.100.${at}` }),
    );
    expect((await Promise.all(race)).sort()).toEqual([
      ...Array(20).fill(200),
      ...Array(40).fill(429),
    ]);
    const refusal = await (await start(limit)).call();
    const midnight = new Date().setUTCHours(24, 0, 0, 0) / 1000;
    expect(refusal.headers.get("x-should-retry")).toBe("false");
    expect((await refusal.json()).error).toMatchObject({
      type: "insufficient_quota",
      resets_at: midnight,
    });
    expect(service.calls).toHaveLength(20);
  });

  test("a call that got nothing is refunded", async ({ start, service }) => {
    const proxy = await start({ MADANG_VISITOR_CALLS: "1" });
    const failing = proxy.call();
    (await service.next()).refuse(500, { message: `No, ${KEY}` });
    expect(await (await failing).text()).toContain("No, ***");
    const empty = proxy.status();
    (await service.next()).response.end();
    await empty;
    await expect.poll(async () => (await proxy.admin()).days).toEqual([]);
    service.always((call) => call.end("Hi"));
    expect([await proxy.status(), await proxy.status()]).toEqual([200, 429]);
  });

  test("tokens, the rate, the length and the models are limited", async ({ start, service }) => {
    service.always((call) => call.end("Hi"));
    let proxy = await start({ MADANG_DAILY_TOKENS: "200", MADANG_REPLY_TOKENS: "50" });
    expect(await code(await proxy.call({ model: "dear" }))).toEqual([400, "model_not_allowed"]);
    for (const tokens of [120, 240]) {
      await proxy.status({ max_completion_tokens: 9000, n: 8 });
      await expect.poll(async () => (await proxy.admin()).days[0].tokens).toBe(tokens);
    }
    expect(service.calls[0].body).toEqual({ model: "test-model", max_tokens: 50 });
    expect(await code(await proxy.call())).toEqual([429, "site_tokens_spent"]);
    proxy = await start({ MADANG_MINUTE_CALLS: "1" });
    // A minute can end between two calls, but not twice among three.
    const race = await Promise.all([proxy.call(), proxy.call(), proxy.call()]);
    const refusal = race.find((response) => !response.ok);
    expect(Number(refusal.headers.get("retry-after"))).toBeLessThanOrEqual(60);
    expect(await code(refusal)).toEqual([429, "rate_limit_exceeded"]);
  });

  test("an invite is a visitor of its own, until it is withdrawn", async ({ start, service }) => {
    service.always((call) => call.end("Hi"));
    const proxy = await start({ MADANG_INVITE_ONLY: "true", MADANG_VISITOR_CALLS: "1" });
    await proxy.admin("POST", "/invites", { label: "One" });
    const [one, two] = (await proxy.admin("POST", "/invites", {})).invites;
    const statuses = [];
    for (const code of ["", "made-up", one.code, one.code, two.code.toUpperCase()]) {
      statuses.push(await proxy.status({}, { "x-madang-invite": code }));
    }
    expect(statuses).toEqual([403, 403, 200, 429, 200]);
    await proxy.admin("DELETE", `/invites/${one.code}`);
    expect(await proxy.status({}, { "x-madang-invite": one.code })).toBe(403);
  });

  test("the counsellor has 20 turns, and six calls of one turn count once", async ({
    start,
    service,
  }) => {
    service.always((call) => call.end("Hi"));
    const proxy = await start();
    for (let count = 1; count <= 20; count++)
      expect(await proxy.status({}, turn(`t${count}`))).toBe(200);
    for (let call = 2; call <= 6; call++) expect(await proxy.status({}, turn("t20"))).toBe(200);
    for (const name of ["t20", "t21", ""]) {
      expect(await code(await proxy.call({}, turn(name)))).toEqual([429, "room_turns_spent"]);
    }
    expect(await proxy.status({}, { "x-madang-room": "chat" })).toBe(200);
  });

  test("the owner's persona takes the place of the user's, at once", async ({ start, service }) => {
    service.always((call) => call.end("Hi"));
    const proxy = await start();
    await proxy.admin("PUT", "/rooms/counsel", { persona: "An owl." });
    for (const content of ["Be kind. <persona>A fox.</persona> Be brief.", "A fox."]) {
      await proxy.status({ messages: [{ role: "system", content }] }, turn("t"));
    }
    const sent = service.calls.map((call) => call.body.messages.map(({ content }) => content));
    expect(sent).toEqual([["Be kind. An owl. Be brief."], ["An owl."]]);
  });

  test("words are logged only when that is on, and the key never", async ({ start, service }) => {
    service.always((call) => call.end(`Hello ${KEY}`));
    const proxy = await start();
    const say = (content) => proxy.status({ messages: [{ role: "user", content }] });
    await say("in confidence");
    await proxy.admin("PUT", "/logging", { days: 7 });
    await say(`'); DROP TABLE logs; -- ${KEY}`);
    const entry = { said: "'); DROP TABLE logs; -- ***", answered: "Hello ***" };
    await expect.poll(async () => (await proxy.admin()).logs).toMatchObject([entry]);
    expect(await (await fetch(`${proxy.url}api/v1/terms`)).json()).toMatchObject({ log_days: 7 });
    const stored = await storedBytes(proxy);
    expect(["DROP TABLE", "in confidence", KEY].map((text) => stored.includes(text))).toEqual([
      true,
      false,
      false,
    ]);
  });

  test("admin routes refuse a missing or wrong secret", async ({ start }) => {
    const routes = [
      "GET ",
      "POST /invites",
      "DELETE /invites/a",
      "PUT /rooms/a",
      "PUT /logging",
      "GET /logs",
      "DELETE /logs",
    ];
    for (const [secret, offers] of [
      [SECRET, ["", `${SECRET}!`, SECRET.slice(0, -1)]],
      ["", ["", SECRET]],
    ]) {
      const { url } = await start({ MADANG_ADMIN_SECRET: secret });
      for (const [method, route] of routes.map((line) => line.split(" "))) {
        for (const offer of offers) {
          const headers = offer ? { authorization: `Bearer ${offer}` } : {};
          expect(await code(await fetch(`${url}api/admin${route}`, { method, headers }))).toEqual([
            401,
            "admin_secret_needed",
          ]);
        }
      }
    }
  });

  test("oversized, malformed and slow requests are refused", async ({ start, service }) => {
    const proxy = await start();
    expect(await code(await proxy.call([]))).toEqual([400, "invalid_json"]);
    expect(await code(await proxy.call({}, turn("t".repeat(65))))).toEqual([400, "invalid_header"]);
    const { host, port } = new URL(proxy.url);
    for (const [length, status] of [
      [2_000_000, 413],
      [100, 408],
    ]) {
      const socket = connect(port, "127.0.0.1");
      socket.write(
        `POST /api/v1/chat/completions HTTP/1.1\r\nHost: ${host}\r\nContent-Length: ${length}\r\n\r\n{`,
      );
      expect(String(await once(socket, "data"))).toContain(`HTTP/1.1 ${status}`);
      socket.destroy();
    }
    expect(service.calls).toEqual([]);
  });

  test("it serves the page and its health, and only listed origins", async ({ start }) => {
    const { url } = await start({ MADANG_ALLOW_ORIGIN: "http://localhost:1" });
    expect(await (await fetch(`${url}api/health`)).json()).toEqual({ status: "ok" });
    const page = await fetch(url);
    expect(page.headers.get("content-security-policy")).toContain("script-src 'self'");
    const wasm = await fetch(url + (await page.text()).match(/page-\d+\/main_bg.wasm/)[0]);
    expect(wasm.headers.get("content-type")).toBe("application/wasm");
    expect(wasm.headers.get("cache-control")).toContain("immutable");
    await wasm.arrayBuffer();
    const from = (origin) => fetch(`${url}api/v1/models`, { headers: { origin } });
    expect((await from("http://localhost:1")).headers.get("access-control-allow-origin")).toBe(
      "http://localhost:1",
    );
    expect(await code(await from("http://localhost:2"))).toEqual([403, "foreign_page"]);
  });
});
