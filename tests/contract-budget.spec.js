// The budget bounds the bill, on `madang serve` and on the Cloudflare Worker.
import { expect } from "./support/fixtures.js";
import { code, forEachForm } from "./support/proxies.js";

const spent = async (proxy) => (await proxy.admin()).days[0]?.tokens;
const done = (call) => call.response.end("data: [DONE]\n\n");

/** A reply of 30,000 tokens, whatever its limit. A count follows only if `counts` and if asked. */
function ramble(call, counts) {
  for (let event = 0; event < 100; event++) call.write("가".repeat(300));
  if (counts && call.body.stream_options?.include_usage) {
    call.event({ choices: [], usage: { prompt_tokens: 10, completion_tokens: 30_000 } });
  }
  done(call);
}

forEachForm((test) => {
  test("a short reply with no count costs a few tokens, whatever it might have had", async ({
    start,
    service,
  }) => {
    const proxy = await start({ MADANG_DAILY_TOKENS: "2000000" });
    const greedy = proxy.status({ stream: true, max_tokens: 2_000_000 });
    const call = (await service.next()).write("ok");
    expect(call.body.max_tokens).toBe(32_768);
    done(call);
    expect(await greedy).toBe(200);
    await expect.poll(() => spent(proxy)).toBeLessThan(30);
    expect(await spent(proxy)).toBeGreaterThan(0);
  });

  for (const counts of [true, false]) {
    for (const length of [{}, { max_completion_tokens: 1 }]) {
      test(`long replies use up the budget, ${counts ? "counted" : "uncounted"}, after ${JSON.stringify(length)}`, async ({
        start,
        service,
      }) => {
        service.always((call) => ramble(call, counts));
        const proxy = await start({ MADANG_DAILY_TOKENS: "50000" });
        const first = await (await proxy.call({ stream: true, ...length })).text();
        expect(first).toMatch(/DONE/);
        expect(first).not.toContain("usage");
        await expect.poll(async () => Math.round((await spent(proxy)) / 100)).toBe(300);
        const second = await (await proxy.call({ stream: true, ...length })).text();
        expect(second).toContain("site_tokens_spent");
        await expect.poll(async () => (await proxy.terms()).tokens_left_percent).toBe(0);
        expect(await code(await proxy.call({ stream: true, ...length }))).toEqual([
          429,
          "site_tokens_spent",
        ]);
        expect(service.calls).toHaveLength(2);
        expect(service.calls[0].body.max_tokens).toBe(length.max_completion_tokens);
      });
    }
  }

  test("a client that asks for the count gets it, and one that leaves pays for its limit", async ({
    start,
    service,
  }) => {
    const proxy = await start({ MADANG_DAILY_TOKENS: "50000" });
    const counted = proxy.call({ stream: true, stream_options: { include_usage: true } });
    (await service.next()).end("Hi");
    expect(await (await counted).text()).toContain('"completion_tokens":20');
    const leaving = proxy.call({ stream: true, max_tokens: 5000 });
    // Gemini counts as it goes, so an early count is no measure of the whole.
    (await service.next()).write("Once").event({ usage: { total_tokens: 3 } });
    await (await leaving).body.cancel();
    await expect.poll(async () => Math.round((await spent(proxy)) / 100)).toBe(51);
  });

  test("a field that the proxy adds is changed if the upstream refuses it", async ({
    start,
    service,
  }) => {
    service.always((call) => {
      if (call.body.stream_options) return call.refuse(422, { message: "Extra: stream_options" });
      if (call.body.max_tokens) return call.refuse(400, { message: "Use max_completion_tokens" });
      call.end("Hi");
    });
    const proxy = await start({ MADANG_DAILY_TOKENS: "50000", MADANG_REPLY_TOKENS: "99" });
    expect(await proxy.status({ stream: true })).toBe(200);
    expect(service.calls.at(-1).body).toEqual({
      model: "test-model",
      stream: true,
      max_completion_tokens: 99,
    });
    expect((await proxy.terms()).calls_left).toBe(999);
  });

  test("tokens that are only reserved make others wait, and do not shut the site", async ({
    start,
    service,
  }) => {
    const proxy = await start({ MADANG_DAILY_TOKENS: "5000" });
    const holding = proxy.status({ stream: true, max_tokens: 9000 });
    const call = await service.next();
    expect(await code(await proxy.call())).toEqual([429, "rate_limit_exceeded"]);
    expect((await proxy.terms()).tokens_left_percent).toBe(100);
    call.end("Hi");
    await holding;
    service.always((call) => call.end("Hi"));
    await expect.poll(() => proxy.status()).toBe(200);
  });

  test("a client's own mistake does not stop the proxy from asking for the count", async ({
    start,
    service,
  }) => {
    service.always((call) =>
      call.body.stream_options && !call.body.stream
        ? call.refuse(400, { message: "stream_options needs stream" })
        : call.end("Hi"),
    );
    const proxy = await start({ MADANG_DAILY_TOKENS: "50000" });
    expect(await proxy.status({ stream_options: {} })).toBe(400);
    await proxy.status({ stream: true });
    expect(service.calls.at(-1).body.stream_options).toEqual({ include_usage: true });
  });

  test("with limits on, only fields that are known to be safe pass", async ({ start, service }) => {
    service.always((call) => call.end("Hi"));
    const tool = { type: "function", function: { name: "f" } };
    const safe = { model: "test-model", messages: [], temperature: 0.5, tools: [tool] };
    await (
      await start()
    ).status({
      ...safe,
      tools: [{ type: "browser_search" }, tool],
      service_tier: "priority",
      web_search_options: {},
      plugins: [{ id: "web" }],
      min_tokens: 9000,
      next_years_field: true,
    });
    expect(service.calls[0].body).toEqual(safe);
  });

  test("an upstream that goes silent is closed after the stated time", async ({
    start,
    service,
  }) => {
    const proxy = await start({ MADANG_SILENCE_SECONDS: "1" });
    const asking = proxy.call({ stream: true });
    const call = (await service.next()).write("Once");
    expect(await (await asking).text()).toMatch(/Once.*upstream_silent/s);
    await call.closed;
  });

  test("the terms say what is left, to each visitor", async ({ start, service }) => {
    service.always((call) => call.end("Hi"));
    const proxy = await start({ MADANG_VISITOR_CALLS: "5", MADANG_DAILY_TOKENS: "1200" });
    const [invite] = (await proxy.admin("POST", "/invites", {})).invites;
    await proxy.status({}, { "x-madang-room": "counsel" });
    await expect
      .poll(() => proxy.terms())
      .toMatchObject({
        calls_left: 4,
        tokens_left_percent: 90,
        resets_at: new Date().setUTCHours(24, 0, 0, 0) / 1000,
        rooms: [{ name: "counsel", turns: 20, turns_left: 19 }],
      });
    const invited = { "x-madang-invite": invite.code };
    expect(await proxy.terms(invited)).toMatchObject({ is_invited: true, calls_left: 5 });

    // On an open site, the holder of a deleted invite is a visitor like any other.
    await proxy.admin("DELETE", `/invites/${invite.code}`);
    expect(await proxy.status({}, invited)).toBe(200);
    expect(await proxy.terms(invited)).toMatchObject({ is_invited: false, calls_left: 3 });
  });
});
