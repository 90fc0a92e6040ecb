// The servers that tests run against. All of them listen on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = path.join(root, "dist");
const types = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".bin": "application/octet-stream",
  ".wasm": "application/wasm",
};

export const TARGET = path.resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
export const MADANG = path.join(TARGET, process.env.MADANG_PROFILE ?? "release", "madang");
export const KEY = "sk-test-0123456789abcdef";

export async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1", 4096);
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, close };
}

/** A plain file server, with the page under a sub-path. It remembers what it sent.
 * Setting its `release` to a digit stands for a new build: every versioned name changes. */
export async function startStaticHost() {
  const host = { sent: new Map(), edit: (html) => html, extras: {} };
  const server = await listen(async (request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    const name = pathname.match(/^\/games\/madang\/(.*)$/)?.[1].replace(/^$/, "index.html");
    if (name in host.extras) return response.end(host.extras[name]);
    const mark = host.release ? `000${host.release}` : "";
    const isGone = /^(page|worker)-/.test(name) && !name.includes(`${mark}/`);
    const onDisk = name && !isGone && path.join(DIST, name.replace(`${mark}/`, "/"));
    const file = onDisk && (await readFile(onDisk).catch(() => null));
    if (!file) return response.writeHead(404).end();
    host.sent.set(name, file);
    const renamed = () => String(file).replaceAll(/(page-|worker-|VERSION = ")\d+/g, `$&${mark}`);
    const content =
      { "index.html": () => host.edit(renamed()), "offline.js": renamed }[name]?.() ?? file;
    response.writeHead(200, { "content-type": types[path.extname(name)] }).end(content);
  });
  return Object.assign(host, server, { url: `${server.url}/games/madang/` });
}

/** A shell's line that runs a program so that a write past its size limit fails, as on a full disk. */
export const surviveFullDisk = (program) => `trap '' XFSZ; exec '${program}' "$@"`;

/** `madang serve`. It rejects with the program's complaint if that does not start. */
export async function startMadang(upstream, variables = {}, more = [], port = 0) {
  const options = ["serve", "--port", String(port), "--page", DIST, ...more];
  const child = spawn("/bin/sh", ["-c", surviveFullDisk(MADANG), "madang", ...options], {
    env: {
      OPENAI_API_KEY: KEY,
      OPENAI_BASE_URL: upstream,
      OPENAI_MODEL: "test-model",
      ...variables,
    },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let complaint = "";
  child.stderr.on("data", (text) => (complaint = (complaint + text).slice(-1000)));
  const exit = once(child, "close");
  const [greeting] = await Promise.race([once(child.stdout, "data"), exit]);
  if (child.exitCode !== null) throw new Error(complaint);
  const close = () => (child.kill("SIGKILL"), exit);
  return { url: String(greeting).match(/http:\S+/)[0], child, close };
}

export async function startLlama(model) {
  const probe = await listen();
  probe.close();
  const options = ["--host", "127.0.0.1", "--port", new URL(probe.url).port, "--jinja"];
  const child = spawn("llama-server", ["-m", model, "-c", "8192", "--seed", "1", ...options], {
    stdio: "ignore",
  });
  while (!(await fetch(`${probe.url}/health`).catch(() => null))?.ok) {
    if (child.exitCode !== null) throw new Error("llama-server did not start");
    await sleep(200);
  }
  return { url: `${probe.url}/v1`, close: () => child.kill() };
}
