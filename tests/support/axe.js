import AxeBuilder from "@axe-core/playwright";

import { expect } from "./fixtures.js";

/** Fails with each rule of axe that the page breaks, and the first element to break it. */
export async function expectAccessible(page, where = page.url()) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const found = violations.map(({ id, nodes }) => `${id} at ${nodes[0].html}`);
  expect(found, where).toEqual([]);
}
