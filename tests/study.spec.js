import {
  button,
  choose,
  downloaded,
  expect,
  newGame,
  play,
  point,
  say,
  shelf,
  stones,
  test,
  visit,
} from "./support/fixtures.js";

const MISSED_FIVE = "h8a1i8a2j8a3k8a4o15a5";

test("a finished game is reviewed, and tried again from its blunder", async ({ page, host }) => {
  await page.goto(`${host.url}#/omok`);
  await newGame(page, "Two people");
  await play(page, MISSED_FIVE);
  await button(page, "Review").click();
  await page.getByRole("button", { name: "o15 ??" }).click();
  await expect(page.getByText(/A blunder. [gl]8 was better/)).toBeVisible();
  await button(page, "Show the line").click();
  await expect(point(page, "o15")).not.toHaveAttribute("data-stone");
  await expect(page.locator(".winning")).toHaveCount(1);
  await page.getByRole("slider").fill("8");
  await expect(page.locator(".dangers")).toContainText("Black: a four");
  await expect(page.locator(".lines-found")).toContainText("Wins");
  await button(page, "Try from here").click();
  await play(page, "l8");
  await expect(page.locator(".status")).toContainText(/wins?/);
  await page.getByRole("link", { name: "Review" }).click();
  await button(page, "Records").click();
  // The two games, and the analysis of the first.
  await expect(page.locator(".saved li")).toHaveCount(3);
});

/** Has the page see this many cores, and count the most jobs that its workers held at once. */
function countJobs(cores) {
  Object.defineProperty(Navigator.prototype, "hardwareConcurrency", { value: cores });
  const busy = new Set();
  window.mostJobs = 0;
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (job) {
    window.mostJobs = Math.max(window.mostJobs, busy.add(this).size);
    // It has to hear the answer before the page does, which sends the next job at once.
    const answer = this.onmessage;
    this.onmessage = (event) => {
      busy.delete(this);
      this.onmessage = answer;
      answer(event);
    };
    post.call(this, job);
  };
}

for (const [cores, workers] of [
  [2, 1],
  [4, 3],
]) {
  test(`on ${cores} cores a review keeps ${workers} busy, then one worker`, async ({
    page,
    host,
  }) => {
    await page.addInitScript(countJobs, cores);
    await visit(page, host, "study?moves=h8i9j8g8i7h9j9k10j7j6g7h7f6e5k7l7k8i8l9m10");
    await expect(page.locator(".graph .progress")).toBeVisible();
    await expect(page.locator(".graph .progress")).toHaveCount(0);
    expect(await page.evaluate(() => window.mostJobs)).toBe(workers);
    const curve = await page.locator(".graph .chance").getAttribute("d");
    expect(curve.match(/L/g)).toHaveLength(21);
    // A search stops by itself once it sees a win, which it may here. On the empty board it goes on.
    await button(page, "First").click();
    await button(page, "Stop").click();
    await expect.poll(() => page.workers().length).toBe(1);
  });
}

