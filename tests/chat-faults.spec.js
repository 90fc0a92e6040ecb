// Faults that other chat apps have.
import {
  PHONE,
  button,
  composer,
  exchange,
  expect,
  expectTranscript,
  importFile,
  longRoom,
  say,
  test,
} from "./support/fixtures.js";

test.beforeEach(({ page, madang }) => page.goto(`${madang.url}#/chat`));

/** Types through Chromium's input method, and presses Enter as each kind of browser reports it. */
async function compose(page, typed, composing, browser) {
  const input = await page.context().newCDPSession(page);
  const enter = (code) =>
    input.send("Input.dispatchKeyEvent", {
      type: "rawKeyDown",
      key: "Enter",
      code: "Enter",
      windowsVirtualKeyCode: code,
    });
  await composer(page).fill(typed);
  await input.send("Input.imeSetComposition", {
    text: composing,
    selectionStart: 1,
    selectionEnd: 1,
  });
  if (browser !== "Safari") await enter(229);
  await input.send("Input.insertText", { text: composing });
  if (browser === "Safari") await enter(229);
  if (browser === "Chrome, twice") await page.keyboard.press("Enter");
}

for (const browser of ["Chrome", "Chrome, twice", "Safari"]) {
  test(`in Korean, one Enter sends the whole text once: ${browser}`, async ({ page, service }) => {
    await compose(page, "안녕하세", "요", browser);
    (await service.next()).end("1: 응");
    await expectTranscript(page, ["0: 안녕하세요", "1: 응"]);
    await expect(composer(page)).toHaveValue("");
  });
}

for (const browser of ["Chrome", "Safari"]) {
  test(`in Japanese, Enter only confirms the word: ${browser}`, async ({ page }) => {
    await compose(page, "いい", "天気", browser);
    await page.keyboard.insertText("だね");
    await page.keyboard.press("Enter");
    await expectTranscript(page, ["0: いい天気だね"]);
  });
}

test("streaming follows the end, and leaves a reader who scrolled up", async ({
  page,
  service,
}) => {
  const log = page.getByRole("log");
  const fromEnd = () => log.evaluate((e) => e.scrollHeight - e.scrollTop - e.clientHeight);
  await say(page, "Hi");
  const call = (await service.next()).write(`1: ${"line\n".repeat(80)}middle`);
  await expect(log).toContainText("middle");
  await expect.poll(fromEnd).toBeLessThan(2);

  await log.evaluate((element) => (element.scrollTop = 100));
  call.end(`${"\nline".repeat(40)}\n2: end`);
  await expect(button(page, "Regenerate")).toBeAttached();
  expect(await log.evaluate((element) => element.scrollTop)).toBe(100);
  await button(page, "Go to the latest").click();
  await expect.poll(fromEnd).toBeLessThan(2);
});

test("a long room shows its end, and earlier messages load without a jump", async ({ page }) => {
  await importFile(page, longRoom(1, 100));
  await expect(page.locator("[data-speaker]")).toHaveCount(40);
  await button(page, "Show earlier messages").click();
  await expect(page.locator("[data-speaker]")).toHaveCount(80);
  await expect(page.getByText("Message 61", { exact: true })).toBeInViewport();
});

test("two tabs add to each other, and overwrite nothing", async ({ page, context, service }) => {
  await exchange(page, service, "One", "1: A");
  const other = await context.newPage();
  await other.goto(page.url());
  await say(other, "Two");
  const second = await service.next();
  await say(page, "Three");
  (await service.next()).end("3: C");
  second.end("2: B");
  await button(other, "Edit room").click();
  await other.getByLabel("Room's name").fill("Shared");
  await button(other, "Save").click();
  await expect(page.getByRole("heading", { name: "Shared" })).toBeVisible();

  const all = ["0: One", "1: A", "0: Two", "2: B", "0: Three", "3: C"];
  for (const tab of [page, other]) await expectTranscript(tab, all);
  await page.reload();
  await expectTranscript(page, all);
});

test("full storage is reported, and the messages are saved once there is room", async ({
  page,
  service,
}) => {
  await page.evaluate(() => {
    // A full disk shows as a transaction that aborts after its writes were accepted.
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...values) {
      const request = put.apply(this, values);
      if (!window.hasRoom) request.addEventListener("success", () => this.transaction.abort());
      return request;
    };
  });
  await exchange(page, service, "Keep this", "1: Kept");
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await page.evaluate(() => (window.hasRoom = true));
  await button(page, "Retry").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.reload();
  await expectTranscript(page, ["0: Keep this", "1: Kept"]);
});

for (const route of ["chat", "counsel", "omok?opponent=model"]) {
  test(`a keyboard laid over the page does not hide the composer of ${route}`, async ({
    page,
    madang,
  }) => {
    await page.setViewportSize(PHONE);
    await page.goto(`${madang.url}#/${route}`);
    await composer(page).focus();
    await page.evaluate(() => {
      Object.defineProperty(visualViewport, "height", { value: 480 });
      visualViewport.dispatchEvent(new Event("resize"));
    });
    const { y, height } = await composer(page).boundingBox();
    expect(y + height).toBeLessThanOrEqual(480);
  });
}
