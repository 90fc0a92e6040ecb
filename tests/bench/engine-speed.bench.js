// Gives the same searches to the page's worker and to native code, turn and turn about.
import { execFileSync } from "node:child_process";

import { expect, test } from "../support/fixtures.js";

const OPENINGS = ["h8 i9 j8", "c3 e5 d6 f4 g3 e3", "h8 h9 j10 i9 g9 i7", "b2 d5 g3 e4", "h2 h5 k4"];
const jobs = OPENINGS.flatMap((opening) =>
  [15, 19, 20].map((size) => ({
    Shortlist: { game: { rule: "freestyle", size, moves: opening.split(" ") } },
  })),
).map((job) => JSON.stringify(job));

function native() {
  const command = "run --quiet --release --package madang-engine --example jobs".split(" ");
  // WebAssembly has 128-bit vectors, so native code is held to those.
  const RUSTFLAGS = "--cfg disable_dispatch_avx2 --cfg disable_dispatch_avx512";
  const env = { ...process.env, RUSTFLAGS, CARGO_TARGET_DIR: "../target/narrow" };
  return JSON.parse(execFileSync("cargo", command, { input: jobs.join("\n"), env }));
}

async function inWorker(jobs) {
  const worker = new Worker(document.querySelector("meta[name=madang-worker]").content);
  const next = () => new Promise((go) => (worker.onmessage = (event) => go(event.data)));
  await next();
  const [answers, millis] = [[], []];
  for (const job of jobs) {
    const started = performance.now();
    worker.postMessage(job);
    answers.push(JSON.parse(await next()));
    millis.push(performance.now() - started);
  }
  worker.terminate();
  return { answers, millis };
}

test("the engine's speed in a browser, as a share of native", async ({ page, host }) => {
  await page.goto(host.url);
  const rounds = [];
  for (let round = 0; round < 5; round++) {
    const [ours, theirs] = [native(), await page.evaluate(inWorker, jobs)];
    expect(theirs.answers).toEqual(ours.answers);
    rounds.push([ours.millis, theirs.millis]);
  }
  // The first job also fetches the weights and builds the tables.
  for (const [name, part] of [
    ["all jobs", (millis) => millis],
    ["the first job", (millis) => millis.slice(0, 1)],
    ["the others", (millis) => millis.slice(1)],
  ]) {
    const total = (millis) => part(millis).reduce((sum, one) => sum + one);
    const shares = rounds.map(([ours, theirs]) => (total(ours) / total(theirs)).toFixed(2));
    console.log(`${name}: ${shares.sort().join(" ")}`);
  }
});
