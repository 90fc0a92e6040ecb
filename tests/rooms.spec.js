import { act, menu } from "./support/chat.js";
import {
  button,
  choose,
  downloaded,
  exchange,
  expect,
  expectTranscript,
  importFile,
  say,
  shelf,
  test,
} from "./support/fixtures.js";

const rooms = (page) => page.locator(".rooms li b");
const direction = (call) => call.body.messages.at(-1).content.match(/Speaking next: (.*)\.\]/)[1];

function cardPng(card) {
  const chunk = (kind, data) => {
    const length = Buffer.alloc(4);
    length.writeUInt32BE(data.length);
    return [length, Buffer.from(kind + data, "latin1"), Buffer.alloc(4)];
  };
  const text = `ccv3\0${Buffer.from(JSON.stringify(card)).toString("base64")}`;
  const chunks = [chunk("IHDR", "-"), chunk("IDAT", "-"), chunk("tEXt", text), chunk("IEND", "")];
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...chunks.flat()]);
}

const CARD = {
  spec: "chara_card_v3",
  data: { name: "하늘", first_mes: "I am {{char}}, {{user}}." },
};

test.beforeEach(({ page, madang }) => page.goto(`${madang.url}#/chat`));

test("rooms are made, renamed, duplicated, searched and deleted with undo", async ({
  page,
  service,
}) => {
  await exchange(page, service, "Hi", "1: 고양이 봤어?");
  await expect(page.locator(".rooms li")).toHaveText(/On the porch\d\d:\d\d고양이 봤어\?/);
  await menu(page, "Duplicate");
  await expect(page.getByRole("heading", { name: "On the porch (copy)" })).toBeVisible();
  await menu(page, "Rename or edit");
  await page.getByLabel("Room's name").fill("Cats");
  await button(page, "Save").click();
  await button(page, "New room").click();
  await page.getByRole("button", { name: /The ideas room/ }).click();
  await expect(rooms(page)).toHaveCount(3);

  await page.getByRole("searchbox").fill("고양이");
  await expect(rooms(page)).toHaveCount(2);
  await page.getByRole("button", { name: /^Cats/ }).click();
  await menu(page, "Delete room");
  await page.getByRole("searchbox").fill("");
  await expect(rooms(page)).toHaveText(["The ideas room", "On the porch"]);
  await button(page, "Undo").click();
  await expect(rooms(page)).toHaveCount(3);
  await page.reload();
  await expect(page.getByRole("heading", { name: "Cats" })).toBeVisible();
  await expectTranscript(page, ["0: Hi", "1: 고양이 봤어?"]);
});

test("messages are copied, edited, deleted and regenerated", async ({ page, context, service }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await exchange(page, service, "Hi", "1: First\n2: Second");
  await act(page, "First", "Regenerate");
  (await service.next()).end("3: Third");
  await button(page, "Previous version").click();
  await act(page, "Second", "Copy");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("Second");
  await act(page, "Second");
  await page.getByRole("dialog").getByRole("textbox").fill("Mine");
  await button(page, "Save").click();
  await act(page, "First", "Delete");
  await expectTranscript(page, ["0: Hi", "2: Mine"]);
  await expect(page.locator("[data-origin]")).toHaveCount(0);
  await button(page, "Next version").click();
  await expectTranscript(page, ["0: Hi", "3: Third"]);
});

test("a deleted message is in no record, until that is undone", async ({ page, service }) => {
  const stored = async () => String([await shelf(page, "entries"), await shelf(page, "traces")]);
  await exchange(page, service, 'My "secret"', "1: Oh.");
  await act(page, "secret", "Delete");
  await expect.poll(stored).not.toContain("secret");
  await button(page, "Undo").click();
  await expect.poll(async () => String(await shelf(page, "traces"))).toContain("secret");
});

test("in a full store, a room can be deleted to make room", async ({ page, service }) => {
  await exchange(page, service, "Old", "1: Oh.");
  await expect.poll(() => shelf(page, "traces")).toHaveLength(1);
  // A write fails for as long as the first room is there.
  await page.evaluate(() => {
    const { put, delete: remove } = IDBObjectStore.prototype;
    let isFull = true;
    IDBObjectStore.prototype.put = function (...record) {
      const request = put.apply(this, record);
      if (isFull) this.transaction.abort();
      return request;
    };
    IDBObjectStore.prototype.delete = function (key) {
      this.transaction.addEventListener("complete", () => (isFull = false));
      return remove.call(this, key);
    };
  });
  await menu(page, "Duplicate");
  await expect(page.getByRole("alert")).toContainText("Not saved");
  await page.getByRole("button", { name: /^On the porch(?! \(copy)/ }).click();
  await menu(page, "Delete room");
  await expect
    .poll(() => shelf(page, "rooms"))
    .toEqual([[expect.any(String), expect.stringContaining("(copy)")]]);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a bot is named, muted and made to speak, and a lapse of tone is marked", async ({
  page,
  service,
}) => {
  expect(direction(await exchange(page, service, "@sora?", "3: Yes."))).toBe("3 (Sora)");
  await button(page, "Sora").click();
  await button(page, "Mute").click();
  await button(page, "Edit room").click();
  await page.getByText("Tone and talkativeness").nth(1).click();
  await page.getByRole("group", { name: "Bot 2" }).getByLabel("Banmal").check();
  await button(page, "Save").click();
  await button(page, "Joon").click();
  await button(page, "Speak").click();
  const call = await service.next();
  expect(direction(call)).toBe("2 (Joon)");
  call.end("2: 안녕하세요.\n3: Muted.");
  await expectTranscript(page, ["0: @sora?", "3: Yes.", "2: 안녕하세요."]);
  await expect(page.getByText("not banmal")).toBeVisible();
  expect(service.calls).toHaveLength(2);
});

