import { writeFileSync } from "node:fs";
import gifenc from "gifenc";
import { PNG } from "pngjs";
import { LESSONS, SCENARIOS, expect, test } from "./support.js";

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

/** In milliseconds. */
const FRAME = 80;

test("the README's moving picture", async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.setViewportSize({ width: 1000, height: 620 });
  await page.clock.install();
  await app.visit("");
  await expect(page.locator(".exhibit")).toHaveAttribute("aria-busy", "false");
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000);
  const clip = await page.locator(".exhibit").boundingBox();
  const frames = [];
  const film = async (seconds) => {
    for (let time = 0; time < 1000 * seconds; time += FRAME) {
      await page.clock.runFor(FRAME);
      frames.push(
        PNG.sync.read(await page.screenshot({ clip: { ...clip, x: 0, width: 1000, height: clip.height + 10 } })),
      );
    }
  };
  await film(1.5);
  await app.button("A hot key expires").dispatchEvent("click");
  await film(4);
  await page.getByRole("button", { name: /^Cure it/ }).dispatchEvent("click");
  await film(4.5);

  const { GIFEncoder, applyPalette, quantize } = gifenc;
  const some = frames.filter((_, index) => index % 15 === 0);
  const palette = quantize(new Uint8Array(Buffer.concat(some.map((frame) => frame.data))), 127);
  const gif = GIFEncoder();
  let before;
  for (const { data, width, height } of frames) {
    const pixels = applyPalette(new Uint8Array(data), palette);
    // What has not changed is left transparent, which packs far smaller.
    const changes = pixels.map((pixel, at) => (pixel === before?.[at] ? palette.length : pixel));
    const keeping = { transparent: true, transparentIndex: palette.length, dispose: 1 };
    gif.writeFrame(changes, width, height, {
      palette: before ? undefined : [...palette, [0, 0, 0]],
      delay: FRAME,
      ...keeping,
    });
    before = pixels;
  }
  gif.finish();
  writeFileSync("docs/living.gif", gif.bytes());
});
