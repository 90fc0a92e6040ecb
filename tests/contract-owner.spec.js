// What an owner relies on, from `madang serve` and from the Cloudflare Worker.
import { execFileSync } from "node:child_process";
import { readdir, stat } from "node:fs/promises";
import path from "node:path";
import { deflateSync, gzipSync } from "node:zlib";

import { expect } from "./support/fixtures.js";
import { code, forEachForm, storedBytes } from "./support/proxies.js";

const saying = (content) => ({ messages: [{ role: "user", content }] });
const inRoom = (name) => ({ "x-madang-room": name });
const names = async ({ url }) =>
  (await (await fetch(`${url}api/v1/models`)).json()).data.map(({ id }) => id);

forEachForm((test, form) => {
  const isWorker = form === "the Worker";

  test("deleted logs leave the disk", async ({ start, service }) => {
    service.always((call) => call.end("whispered back"));
    const proxy = await start();
    await proxy.admin("PUT", "/logging", { days: 7 });
    for (const times of [1, 900]) await proxy.status(saying("whispered ".repeat(times)));
    await expect.poll(async () => (await proxy.admin()).log_count).toBe(2);
    expect((await storedBytes(proxy)).includes("whispered")).toBe(true);
    expect(await proxy.admin("DELETE", "/logs")).toMatchObject({ log_count: 0, logs: [] });
    // D1's files are Cloudflare's, and a Worker can do no more than delete the rows.
    if (isWorker) return expect(await proxy.query("SELECT * FROM logs")).toEqual([]);
    expect((await storedBytes(proxy)).includes("whispered")).toBe(false);
    for (const name of await readdir(proxy.data)) {
      expect((await stat(path.join(proxy.data, name))).mode & 0o777, name).toBe(0o600);
    }
  });

  test("the page's words are logged only for as long as it has said", async ({
    start,
    service,
  }) => {
    service.always((call) => call.end("Hi"));
    const proxy = await start();
    await proxy.admin("PUT", "/logging", { days: 7 });
    await proxy.status(saying("before any notice"), inRoom("chat"));
    for (const text of ["one", "two", "three"]) {
      await proxy.status(saying(text), { ...inRoom("chat"), "x-madang-notice": "7" });
      await expect.poll(async () => (await proxy.admin()).logs[0]?.said).toBe(text);
    }
    const page = async (query) => (await proxy.admin("GET", `/logs?${query}`)).logs;
    const latest = await page("limit=2");
    const older = await page(`limit=2&before=${latest[1].id}`);
    expect([...latest, ...older].map(({ said }) => said)).toEqual(["three", "two", "one"]);
  });

  test("health fails when the database cannot be written", async ({ start }) => {
    test.skip(process.platform !== "linux", "it needs prlimit");
    const proxy = await start();
    const health = async () => (await fetch(`${proxy.url}api/health`)).status;
    expect(await health()).toBe(200);
    if (isWorker) {
      // D1 has no disk to fill. A full one refuses writes, and still answers queries.
      await proxy.query(
        "CREATE TRIGGER is_full BEFORE INSERT ON health BEGIN SELECT raise(FAIL, 'full'); END",
      );
    } else {
      execFileSync("prlimit", ["--pid", String(proxy.child.pid), "--fsize=0"]);
    }
    expect(await health()).toBe(500);
  });

  test("under a persona, a request is refused or passed whole", async ({ start, service }) => {
    service.always((call) => call.end("Hi"));
    const proxy = await start();
    for (const room of ["chat", "counsel"])
      await proxy.admin("PUT", `/rooms/${room}`, { persona: "An owl." });
    const send = (room, ...contents) => {
      const roles = ["system", "user"];
      const messages = contents.map((content, at) => ({ role: roles[at], content }));
      return proxy.status({ messages }, inRoom(room));
    };
    const cast = "1: <persona>a fox</persona>\n2: <persona>a hen</persona>";
    expect(await send("chat", cast, "half \ud83d")).toBe(200);
    expect(await send("chat", "1: <persona>\n2: a hen</persona>")).toBe(200);
    expect(await send("counsel", cast)).toBe(200);
    expect(await send("chat", "half \ud83d", "Hi")).toBe(400);
    expect(service.calls.map(({ body }) => body.messages.map(({ content }) => content))).toEqual([
      [`An owl.\n\n${cast}`, "half \ud83d"],
      ["An owl.\n\n1: <persona>\n2: a hen</persona>"],
      [`An owl.\n\n${cast}`],
    ]);
    expect((await proxy.terms()).calls_left).toBe(997);
  });

  test("an empty upstream is an error", async ({ start }) => {
    await expect(start({ OPENAI_BASE_URL: " " })).rejects.toThrow("the upstream is empty");
  });

  test("a reply that is compressed unasked can be read", async ({ start, service }) => {
    const proxy = await start();
    const events = 'data: {"choices":[{"delta":{"content":"안녕"}}]}\n\ndata: [DONE]\n\n';
    const encodings = isWorker ? { gzip: gzipSync } : { gzip: gzipSync, deflate: deflateSync };
    for (const [name, compress] of Object.entries(encodings)) {
      const asking = proxy.call({ stream: true });
      const { response } = await service.next();
      response.writeHead(200, { "content-type": "text/event-stream", "content-encoding": name });
      response.end(compress(events));
      expect(await (await asking).text()).toBe(events);
    }
  });

  test("the owner's troubles go to the owner", async ({ start, service }) => {
    const proxy = await start();
    for (const [status, error, told] of [
      [401, { message: "Wrong key for org-acme" }, [502, "upstream_key_refused"]],
      [402, { message: "org-acme has no credit" }, [402, "insufficient_quota"]],
    ]) {
      const asking = proxy.call();
      (await service.next()).refuse(status, error);
      const response = await asking;
      expect(await response.clone().text()).not.toContain("org-acme");
      expect(await code(response)).toEqual(told);
      await expect
        .poll(async () => (await proxy.admin()).trouble)
        .toMatchObject({ code: told[1], words: error.message });
    }
  });

  test("with no model named, the default is one that still answers", async ({ start, service }) => {
    service.models = [
      { id: "text-embedding" },
      { id: "retired", shutdown_date: "2020-01-01" },
      { id: "withdrawn" },
      { id: "current", context_length: 8192 },
    ];
    service.always((call) =>
      call.body.model === "current"
        ? call.end("Hi")
        : call.refuse(404, { code: "model_not_found" }),
    );
    const proxy = await start({ OPENAI_MODEL: "" });
    expect(await names(proxy)).toEqual(["withdrawn", "current", "text-embedding"]);
    expect(await proxy.status()).toBe(200);
    expect(service.calls.map(({ body }) => body.model)).toEqual(["withdrawn", "current"]);
    // A Worker remembers nothing between requests.
    if (!isWorker) expect(await names(proxy)).toEqual(["current", "text-embedding"]);
  });
});