test("a record is pasted, shared and exported, and a bad one names its move", async ({
  page,
  host,
}) => {
  await page.goto(`${host.url}#/study`);
  await button(page, "Records").click();
  await page.getByLabel("Paste moves").fill("h8 i9 H8");
  await button(page, "Open").click();
  await expect(page.getByRole("alert")).toContainText("Move 3: h8");
  const sgf = "(;FF[4]GM[4]SZ[19]RU[Renju];B[jj];W[aa])";
  await page.getByLabel("Paste moves").fill(sgf);
  await button(page, "Open").click();
  await expect(page).toHaveURL(/#\/study\?rule=renju&size=19&moves=j10a19$/);
  await page.reload();
  await expect(stones(page)).toHaveCount(2);
  await button(page, "Records").click();
  expect(await downloaded(page, ".sgf")).toBe(sgf);
});

async function paste(page, text) {
  await button(page, "Records").click();
  await page.getByLabel("Paste moves").fill(text);
  await button(page, "Open").click();
}

test("a variation and its comment outlast a reload, and go into the SGF", async ({
  page,
  host,
}) => {
  await visit(page, host, "study?rule=freestyle&moves=h8i9j8");
  await button(page, "Back").click();
  await play(page, "g7");
  await page.getByLabel("A comment on this position").pressSequentially("Too slow [here].");
  await expect.poll(() => shelf(page, "studies").then(String)).toContain(".]))");
  await page.reload();
  await page.getByRole("button", { name: "3. g7" }).click();
  await expect(page.getByLabel("A comment on this position")).toHaveValue("Too slow [here].");
  await button(page, "Records").click();
  expect(await downloaded(page, ".sgf")).toMatch(
    /\(;B\[jh\]\)\s*\(;B\[gi\]C\[Too slow \[here\\\]\.\]\)/,
  );
});

test("the open record opens again, and a file of several games offers each", async ({
  page,
  host,
}) => {
  await visit(page, host, "study");
  await paste(page, "h8 i9 j8");
  await button(page, "First").click();
  await paste(page, "h8 i9 j8");
  await expect(stones(page)).toHaveCount(3);
  await paste(page, "(;GM[4]PB[One]PW[Two];B[hh])(;GM[4]PB[Three]PW[Four]RE[W+R];B[hh];W[ii])");
  await page.getByRole("button", { name: /Three.*Four/ }).click();
  await expect(stones(page)).toHaveCount(2);
  await expect(page.locator(".players")).toContainText("Black resigned");
});

test("a link with a damaged move or a foul opens up to it, and names it", async ({
  page,
  host,
}) => {
  await visit(page, host, "study?rule=freestyle&moves=h8i9z99j8");
  await expect(page.getByRole("alert")).toContainText(/Move 3: .*z99/);
  await expect(stones(page)).toHaveCount(2);
  await visit(page, host, "study?rule=renju&moves=h8a1i8a3j9a5j10a7j8");
  await expect(page.getByRole("alert")).toContainText("j8 is forbidden: it makes a double three");
  await expect(stones(page)).toHaveCount(8);
});

test("any position can be set up, turned, and played on from", async ({ page, host }) => {
  await visit(page, host, "study");
  await button(page, "More").click();
  await button(page, "Edit position").click();
  await choose(page, "White");
  await play(page, "c3d3e3");
  await choose(page, "White to move");
  await button(page, "Analyse").click();
  await expect(page.locator(".lines-found")).toContainText("Wins in 2");
  await page.reload();
  const place = () => point(page, "c3").boundingBox();
  const before = await place();
  await button(page, "More").click();
  await button(page, "Flip").click();
  expect(await place()).not.toEqual(before);
  await button(page, "Try from here").click();
  await play(page, "f3");
  await expect(page.locator("[data-stone=white]")).toHaveCount(4);
  await expect(page.locator("[data-stone=black]")).toHaveCount(1);
});

test("the coach sends a lie back, and a sentence plays on the board", async ({
  page,
  madang,
  service,
}) => {
  const claim = (says) =>
    JSON.stringify({
      claims: [
        { line: "a8 k8", says },
        { line: "a8", says: "black-wins" },
      ],
    });
  await visit(page, madang, "study?rule=freestyle&moves=h8g8i8a1j8o1k9a15k10");
  await choose(page, "Coach");
  await say(page, "Why not a8?");
  (await service.next()).end(claim("open-four"));
  (await service.next()).end(claim("four-three"));
  const advice = page.locator(".advice[data-origin=repaired]");
  await expect(advice.getByRole("listitem")).toHaveText([
    "a8 lets Black make a four-three at k8.",
    "After a8, Black wins by fours, in 3 moves.",
  ]);
  await advice.getByRole("listitem").first().click();
  await expect(point(page, "k8")).toHaveAttribute("data-stone", "black");
  await advice.getByRole("listitem").first().click();
  await expect(stones(page)).toHaveCount(9);
});
