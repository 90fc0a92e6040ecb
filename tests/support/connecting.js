import { button, choose } from "./fixtures.js";
import { KEY } from "./servers.js";

export const ANY_ORIGIN = {
  "access-control-allow-origin": "*",
  "access-control-allow-headers": "*",
};

/** Answers an intercepted request as a service that has this one model. */
export function answerAsService(route, model) {
  const isChat = route.request().method() === "POST";
  const json = isChat
    ? { choices: [{ message: { content: "1: Hi." } }] }
    : { data: [{ id: model }] };
  return route.fulfill({ headers: ANY_ORIGIN, json });
}

export async function connect(page, address, { key = KEY, model = "" } = {}) {
  await choose(page, "My own key");
  await page.getByLabel("Service").selectOption({ label: "Another address" });
  await page.getByLabel("Base URL").fill(address);
  await page.getByLabel("API key").fill(key);
  await page.getByLabel("Model", { exact: true }).fill(model);
  await button(page, "Connect").click();
}
