import { LESSONS, SCENARIOS, test } from "./support.js";

/** The step at which each scenario makes its point. */
const STEPS = {
  empty: 0,
  lazy: 5,
  "lfu-counter": 2,
  "lru-clock": 1,
  "lru-pool": 8,
  "lfu-visitors": 8,
  oom: 4,
  "oom-volatile": 8,
  "out-of-time": 6,
  "stale-score": 9,
  "restart-rdb": 6,
  "restart-aof": 10,
  "big-key": 1,
  fork: 4,
  notifications: 7,
};

for (const scenario of SCENARIOS) {
  for (const [lang, colorScheme] of [
    ["en", "light"],
    ["zh", "dark"],
  ]) {
    test(`${scenario} in ${lang}`, async ({ app, page }) => {
      await page.emulateMedia({ colorScheme });
      await app.open(scenario, lang);
      await app.step(STEPS[scenario] ?? 3);
      await page.screenshot({ path: `test-results/screenshots/${scenario}-${lang}.png` });
    });
  }
}

for (const lesson of LESSONS) {
  for (const [name, query, width, height] of [
    ["desk", "", 1280, 720],
    ["hall", "&present=1", 1920, 1080],
    ["phone", "", 375, 740],
  ]) {
    test(`${lesson} on a ${name}`, async ({ app, page }) => {
      await page.setViewportSize({ width, height });
      await app.visit(`#/learn/${lesson}?page=3${query}`, name === "phone" ? "zh" : "en");
      await page.locator(".telling h2").waitFor();
      await page.screenshot({ path: `test-results/screenshots/lesson-${lesson}-${name}.png`, fullPage: true });
    });
  }
}
