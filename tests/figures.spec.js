import { LESSONS, expect, pack, test, unreadable } from "./support.js";

const FIGURES =
  "ttl lazy sweep budget gate policies lru list pool bits age threads feed replica restart fork cluster app live " +
  "record fields buffers slabs";

/** Each different picture that is painted from an action until the figure is still again. */
async function film(page, act) {
  await expect(page.locator("[data-moving]")).toHaveCount(0);
  await page.locator(".paint").evaluate((paint) => {
    window.painted = [paint.innerHTML];
    window.watcher?.disconnect();
    window.watcher = new MutationObserver(() => window.painted.push(paint.innerHTML));
    window.watcher.observe(paint, { childList: true, subtree: true });
  });
  await act();
  await page.waitForFunction(() => window.painted.length > 1 && !document.querySelector("[data-moving]"));
  return page.evaluate(() => window.painted);
}

test.describe("in motion", () => {
  test.use({ reducedMotion: "no-preference" });

  test("a step plays as beats with its verdict last, and Back plays them in reverse", async ({ app, page }) => {
    await app.open();
    await page.keyboard.press("3");
    const forwards = await film(page, () => app.step());
    const firstWith = (pictures, words) => pictures.findIndex((picture) => picture.includes(words));
    const order = ["sampling", "had expired", "%: repeat"].map((words) => firstWith(forwards, words));
    expect(order[0] > 0 && order[0] < order[1] && order[1] < order[2], `${order}`).toBe(true);

    const back = await film(page, () => page.keyboard.press("PageUp"));
    expect(firstWith(back, "sampling")).toBeGreaterThan(back.findLastIndex((its) => its.includes("%: repeat")));
    expect(back.at(-1)).toBe(forwards[0]);
  });

  test("the caption changes at once, and the next press finishes the motion", async ({ app, page }) => {
    await app.open("oom");
    await page.getByRole("combobox", { name: "Speed" }).selectOption("½×");
    await page.keyboard.press("End");
    await expect(app.caption).toContainText("answers OK");
    await expect(page.locator("[data-moving]")).toHaveCount(1);
    await page.keyboard.press("PageDown");
    expect(await page.locator(".paint[data-moving]").count()).toBe(0);
    await expect(page.locator(".paint")).toContainText("→ OK");
  });

  test("a fill plays as a time-lapse", async ({ app, page }) => {
    await app.visit("#/learn/flash?page=2");
    await app.figure.waitFor();
    const pictures = await film(page, () => app.button("Step").click());
    expect(new Set(pictures.join("").match(/in use: [\d,]+/g)).size).toBeGreaterThan(4);
  });

  test("nothing runs while the figure is out of sight", async ({ app, page }) => {
    await page.setViewportSize({ width: 375, height: 400 });
    await app.open();
    await app.button("Play").click();
    await page.getByText("More settings").scrollIntoViewIfNeeded();
    await expect(page.locator("[data-moving]")).toHaveCount(0);
    const caption = await app.caption.textContent();
    await page.waitForTimeout(2200);
    await expect(app.caption).toHaveText(caption);
    await app.figure.scrollIntoViewIfNeeded();
    await expect(app.caption).not.toHaveText(caption);
  });
});

test("the keyboard reaches every key of a figure", async ({ app, page }) => {
  await app.visit("#/learn/ttl");
  await expect(app.figure.getByRole("option")).toHaveCount(6);
  await app.figure.getByRole("listbox").focus();
  for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
  await expect(app.region("A key's story").getByRole("heading")).toHaveText("cart:bo");
  await expect(app.key("cart:bo")).toHaveAttribute("aria-selected", "true");
});

