// What the tests of the group chat do again and again.
import { readFileSync } from "node:fs";

import { button } from "./fixtures.js";

export const fixture = (name) =>
  readFileSync(new URL(`../../crates/rooms/tests/data/${name}`, import.meta.url));

export const file = (name, content) => ({ name, mimeType: "", buffer: Buffer.from(content) });

/** All the words of a request. */
export const prompt = (call) => call.body.messages.map((message) => message.content).join("\n");

export async function menu(page, item) {
  await button(page, "Room menu").click();
  await button(page, item).click();
}

export async function act(page, text, action) {
  await page.locator("[data-speaker]", { hasText: text }).getByRole("button").click();
  if (action) await page.getByRole("dialog").getByRole("button", { name: action }).click();
}

export async function withBot(page, name, action) {
  await button(page, name).click();
  await page
    .getByRole("group", { name: name.split(" ")[0] })
    .getByText(action)
    .click();
}

/** A PNG of coloured patches, which differs with the seed and compresses about as a drawing does. */
export async function drawing(page, seed, width = 400, height = 600) {
  const address = await page.evaluate(
    ([seed, width, height]) => {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      const pen = canvas.getContext("2d");
      let state = seed + 1;
      const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
      for (let patch = 0; patch < 600; patch++) {
        pen.fillStyle = `hsl(${random() * 360} 60% 60% / 0.7)`;
        pen.beginPath();
        pen.arc(random() * width, random() * height, 4 + random() * 50, 0, 7);
        pen.fill();
      }
      return canvas.toDataURL();
    },
    [seed, width, height],
  );
  return Buffer.from(address.split(",")[1], "base64");
}

/** The picture with a card in it. Browsers ignore a text chunk's checksum, so it has none. */
export function withCard(picture, card) {
  const text = Buffer.from(`tEXtccv3\0${Buffer.from(JSON.stringify(card)).toString("base64")}`);
  const length = Buffer.alloc(4);
  length.writeUInt32BE(text.length - 4);
  const end = picture.length - 12;
  return Buffer.concat([
    picture.subarray(0, end),
    length,
    text,
    Buffer.alloc(4),
    picture.subarray(end),
  ]);
}

/** A chat as SillyTavern saves it, from [name, text] pairs. Kim is the user. */
export const chatLog = (messages) =>
  messages.map(([name, mes]) => JSON.stringify({ name, is_user: name === "Kim", mes })).join("\n");
