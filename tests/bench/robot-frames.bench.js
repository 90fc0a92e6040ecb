// Frames a second while the robot drives, beside those of the same page at rest.
import { button, choose, test } from "../support/fixtures.js";

const SECONDS = 6;

function framesASecond(page) {
  return page.evaluate(async (seconds) => {
    const frame = () => new Promise(requestAnimationFrame);
    let count = 0;
    for (const start = await frame(); (await frame()) - start < seconds * 1000;) count++;
    return count / seconds;
  }, SECONDS);
}

test("the robot's page, at rest and driving", async ({ page, host }) => {
  await page.goto(`${host.url}#/robot`);
  await choose(page, "Reactive");
  const atRest = await framesASecond(page);
  await button(page, "Run").click();
  for (const speed of [1, 4]) {
    const rate = await framesASecond(page);
    console.log(
      `${speed}× speed: ${rate.toFixed(1)} frames a second, ${(rate / atRest).toFixed(2)} of those at rest`,
    );
    await button(page, `${speed}× speed`).click();
  }
});