for (const [width, height, lang] of [
  [340, 350, "en"],
  [340, 420, "zh"],
  [600, 350, "zh"],
  [900, 420, "en"],
]) {
  test(`each figure alone is complete in a frame of ${width} by ${height}`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    const unfit = [];
    for (const name of FIGURES.split(" ")) {
      await app.visit(`#/figure/${name}`, lang);
      await expect(page).toHaveURL(new RegExp(`${lang}/figure/${name}/$`));
      for (let press = 0; press < 3; press++) {
        await expect(page.locator(".exhibit")).toHaveAttribute("aria-busy", "false");
        await page.locator("fieldset button").first().click();
        await page.evaluate(() => new Promise(requestAnimationFrame));
        unfit.push(...(await app.overflows()), ...(await unreadable(page, 12)));
      }
      expect(await page.evaluate(() => document.documentElement.scrollHeight), name).toBe(height);
    }
    expect(unfit).toEqual([]);
  });
}

test("Share offers the figure alone, in a frame that takes the width it is given", async ({ app, page }) => {
  await app.open("oom");
  await app.share();
  const snippet = await page.getByRole("textbox", { name: /^This figure alone/ }).inputValue();
  await page.setContent(`<div style="width:360px">${snippet}</div>`);
  expect((await page.locator("iframe").boundingBox()).width).toBe(360);
  const frame = page.frameLocator("iframe");
  await frame.getByRole("button", { name: "Write" }).click({ clickCount: 4 });
  await expect(frame.getByRole("status", { name: "Caption" })).toContainText("refused with OOM");
});

for (const [width, height, mode, least] of [
  [1024, 768, "&present=1", 16],
  [1100, 700, "&embed=1", 16],
  [375, 667, "", 12],
]) {
  test(`a comparison shows both runs and Step at ${width} by ${height}`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    const script = "CONFIG SET maxmemory 2mb\n@fill 14 size=70kb\n@begin\nSET k v";
    const compare = { name: "maxmemory-policy", value: "allkeys-lru", from: [0, 0] };
    await app.visit(`#/sandbox?s=${pack({ script, compare })}${mode}`);
    await expect(app.figure).toHaveCount(2);
    await page.keyboard.press("PageDown");
    const step = await app.button("Step").boundingBox();
    for (const figure of await app.figure.all()) {
      const place = await figure.boundingBox();
      expect(place.y >= 0 && place.y + place.height <= step.y).toBe(true);
    }
    await expect(app.button("Step")).toBeInViewport({ ratio: 1 });
    expect([...(await app.overflows()), ...(await unreadable(page, least))]).toEqual([]);
  });
}

test("on a phone the header is one row, and the figure and the prompt stay in view", async ({ app, page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await app.visit("#/learn/wall?page=7");
  expect((await page.getByRole("banner").boundingBox()).height).toBeLessThan(50);
  await expect(app.command).toBeInViewport({ ratio: 1 });
  await app.caption.scrollIntoViewIfNeeded();
  await expect(app.figure).toBeInViewport({ ratio: 0.99 });
  await app.visit("#/learn/interview-13");
  await expect(page.locator(".covered input")).toBeInViewport({ ratio: 1 });
  await app.button("Menu").click();
  await page.getByRole("link", { name: "Learn" }).click();
  await expect(page.getByRole("heading", { name: "The course" })).toBeVisible();
});

test("every lesson and every myth has a thumbnail", async ({ app, page }) => {
  for (const [path, count] of [
    ["learn", LESSONS.length],
    ["myths", 20],
  ]) {
    await app.visit(`#/${path}`);
    await expect(page.locator(".thumbnail > svg:has(> rect)")).toHaveCount(count);
  }
});

test("a link that names a part of the stage opens the figure for it", async ({ app }) => {
  const script = "CONFIG SET maxmemory-policy allkeys-lru\nSET k v EX 9\n@begin";
  for (const [stage, name] of [
    [{ enlarged: 0, inside: false, other_reading: false }, "Keys by bucket"],
    [{ enlarged: 1, inside: false, other_reading: false }, "The sweep"],
    [{ enlarged: null, inside: false, other_reading: true }, "The bits, read the other way"],
  ]) {
    await app.visit(`#/sandbox?s=${pack({ script, view: { stage } })}`);
    await expect(app.figure).toHaveAccessibleName(name);
  }
});
