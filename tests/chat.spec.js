import { button, composer, expect, expectTranscript, say, test } from "./support/fixtures.js";
import { KEY } from "./support/servers.js";

test.beforeEach(({ page, madang }) => page.goto(`${madang.url}#/chat`));

test("one reply streams into separate bubbles", async ({ page, service }) => {
  await composer(page).pressSequentially("Lunch");
  await composer(page).press("Shift+Enter");
  await composer(page).pressSequentially("now?\n");
  const call = await service.next();
  expect(call.headers.authorization).toBe(`Bearer ${KEY}`);
  expect(call.body.messages.at(-1).content).toContain("0: Lunch\nnow?");

  call.write("2: 국수").write(" 어때?\n3");
  await expectTranscript(page, ["0: Lunch\nnow?", "2: 국수 어때?"]);
  call.end(": Again?\n0: Yes.");
  await expectTranscript(page, ["0: Lunch\nnow?", "2: 국수 어때?", "3: Again?"]);
  await expect(page.locator("[data-origin=first-try]")).toHaveCount(2);
  expect(service.calls).toHaveLength(1);
});

test("Markdown renders, and HTML stays text", async ({ page, service }) => {
  const html = "<img src=x onerror=alert(1)>";
  await say(page, html);
  (await service.next()).end(`1: **bold** ${html} [link](javascript:alert(1))`);
  await expectTranscript(page, [`0: ${html}`, `1: bold ${html} link`]);
  await expect(page.getByRole("log").locator("strong")).toHaveText("bold");
  await expect(page.getByRole("log").locator("img, a")).toHaveCount(0);
  await expect(page.locator(".excerpt")).toHaveText(`bold ${html} link`);
});

test("a bad reply is repaired, and the attempts are a click away", async ({ page, service }) => {
  await say(page, "Hi");
  (await service.next()).end("0: I am you.");
  (await service.next()).end("1: Sorry.");
  await expect(page.locator("[data-origin=repaired] [data-text]")).toHaveText("Sorry.");
  await button(page, "Details").click();
  await expect(page.getByRole("dialog")).toContainText(/sent back.*I am you.*accepted/s);
});

test("a reply without labels is shown as a fallback", async ({ page, service }) => {
  await say(page, "Hi");
  (await service.next()).end("Hello there.");
  await expect(page.locator("[data-origin=fallback]")).toHaveAttribute("data-speaker", "1");
  expect(service.calls).toHaveLength(1);
});

test("stop keeps the words and cancels upstream, and retry asks again", async ({
  page,
  service,
}) => {
  await say(page, "Hi");
  const call = (await service.next()).write("1: Once upon");
  await expectTranscript(page, ["0: Hi", "1: Once upon"]);
  await button(page, "Stop").click();
  await call.closed;
  await expectTranscript(page, ["0: Hi", "1: Once upon"]);
  await button(page, "Retry").click();
  (await service.next()).end("2: Hello.");
  await expectTranscript(page, ["0: Hi", "2: Hello."]);
});

test("a refused key is an alert that does not show the key", async ({ page, service }) => {
  await say(page, "Hi");
  (await service.next()).refuse(401, { message: `Incorrect API key: ${KEY}` });
  await expect(page.getByRole("alert")).toContainText("Incorrect API key: ***");
  expect(service.calls).toHaveLength(1);
});

test("a message sent before the proxy is found waits, and then goes", async ({ page, service }) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/api/v1/models", (route) => released.then(() => route.continue()));
  await page.reload();
  await say(page, "Early");
  await expectTranscript(page, ["0: Early"]);
  release();
  (await service.next()).end("1: Here.");
  await expectTranscript(page, ["0: Early", "1: Here."]);
});

test("a room takes twelve bots", async ({ page, service }) => {
  await button(page, "Edit room").click();
  for (let number = 4; number <= 12; number++) {
    await button(page, "Add a bot").click();
    await page
      .getByLabel("Name", { exact: true })
      .last()
      .fill(number < 12 ? `Guest ${number}` : "mina");
  }
  await expect(button(page, "Add a bot")).toBeDisabled();
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("Two bots are called");
  await page.getByLabel("Name", { exact: true }).last().fill("Last");
  await button(page, "Save").click();
  await say(page, "Roll call");
  (await service.next()).end("12: Here.\nGuest 4: Here.");
  await expectTranscript(page, ["0: Roll call", "12: Here.", "4: Here."]);
});

test("without a model, chat says how to connect one", async ({ page, host }) => {
  await page.goto(`${host.url}#/chat`);
  await say(page, "Anyone?");
  await expect(page.getByText("No model is connected")).toBeVisible();
  await expectTranscript(page, ["0: Anyone?"]);
});
