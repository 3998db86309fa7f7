import { expect, test } from "./support.js";
import { EVICTING, load, repeat, report, time } from "./timing.js";

for (const [what, script] of [
  ["A step of the sweep, 60 keys", "@fill 60 ttl=1s jitter=9s\n@begin\n@wait 10s"],
  ["A step of the sweep, 120 keys", "@fill 120 ttl=1s jitter=9s\n@begin\n@wait 10s"],
  ["A step of the sweep, 500 keys", "@fill 500 ttl=1s jitter=60s\n@begin\n@wait 20s"],
  ["A step of eviction, 500 keys", `${EVICTING}@traffic zipf keys=2000 size=1kb count=200`],
  ["A step of the sweep, 100,000 keys", "@fill 100000 ttl=1s jitter=5s\n@wait 1s\n@begin\n@wait 3s"],
  ["A step of the sweep, 1,000,000 keys", "@fill 1000000 at=3s\n@wait 1900ms\n@begin\n@wait 2s"],
]) {
  test(what, async ({ app, page }) => {
    await load(app, script);
    report(
      what,
      await time(
        page,
        repeat(100, () => ({ key: "PageDown" })),
      ),
    );
    report(
      "  and Back",
      await time(
        page,
        repeat(50, () => ({ key: "PageUp" })),
      ),
    );
  });
}

test("a jump in a long history", async ({ app, page }) => {
  await load(app, `${EVICTING}@traffic zipf keys=2000 size=1kb ttl=5s jitter=1m count=20000`);
  const steps = Number(await app.timeline.getAttribute("max"));
  expect(steps).toBeGreaterThan(100_000);
  report(
    `A jump among ${steps} steps, 500 keys`,
    await time(
      page,
      repeat(100, (nth) => ({ index: (nth * 61_803 + 7) % steps })),
    ),
  );
});

test("typing", async ({ app, page }) => {
  await load(app, "@fill 100000 ttl=1h\n@begin");
  report(
    "A typed command, 100,000 keys",
    await time(
      page,
      repeat(30, (nth) => ({ line: `GET key:${nth}` })),
    ),
  );
  report("@wait 300d, 100,000 keys", await time(page, [{ line: "@wait 300d" }]));
});

test("each step size", async ({ app, page }) => {
  await load(app, `${EVICTING}@traffic zipf keys=2000 size=1kb ttl=5s jitter=1m count=20000`);
  for (const [index, size] of ["key", "decision", "round", "command", "tick"].entries()) {
    await page.keyboard.press(`${index + 1}`);
    report(
      `A step by ${size}, 500 keys`,
      await time(
        page,
        repeat(40, () => ({ key: "PageDown" })),
      ),
    );
  }
});

test("an hour of Play", async ({ app, page }) => {
  // Play at 5x takes a step every 360 ms, which is 10,000 in an hour. Here they come with no wait.
  await page.addInitScript(() => {
    const [wait, start] = [setTimeout, WebAssembly.instantiateStreaming];
    globalThis.setTimeout = (work, millis) => wait(work, millis === 360 ? 0 : millis);
    WebAssembly.instantiateStreaming = async (...args) => (globalThis.started = await start(...args));
  });
  await load(app, `${EVICTING}@traffic zipf keys=2000 size=1kb ttl=5s jitter=1m count=20000`);
  await page.keyboard.press("1");
  await page.getByRole("combobox", { name: "Speed" }).selectOption({ label: "5×" });
  const devtools = await page.context().newCDPSession(page);
  for (const steps of [1000, 10_000]) {
    await app.button("Play").click();
    await page.waitForFunction((steps) => Number(document.querySelector(".timeline input").value) >= steps, steps, {
      polling: 200,
    });
    await app.button("Pause").click();
    await devtools.send("HeapProfiler.collectGarbage");
    const [{ usedSize }, { nodes }] = [
      await devtools.send("Runtime.getHeapUsage"),
      await devtools.send("Memory.getDOMCounters"),
    ];
    const engine = await page.evaluate(() => globalThis.started.instance.exports.memory.buffer.byteLength);
    console.log(
      `After ${steps} steps of Play: WebAssembly ${(engine / 1e6).toFixed(1)} MB, script heap ${(usedSize / 1e6).toFixed(1)} MB, ${nodes} nodes`,
    );
  }
  report(
    "  and Back",
    await time(
      page,
      repeat(50, () => ({ key: "PageUp" })),
    ),
  );
});

const CROWDED = "CONFIG SET maxmemory 3500kb maxmemory-policy allkeys-lru\n@fill 215 size=10kb every=1s\n@begin\n";

for (const [what, script, keys] of [
  ["a round of the sweep, 240 keys", "@fill 240 ttl=1s jitter=2s\n@wait 1500ms\n@begin\n@wait 2s", ["3"]],
  ["an eviction from a tank of 200 keys", `${CROWDED}@fill 40 prefix=new size=10kb every=1s`, ["4"]],
]) {
  test(`motion: ${what}`, async ({ app, page }) => {
    await load(app, script);
    if (what.includes("tank")) await page.getByRole("combobox", { name: "Picture" }).selectOption("gate");
    await page.evaluate(() => document.activeElement.blur());
    for (const key of keys) await page.keyboard.press(key);
    const { gaps, marks } = await page.evaluate(async () => {
      const gaps = [];
      for (let step = 0; step < 10; step++) {
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown", bubbles: true }));
        for (let last = await new Promise(requestAnimationFrame); document.querySelector("[data-moving]");) {
          const now = await new Promise(requestAnimationFrame);
          gaps.push(now - last);
          last = now;
        }
      }
      return {
        gaps: gaps.sort((a, b) => a - b),
        marks: document.querySelectorAll(".paint .scene > :not(.glyph)").length,
      };
    });
    const rate = (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap);
    report(`Frames of ${what} (${marks} marks, ${rate.toFixed(1)} a second)`, gaps);
  });
}
