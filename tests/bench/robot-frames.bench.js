// Frames a second while the robot drives, beside those of the same page at rest.
import { button, choose, test, visit } from "../support/fixtures.js";

const SECONDS = 5;

function framesASecond(page) {
  return page.evaluate(async (seconds) => {
    const frame = () => new Promise(requestAnimationFrame);
    let count = 0;
    for (const start = await frame(); (await frame()) - start < seconds * 1000;) count++;
    return count / seconds;
  }, SECONDS);
}

for (const driver of ["Reactive", "Model"]) {
  test(`the robot's page, at rest and under a ${driver} driver`, async ({
    page,
    madang,
    service,
  }) => {
    service.always((call) => call.end('{"x": 50, "z": 0}'));
    await visit(page, madang, "robot");
    await choose(page, driver);
    const atRest = await framesASecond(page);
    await button(page, "Run").click();
    for (const speed of [1, 4, 16]) {
      const rate = await framesASecond(page);
      const share = `${(rate / atRest).toFixed(2)} of those at rest`;
      console.log(`${driver} at ${speed}×: ${rate.toFixed(1)} frames a second, ${share}`);
      await button(page, `${speed}× speed`).click();
    }
  });
}
