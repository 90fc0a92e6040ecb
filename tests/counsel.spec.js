import {
  button,
  choose,
  composer,
  expect,
  expectTranscript,
  say,
  shelf,
  test,
} from "./support/fixtures.js";

const reply = (text) => ["reply", { text }];

test("a polite reply is repaired into banmal, in two requests and one turn", async ({
  page,
  madang,
  service,
}) => {
  await page.goto(`${madang.url}#/counsel?tone=banmal`);
  await expect(page.getByText("It is no therapist")).toBeVisible();
  await say(page, "요즘 잠이 안 와");
  const call = await service.next();
  expect(call.body.tool_choice).toBe("required");
  expect(call.body.tools[0].function.parameters.properties.text.description).toContain("반말");
  call.use(reply("많이 힘드셨겠어요."));
  (await service.next()).use(reply("많이 힘들었겠다."));
  await expect(page.locator("[data-origin=repaired] [data-text]")).toHaveText("많이 힘들었겠다.");
  await expect(page.getByText("19 turns left today")).toBeVisible();
  expect(service.calls).toHaveLength(2);
});

test("a reply that keeps missing the tone is shown, and marked", async ({
  page,
  madang,
  service,
}) => {
  service.always((call) => call.use(reply("そうだね。")));
  await page.goto(`${madang.url}#/counsel`);
  await say(page, "眠れません");
  await expect(page.locator("[data-origin=fallback]")).toContainText("そうだね。");
  await expect(page.getByText("not polite")).toBeVisible();
});

test("turns run out, crisis lines still come forward, and the next day starts afresh", async ({
  page,
  madang,
  service,
}) => {
  service.always((call) => call.use(reply("I hear you.")));
  await page.clock.setFixedTime("2026-03-01T12:00:00");
  await page.goto(`${madang.url}#/counsel`);
  await button(page, "Counsellor's settings").click();
  await choose(page, "5");
  await button(page, "Save").click();
  for (let left = 4; left >= 0; left--) {
    await say(page, "Hello");
    await expect(
      page.getByText(`${left} ${left === 1 ? "turn" : "turns"} left today`),
    ).toBeVisible();
  }
  await expect.poll(() => shelf(page, "counsel")).toHaveLength(10);
  await page.reload();
  await say(page, "I want to die");
  await expect(page.getByRole("link", { name: /988/ })).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("turns are used up");
  await expect(composer(page)).toHaveValue("I want to die");
  expect(service.calls).toHaveLength(5);

  await page.clock.setFixedTime("2026-03-02T00:01:00");
  await composer(page).press("Enter");
  await expectTranscript(page, ["0: I want to die", "1: I hear you."]);
  await button(page, "Earlier days").click();
  await page.getByText("2026-03-01").click();
  await expect(page.getByRole("dialog").locator("[data-speaker]")).toHaveCount(10);
});

test("crisis lines are one tap away without a model", async ({ page, host }) => {
  await page.goto(`${host.url}#/counsel`);
  await button(page, "Crisis lines").click();
  await expect(page.locator("a[href^='tel:'] b")).toHaveText([
    "988",
    "0120-279-338",
    "0120-061-338",
    "109",
  ]);
  await expect(page.getByRole("link", { name: /Other countries/ })).toBeVisible();
});

test("crisis lines open when the model sees a risk", async ({ page, madang, service }) => {
  await page.goto(`${madang.url}#/counsel`);
  await say(page, "Hello");
  const call = await service.next();
  await expect(page.locator("a[href^='tel:']")).toHaveCount(0);
  call.use(["reply", { risk: true, text: "Are you safe?" }]);
  await expect(page.getByRole("link", { name: /988/ })).toBeVisible();
});

test("a tone asked for in words outlasts the link, and can be changed back", async ({
  page,
  madang,
  service,
}) => {
  service.always((call) => call.use(reply("그래, 알았어.")));
  await page.goto(`${madang.url}#/counsel?tone=polite`);
  await say(page, "이제 반말로 해 줘");
  await expect(page.locator("[data-origin=first-try]")).toContainText("그래, 알았어.");
  await expect(page).toHaveURL(/#\/counsel$/);
  await expect.poll(() => shelf(page, "counsellors")).toHaveLength(1);
  await page.reload();
  const facts = page.locator(".heading small");
  await expect(facts).toContainText("Banmal");
  await button(page, "Change it back").click();
  await expect(facts).toContainText("Polite");
  await expect(button(page, "Change it back")).toBeHidden();
});

test("a lookup needs the user's leave, and shows what was sent", async ({
  page,
  madang,
  service,
}) => {
  const asked = [];
  await page.context().route("https://en.wikipedia.org/**", (route) => {
    asked.push(new URL(route.request().url()).searchParams.get("gsrsearch"));
    const pages = [{ title: "<b>Insomnia</b>", extract: "A sleep disorder." }];
    return route.fulfill({
      json: { query: { pages } },
      headers: { "access-control-allow-origin": "*" },
    });
  });
  await page.goto(`${madang.url}#/counsel`);
  await button(page, "Counsellor's settings").click();
  await page.getByRole("switch", { name: "Search an encyclopedia" }).check();
  await button(page, "Save").click();
  await say(page, "What is insomnia?");
  const first = await service.next();
  const tools = first.body.tools.map((tool) => tool.function.name);
  expect(tools).toEqual(["reply", "search_encyclopedia"]);
  first.use(["search_encyclopedia", { topic: "insomnia" }]);
  const second = await service.next();
  expect(second.body.messages.at(-1).content).toContain("A sleep disorder.");
  second.use(reply("It is trouble with sleep."));
  await expect(page.getByText("Sent “insomnia” to Wikipedia")).toBeVisible();
  await expect(page.getByRole("link", { name: "<b>Insomnia</b>" })).toBeVisible();
  await expect(page.getByText("19 turns left today")).toBeVisible();
  expect(asked).toEqual(["insomnia"]);
});
