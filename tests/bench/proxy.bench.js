// `madang serve` beside nginx, in front of the same mock. It needs nginx on PATH, and Linux.
import { execFileSync, spawn } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { Agent, request } from "node:http";
import { userInfo } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

import { Miniflare } from "miniflare";

import { expect, test } from "../support/fixtures.js";
import { FORMS, withProxy } from "../support/proxies.js";
import { listen } from "../support/servers.js";

const [STREAMS, EVENTS, PAUSE_MS, SAMPLES] = [1000, 40, 250, 1000];
const EVENT = `data: ${JSON.stringify({ choices: [{ delta: { content: "안녕하세요" } }] })}\n\n`;
const LIMITS = { MADANG_VISITOR_CALLS: "100000", MADANG_DAILY_TOKENS: "2000000000" };
const BODY = JSON.stringify({
  stream: true,
  messages: [{ role: "user", content: "x".repeat(2000) }],
});

/** Resolves with the time to the first byte, and all the text. */
function call(url, agent) {
  const sent = performance.now();
  return new Promise((resolve) => {
    let [firstByte, text] = [undefined, ""];
    const read = (response) => {
      response.setEncoding("utf8").on("close", () => resolve({ firstByte, text }));
      response.on(
        "data",
        (chunk) => ([firstByte, text] = [firstByte ?? performance.now() - sent, text + chunk]),
      );
    };
    request(url, { method: "POST", agent }, read)
      .on("error", () => resolve({ text }))
      .end(BODY);
  });
}

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

async function startNginx(upstream, folder) {
  const probe = await listen();
  probe.close();
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${name};`,
  );
  const settings = `user ${userInfo().username}; daemon off; master_process off; pid nginx.pid; events { worker_connections 4096; }
    http { access_log off; ${paths.join(" ")} upstream mock { server ${new URL(upstream).host}; keepalive 64; }
      server { listen ${new URL(probe.url).host}; location / { proxy_pass http://mock;
        proxy_http_version 1.1; proxy_set_header Connection ""; proxy_buffering off; } } }`;
  await writeFile(`${folder}/nginx.conf`, settings);
  const child = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], {
    stdio: "inherit",
  });
  await sleep(500);
  return { url: `${probe.url}/`, child };
}

test("first bytes, and a thousand streams", async () => {
  let [events, open, mostOpen] = [1, 0, 0];
  const mock = await listen(async (incoming, response) => {
    await incoming.toArray();
    mostOpen = Math.max(mostOpen, ++open);
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (let sent = 1; sent < events; sent++) await sleep(PAUSE_MS, response.write(EVENT));
    response.end(EVENT);
    open--;
  });
  await withProxy("madang serve", mock, async (start) => {
    const madang = await start(LIMITS);
    const nginx = await startNginx(mock.url, madang.data);
    const routes = Object.entries({ direct: { url: `${mock.url}/` }, nginx, madang }).map(
      ([name, server]) => ({
        ...server,
        name,
        url: `${server.url}api/v1/chat/completions`,
        agent: new Agent({ keepAlive: true }),
        times: [],
      }),
    );
    for (let sample = 0; sample < SAMPLES; sample++) {
      for (const { url, agent, times } of routes) times.push((await call(url, agent)).firstByte);
    }
    const added = (route) => median(route.times) - median(routes[0].times);
    console.log(
      `madang adds ${(added(routes[2]) / added(routes[1])).toFixed(2)} times what nginx does`,
    );
    events = EVENTS;
    for (const route of routes.slice(1)) {
      mostOpen = 0;
      const streams = await Promise.all(
        Array.from({ length: STREAMS }, () => call(route.url, false)),
      );
      const broken = streams.filter(({ text }) => text !== EVENT.repeat(EVENTS)).length;
      const peak = (await readFile(`/proc/${route.child.pid}/status`, "utf8")).match(
        /VmHWM:\s*(\d+)/,
      )[1];
      console.log(
        `${route.name}: adds ${added(route).toFixed(2)} ms; ${mostOpen} at once, ${broken} broken, ${(peak * 1.024e-3).toFixed(0)} MB at the peak`,
      );
      expect(broken).toBe(0);
    }
    nginx.child.kill();
  });
  mock.close();
});

/** A mock whose replies have `mock.events` events, a few milliseconds apart. */
async function startTalker() {
  const mock = await listen(async (incoming, response) => {
    await incoming.toArray();
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (let sent = 1; sent < mock.events; sent++) await sleep(3, response.write(EVENT));
    response.end(EVENT);
  });
  return Object.assign(mock, { events: 1 });
}

for (const form of Object.keys(FORMS)) {
  test(`5,000 calls in a day, on ${form}`, async () => {
    const mock = await startTalker();
    await withProxy(form, mock, async (start) => {
      const url = `${(await start(LIMITS)).url}api/v1/chat/completions`;
      const agent = new Agent({ keepAlive: true });
      const times = [];
      while (times.length < 5000) times.push((await call(url, agent)).firstByte);
      const [early, late] = [times.slice(500, 1000), times.slice(-500)].map(median);
      console.log(
        `${form}: ${early.toFixed(2)} ms early, ${late.toFixed(2)} ms late, a ratio of ${(late / early).toFixed(2)}`,
      );
    });
    mock.close();
  });
}

/** The median CPU time of the newest workerd for one reply, by the reply's number of events. */
async function workerCosts(url, mock) {
  const pid = String(execFileSync("pgrep", ["-n", "-P", String(process.pid), "workerd"])).trim();
  const cpuMs = async () => parseInt(await readFile(`/proc/${pid}/schedstat`, "utf8")) / 1e6;
  const medians = {};
  // The first round warms it up, and is measured again.
  for (const events of [500, 1, 100, 500]) {
    mock.events = events;
    const costs = [];
    while (costs.length < 5) {
      const before = await cpuMs();
      expect((await call(`${url}api/v1/chat/completions`)).text).toBe(EVENT.repeat(events));
      costs.push((await cpuMs()) - before);
    }
    medians[events] = Number(median(costs).toFixed(1));
  }
  return medians;
}

test("the Worker's CPU for one reply, beside a Worker that only forwards", async () => {
  const mock = await startTalker();
  const script = `export default { fetch: (request) => fetch("${mock.url}", request) }`;
  const bare = new Miniflare({ cf: false, host: "127.0.0.1", modules: true, script });
  console.log("only forwarding, in ms:", await workerCosts((await bare.ready).href, mock));
  await bare.dispose();
  await withProxy("the Worker", mock, async (start) => {
    console.log("Madang, in ms:", await workerCosts((await start(LIMITS)).url, mock));
  });
  mock.close();
});
