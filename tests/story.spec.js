// Secrets, memory and the tools for writing.
import { act, chatLog, menu, prompt, withBot } from "./support/chat.js";
import {
  PHONE,
  button,
  choose,
  composer,
  exchange,
  expect,
  expectTranscript,
  importFile,
  say,
  test,
} from "./support/fixtures.js";

const dialog = (page) => page.getByRole("dialog");
const longLog = (count) =>
  chatLog(Array.from({ length: count }, (_, at) => [at % 2 ? "Pip" : "Kim", `Line ${at + 1}.`]));

test.beforeEach(({ page, madang }) => page.goto(`${madang.url}#/chat`));

test("a whisper stays one across a reload, and reaches no other bot", async ({ page, service }) => {
  await withBot(page, "Joon", "Whisper");
  await composer(page).fill("The key is under the mat");
  await page.reload();
  await expect(page.getByText("Whispering to Joon")).toBeVisible();
  await composer(page).press("Enter");
  (await service.next()).end("2: Mum's the word.\n1: I heard that!");
  await expectTranscript(page, ["0: The key is under the mat", "2: Mum's the word."]);
  await expect(page.getByText("secret · Joon")).toHaveCount(2);
  await button(page, "Stop whispering").click();
  await withBot(page, "Sora", "Send away");
  await say(page, "Mina and Joon, where is it?");
  const toMina = await service.next();
  expect(prompt(toMina)).not.toMatch(/the mat|Mum's/);
  toMina.end("1: No idea.");
  const toJoon = await service.next();
  expect(prompt(toJoon)).toMatch(/the mat.*No idea/s);
  toJoon.end("2: Nor I.");
  await expect(page.getByText("without Sora")).toHaveCount(3);
  await withBot(page, "Sora (away)", "Bring back");
  await withBot(page, "Sora", "Speak");
  expect(prompt(await service.next())).not.toMatch(/the mat|where is it|No idea/);
});

test("facts are pinned, and the next request shows what is in and what is not", async ({
  page,
  service,
}) => {
  await exchange(page, service, "My cat is Bean", "1: Nice.");
  await act(page, "Bean", "Pin");
  await button(page, "Close").click();
  await menu(page, "Pinned facts");
  await page.getByLabel("A fact to remember").fill("It is winter.");
  await button(page, "Pin").click();
  await expect(dialog(page).getByRole("listitem")).toHaveCount(2);
  await button(page, "Close").click();
  await button(page, "Edit room").click();
  await page.getByLabel("Personality").first().fill("가".repeat(20_000));
  await page.getByText("Writing", { exact: true }).click();
  await choose(page, "Prose");
  await page.getByLabel("Author's note").fill("A storm is coming.");
  await button(page, "Save").click();
  const call = await exchange(page, service, "And?", "1: Brr.");
  expect(prompt(call)).toMatch(/- It is winter.*of a story.*1: Nice.*A storm is coming/s);
  await page.getByRole("button", { name: /Not everything fitted/ }).click();
  await expect(dialog(page).getByRole("listitem").filter({ hasText: "shortened" })).toContainText(
    "Mina",
  );
  await expect(dialog(page)).toContainText("4 messages");
});

test("old messages are summed up on request, and an edit makes their chapter stale", async ({
  page,
  service,
}) => {
  await importFile(page, longLog(50));
  await button(page, "Review").click();
  await button(page, "Have the model write them").click();
  (await service.next()).end("They met.");
  await expect(dialog(page).getByRole("textbox")).toHaveValue("They met.");
  await button(page, "Close").click();
  await button(page, "Show earlier messages").click();
  await act(page, "Line 3.");
  await dialog(page).getByRole("textbox").fill("We never met.");
  await button(page, "Save").click();
  await expect(page.getByText("A chapter of the summary is stale")).toBeVisible();
  const call = await exchange(page, service, "So?", "1: So.");
  expect(prompt(call)).toContain("We never met.");
  expect(prompt(call)).not.toContain("They met.");
});

test("a search jumps to its message, and a branch starts there with the same models", async ({
  page,
  service,
}) => {
  await page.route("**/api/v1/models", (route) =>
    route.fulfill({ json: { data: [{ id: "test-model" }, { id: "other" }] } }),
  );
  await page.reload();
  await importFile(page, longLog(300));
  await button(page, "Edit room").click();
  await page.getByText("More options").click();
  await choose(page, "One for each bot");
  await page.getByText("Tone and talkativeness").click();
  await page.getByRole("combobox").selectOption({ label: "other" });
  await button(page, "Save").click();
  await page.reload();
  await page.getByRole("searchbox").fill("line 77.");
  await page.locator(".rooms .item", { hasText: "Line 77." }).click();
  await expect(page.locator(".found")).toContainText("Line 77.");
  await expect(page.locator(".found")).toBeInViewport();
  await act(page, "Line 77.", "Branch");
  await expect(page.getByRole("heading", { name: "Pip (branch)" })).toBeVisible();
  await expect(page.locator("[data-text]").last()).toHaveText("Line 77.");
  const request = page.waitForRequest((request) => request.method() === "POST");
  await button(page, "Retry").click();
  expect((await request).postDataJSON().model).toBe("other");
  expect(service.calls.map(prompt).join()).not.toContain("Line 78.");
});

test("a streaming reply keeps its selection, is edited whole, and can be continued", async ({
  page,
  service,
}) => {
  await say(page, "2*3*4 ^_^ 안녕~~반가워~~ **as typed**");
  const call = (await service.next()).write("1: Once upon");
  const bubble = page.locator('[data-speaker="1"] [data-text]');
  await expect(bubble).toHaveText("Once upon");
  await bubble.evaluate((element) => {
    const text = element.querySelector("p").firstChild;
    getSelection().setBaseAndExtent(text, 0, text, 4);
  });
  call.write(" a **time** at https://a.example.");
  await expect(bubble.getByRole("link")).toHaveAttribute("href", "https://a.example");
  expect(await page.evaluate(() => String(getSelection()))).toBe("Once");
  await act(page, "Once");
  call.end(" Then");
  await expect(dialog(page).getByRole("textbox")).toHaveValue(/Then$/);
  await button(page, "Save").click();
  await button(page, "Continue").click();
  (await service.next()).end("1: it rained.");
  await expectTranscript(page, [
    "0: 2*3*4 ^_^ 안녕~~반가워~~ **as typed**",
    "1: Once upon a time at https://a.example. Then it rained.",
  ]);
});

test("each bot is read aloud in its own voice", async ({ page, service }) => {
  await page.addInitScript(() => {
    const voices = ["A", "B"].map((name) => ({ name, lang: "en-GB", localService: true }));
    window.spoken = [];
    window.SpeechSynthesisUtterance = function (text) {
      this.text = text;
    };
    speechSynthesis.getVoices = () => voices;
    speechSynthesis.speak = ({ text, voice }) =>
      window.spoken.push(`${voice.name}: ${text.trim()}`);
  });
  await page.reload();
  await button(page, "Room menu").click();
  await page.getByLabel("Read new replies aloud").check();
  await button(page, "Close").click();
  await exchange(page, service, "Hi", "1: **Hello**\n2: Evening");
  await act(page, "Evening", "Read aloud");
  expect(await page.evaluate(() => window.spoken)).toEqual([
    "A: Hello",
    "B: Evening",
    "B: Evening",
  ]);
});

test("the bots stop talking when the user leaves, and do not start without a model", async ({
  page,
  service,
  host,
}) => {
  await button(page, "Let them talk").click();
  const call = await service.next();
  await page.getByRole("link", { name: "Settings" }).click();
  await expect(composer(page)).toHaveCount(0);
  call.end("1: Anyone?");
  await page.goBack();
  await expect(button(page, "Regenerate")).toBeVisible();
  expect(service.calls).toHaveLength(1);
  await page.goto(`${host.url}#/chat`);
  await expect(button(page, "Let them talk")).toBeDisabled();
});

test("a failed reply can be deleted", async ({ page, service }) => {
  await say(page, "Hi");
  (await service.next()).refuse(401, { message: "No." });
  await button(page, "Delete this reply").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("on a phone, Back returns from a room to the list", async ({ page, service }) => {
  await page.setViewportSize(PHONE);
  await exchange(page, service, "Hi", "1: Hello");
  await button(page, "Rooms").click();
  await page.locator(".rooms .item").click();
  await expect(composer(page)).toBeVisible();
  await page.goBack();
  await expect(page.locator(".rooms")).toBeVisible();
});
