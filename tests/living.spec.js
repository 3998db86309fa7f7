// The living picture, on the home page.
import { expect, test, unreadable } from "./support.js";

const picture = (page) => page.locator(".room").innerHTML();

async function isStill(page) {
  const before = await picture(page);
  await page.waitForTimeout(400);
  return before === (await picture(page));
}

async function open(app) {
  await app.visit("");
  await expect(app.page.locator(".exhibit")).toHaveAttribute("aria-busy", "false");
}

test("under reduced motion it starts paused, and plays when asked", async ({ app, page }) => {
  await open(app);
  expect(await isStill(page)).toBe(true);
  await app.button("Play").click();
  await expect.poll(() => isStill(page)).toBe(false);
});

test.describe("in motion", () => {
  test.use({ reducedMotion: "no-preference" });

  for (const [incident, harm, cured, width] of [
    ["Flash sale", "pushed the best sellers out", "evict each other", 1280],
    ["3 a.m.", "expired at once", "one by one", 375],
    ["A hot key expires", "everyone asked for it", "one reader asks", 375],
  ]) {
    test(`${incident} shows its harm, and then its cure works`, async ({ app, page }) => {
      await page.setViewportSize({ width, height: 667 });
      await open(app);
      await app.button(incident).click();
      await expect(app.caption).toContainText(harm);
      await expect(page.locator(".room")).toContainText("in the queue");
      expect([...(await app.overflows()), ...(await unreadable(page, 12))]).toEqual([]);
      await page.getByRole("button", { name: /^Cure it/ }).click();
      await expect(app.caption).toContainText(cured, { timeout: 40_000 });
      expect(await app.overflows()).toEqual([]);
    });
  }

  test("pause, scrub back and click a falling key, and the Sandbox is at that eviction", async ({ app, page }) => {
    await open(app);
    await app.button("Flash sale").click();
    await expect(page.getByRole("button", { name: /^Cure it/ })).toBeVisible();
    await app.button("Pause").click();
    const victim = page.locator(".room rect.is-victim").last();
    const slider = page.getByRole("slider", { name: "Go back in time" });
    for (let back = 200; back === 200 || !(await victim.isVisible()); back += 200) {
      await slider.fill(`${-back}`);
      await expect.poll(() => isStill(page)).toBe(true);
    }
    await victim.click({ force: true });
    await expect(app.caption).toContainText("is the victim");
    await expect(app.caption).toContainText(await app.region("A key's story").getByRole("heading").textContent());
    await app.step();
    await expect(app.caption).toContainText("is evicted");
  });

  test("nothing runs while it is out of sight", async ({ app, page }) => {
    await page.setViewportSize({ width: 375, height: 667 });
    await open(app);
    await page.locator("footer").scrollIntoViewIfNeeded();
    await expect.poll(() => isStill(page)).toBe(true);
    await page.locator(".room").scrollIntoViewIfNeeded();
    await expect.poll(() => isStill(page)).toBe(false);
  });
});
