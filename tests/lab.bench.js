import { expect, test } from "./support.js";

/** For each notch of a slider: the time to the first new picture, to the last run, and the page's longest task. */
async function turn(page, slider, notches) {
  await expect(page.locator(".results[data-done=true]")).toBeVisible({ timeout: 300_000 });
  const turns = await page.getByRole("slider", { name: slider, exact: true }).evaluate(async (input, notches) => {
    const until = async (selector) => {
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(selector));
      return performance.now();
    };
    const turns = [];
    for (const value of notches) {
      let held = 0;
      const watcher = new PerformanceObserver(
        (tasks) => (held = Math.max(held, ...tasks.getEntries().map((task) => task.duration))),
      );
      watcher.observe({ type: "longtask" });
      const start = performance.now();
      Object.assign(input, { value }).dispatchEvent(new InputEvent("input", { bubbles: true }));
      const [drawn, done] = [await until(".results:not(.outdated)"), await until(".results[data-done=true]")];
      watcher.disconnect();
      turns.push(
        `drawn in ${Math.round(drawn - start)} ms, done in ${Math.round(done - start)} ms, ${held ? `page held ${held} ms` : "no task over 50 ms"}`,
      );
    }
    return turns;
  }, notches);
  turns.forEach((line) => console.log(`${test.info().title}: ${line}`));
}

for (const [what, route, slider, notches] of [
  ["The race, by its room", "race", "Room, in keys", [1, 3, 5]],
  ["The race, by its rate", "race", "Requests a second", [1, 3]],
  ["Mass expiry of 1,000,000 keys, both runs", "mass", "New writes a second", [2, 3]],
  ["The LRU picture", "picture", "Requests a second", [3, 4]],
  ["1,000,000 logins, six runs", "logins", "Logins a day", [2]],
]) {
  test(what, async ({ app, page }) => {
    await app.visit(`#/lab/${route}`);
    await turn(page, slider, notches);
  });
}
