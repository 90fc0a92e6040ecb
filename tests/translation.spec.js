import { readFileSync, readdirSync } from "node:fs";

import { ROUTES, expect, test, visit } from "./support/fixtures.js";

const TEXT = String.raw`"((?:[^"\\]|\\[^])*)"`;
const TRIPLE = new RegExp(String.raw`(?:= |\bpick\()\s*${TEXT},\s*${TEXT},\s*${TEXT}`, "g");
const HANGUL = /\p{Script=Hangul}/u;
const JAPANESE = /[\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Han}]/u;

const folder = new URL("../src/", import.meta.url);
const phrases = readdirSync(folder, { recursive: true })
  .filter((name) => name.endsWith(".rs"))
  .flatMap((name) => [...readFileSync(new URL(name, folder), "utf8").matchAll(TRIPLE)])
  .map((match) => match.slice(1));

function isTranslated([korean, english, japanese]) {
  const hasEnglish = (text) => /[a-z]/.test(text.replaceAll(/\{.*?\}/g, ""));
  const isIn = (script, text) => text !== "" && (script.test(text) || !hasEnglish(text));
  const isMisplaced = HANGUL.test(english + japanese) || JAPANESE.test(english);
  return isIn(HANGUL, korean) && isIn(JAPANESE, japanese) && english !== "" && !isMisplaced;
}

test("every phrase is written in all three languages", () => {
  expect(isTranslated(["Undo", "Undo", "待った"])).toBeFalsy();
  expect(isTranslated(["무르기", "Undo", ""])).toBeFalsy();
  expect(phrases.length).toBeGreaterThan(400);
  expect(phrases.filter((phrase) => !isTranslated(phrase))).toEqual([]);
});

// Words that are not in the catalogue at all would slip past the test above.
for (const locale of ["ko", "ja"]) {
  test.describe(locale, () => {
    test.use({ locale });

    test("no screen has a line of English", async ({ page, madang }) => {
      for (const route of ROUTES.filter((route) => route !== "gallery")) {
        await visit(page, madang, route);
        const labels = await page
          .locator("[aria-label], [title], [placeholder]")
          .evaluateAll((all) => all.flatMap((it) => [it.ariaLabel, it.title, it.placeholder]));
        const lines = [...(await page.locator("body").innerText()).split("\n"), ...labels];
        const english = lines.filter((line) => /^[A-Z][a-z]+[ -~]*$/.test(line ?? ""));
        expect(
          english.filter((line) => !/^(English|Qwen|Smol|Hex)/.test(line)),
          route,
        ).toEqual([]);
      }
    });
  });
}
