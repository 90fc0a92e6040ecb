// `madang serve` beside nginx, in front of the same mock. It needs nginx on PATH, and Linux.
import { spawn } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { Agent, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

import { expect, test } from "../support/fixtures.js";
import { withProxy } from "../support/proxies.js";
import { listen } from "../support/servers.js";

const [STREAMS, EVENTS, PAUSE_MS, SAMPLES] = [1000, 40, 250, 1000];
const EVENT = `data: ${JSON.stringify({ choices: [{ delta: { content: "안녕하세요" } }] })}\n\n`;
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

async function startNginx(upstream, folder) {
  const probe = await listen();
  probe.close();
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${name};`,
  );
  const settings = `daemon off; master_process off; pid nginx.pid; events { worker_connections 4096; }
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
    const madang = await start({ MADANG_VISITOR_CALLS: "100000" });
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
    const median = ({ times }) => times.sort((a, b) => a - b)[SAMPLES / 2];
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
      const added = (median(route) - median(routes[0])).toFixed(2);
      console.log(
        `${route.name}: adds ${added} ms; ${mostOpen} at once, ${broken} broken, ${(peak * 1.024e-3).toFixed(0)} MB at the peak`,
      );
      expect(broken).toBe(0);
    }
    nginx.child.kill();
  });
  mock.close();
});