test("each bot can have its own request and model", async ({ page, service }) => {
  await page.route("**/api/v1/models", (route) =>
    route.fulfill({ json: { data: [{ id: "test-model" }, { id: "other" }] } }),
  );
  await page.reload();
  await button(page, "Edit room").click();
  await page.getByText("More options").click();
  await choose(page, "One for each bot");
  await page.getByText("Tone and talkativeness").nth(1).click();
  await page
    .getByRole("group", { name: "Bot 2" })
    .getByRole("combobox")
    .selectOption({ label: "other" });
  await button(page, "Save").click();
  await say(page, "Hi");
  const second = page.waitForRequest((request) => request.postData()?.includes('"model":"other"'));
  (await service.next()).end("1: Me first.");
  expect((await second).postData()).toMatch(/Me first.*Speaking next: 2 \(Joon\)\./);
});

for (const [reason, interrupt] of [
  ["the user types", (page) => page.keyboard.type("W")],
  [
    "the tab is hidden",
    (page) =>
      page.evaluate(() => {
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
      }),
  ],
]) {
  test(`the bots talk among themselves until ${reason}`, async ({ page, service }) => {
    await button(page, "Let them talk").click();
    await page.locator("[data-composer]").focus();
    (await service.next()).end("1: Anyone up?");
    const call = await service.next();
    await expect(page.getByText("3 rounds left")).toBeVisible();
    await interrupt(page);
    await expect(button(page, "Let them talk")).toBeVisible();
    call.end("2: Barely.");
    await expect(button(page, "Regenerate")).toBeVisible();
    expect(service.calls).toHaveLength(2);
  });
}

test("the summary can be read and edited, and the model reads it", async ({ page, service }) => {
  await menu(page, "Summary");
  await page.getByRole("dialog").getByRole("textbox").fill("The cat is Bean.");
  await button(page, "Save").click();
  await expect.poll(() => shelf(page, "summaries")).toHaveLength(1);
  await page.reload();
  expect((await exchange(page, service, "Hi", "1: Hi")).body.messages[0].content).toContain(
    "The cat is Bean.",
  );
});

test("a character card becomes a room", async ({ page }) => {
  await importFile(page, cardPng(CARD));
  await expectTranscript(page, ["1: I am 하늘, User."]);
  await expect(page.getByText("from the card")).toBeVisible();
});

test("an export imports back equal", async ({ page, browser, madang, service }) => {
  await exchange(page, service, "Hi", "1: One\n2: 둘");
  await button(page, "Regenerate").click();
  (await service.next()).end("3: 三");
  await expect(page.getByText("2/2")).toBeVisible();
  await button(page, "Room menu").click();
  expect(await downloaded(page, "Export as Markdown")).toContain("**Sora**\n\n三");
  await button(page, "Room menu").click();
  const room = await downloaded(page, "Export as JSON");
  await importFile(page, cardPng(CARD));
  await expect(rooms(page)).toHaveCount(2);
  const everything = await downloaded(page, "Export everything");

  for (const file of [room, everything]) {
    const elsewhere = await browser.newPage();
    await elsewhere.goto(`${madang.url}#/chat`);
    await importFile(elsewhere, file);
    await elsewhere.locator("[data-speaker]").first().waitFor();
    expect(await downloaded(elsewhere, "Export everything")).toBe(file);
    await elsewhere.close();
  }
  await importFile(page, everything);
  await importFile(page, room);
  await expect(rooms(page)).toHaveCount(3);
});

test("a bad file is refused with its cause, and changes nothing", async ({ page, service }) => {
  await exchange(page, service, "Hi", "1: Hello");
  const before = await downloaded(page, "Export everything");
  for (const [file, cause] of [
    [before.slice(0, -20), "cut off"],
    ["%PDF-1.7", "neither a character card"],
    [cardPng(CARD).subarray(0, 60), "cut off"],
    [before.replace('"user":"Hi"', '"user":7'), "is damaged"],
    [Buffer.concat([cardPng(CARD), Buffer.alloc(32_000_000)]), "over the limit of 32 MB"],
  ]) {
    await importFile(page, file);
    await expect(page.getByRole("alert")).toContainText(cause);
  }
  await page.getByLabel("Import").evaluate((input) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(Array(251).fill(new Blob([new Uint8Array(1e6)])), "huge.json"));
    input.files = transfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });
  await expect(page.getByRole("alert")).toContainText("over the limit of 250 MB");
  expect(await downloaded(page, "Export everything")).toBe(before);
});
