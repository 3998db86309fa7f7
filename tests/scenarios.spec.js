import { readFileSync } from "node:fs";
import { SCENARIOS, expect, nativeCaptions, test, unreadable } from "./support.js";

const MIXED = `@seed 9
CONFIG SET maxmemory 1mb
CONFIG SET maxmemory-policy volatile-lfu
@traffic shift keys=900 period=2s ttl=3s jitter=2s size=200 share=3 + uniform prefix=u ttl=1m rate=2000 for=5s
@version 5.0
@wait 1s
@begin
@traffic zipf keys=5000 skew=0.8 size=2kb ttl=1s rate=20 count=8
RANDOMKEY
`;

async function walk(app, captions) {
  for (const [index, caption] of captions.entries()) {
    await app.step(index === 0 ? 0 : 1);
    await expect(app.page.locator(".caption")).toHaveText(caption);
    expect([...(await app.overflows()), ...(await unreadable(app.page, 16))]).toEqual([]);
  }
}

for (const scenario of SCENARIOS) {
  for (const lang of ["en", "zh"]) {
    test(`${scenario} in ${lang} has the native engine's steps, fits the screen, and steps back`, async ({
      app,
      page,
    }) => {
      const captions = nativeCaptions(readFileSync(`crates/sim/scenarios/${scenario}.redis`, "utf8"), lang).slice(
        0,
        lang === "en" ? 40 : 14,
      );
      await app.open(scenario, lang);
      const layout = () =>
        page.locator(".stage > *").evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().top));
      const first = await layout();
      await walk(app, captions);
      expect(await layout()).toEqual(first);
      // A message that is missing from a catalogue shows as its id.
      expect(await page.locator("main").innerText()).not.toMatch(
        /\b(scenario|legend|myth|figure|outline|picture|grain)-[a-z]/,
      );
      expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(720);

      for (const caption of captions.slice(-6, -1).reverse()) {
        await page.keyboard.press("PageUp");
        await expect(app.caption).toHaveText(caption);
      }
    });
  }
}

test("random traffic takes the same steps natively and in the browser", async ({ app }) => {
  const captions = nativeCaptions(MIXED);
  await app.open();
  await app.load(MIXED);
  await walk(app, captions.slice(0, 60));
});
