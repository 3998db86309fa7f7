import { expect, test } from "./support.js";

/** Times each action, from its event until the browser has painted the frame that shows the result. */
function time(page, actions) {
  return page.evaluate(async (actions) => {
    const slider = document.querySelector(".timeline input");
    const nextFrame = () => new Promise(requestAnimationFrame);
    const nextTask = () => new Promise((resolve) => scheduler.postTask(resolve, { priority: "user-blocking" }));
    const times = [];
    for (const { key, index, line } of actions) {
      await new Promise((resolve) => setTimeout(resolve, 30));
      // Starting inside a frame's callback leaves out the wait for the display, which is no work of the page's.
      await nextFrame();
      const start = performance.now();
      if (key) {
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      } else if (line) {
        const input = Object.assign(document.querySelector("#command"), { value: line });
        input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
      } else {
        Object.assign(slider, { value: index }).dispatchEvent(new InputEvent("input", { bubbles: true }));
      }
      await nextTask();
      while (document.querySelector("main[aria-busy=true]")) {
        await nextFrame();
        await nextTask();
      }
      times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b);
  }, actions);
}

function report(what, times) {
  const at = (share) => times[Math.floor((times.length - 1) * share)].toFixed(1);
  console.log(`${what}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms (${times.length} runs)`);
}

const repeat = (count, action) => Array.from({ length: count }, (_, index) => action(index));

async function load(app, script) {
  await app.open();
  await app.load(script);
  await app.page.keyboard.press("End");
  await expect(app.button("Step")).toHaveAttribute("aria-disabled", "true", { timeout: 120_000 });
  await app.button("Restart").click();
  await expect(app.page.locator("main[aria-busy=true]")).toBeHidden({ timeout: 120_000 });
}

const EVICTING = "CONFIG SET maxmemory 1552kb\nCONFIG SET maxmemory-policy allkeys-lru\n@fill 500 size=1kb ttl=1h every=100ms\n@begin\n";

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
    report(what, await time(page, repeat(100, () => ({ key: "PageDown" }))));
    report("  and Back", await time(page, repeat(50, () => ({ key: "PageUp" }))));
  });
}

test("a jump in a long history", async ({ app, page }) => {
  await load(app, `${EVICTING}@traffic zipf keys=2000 size=1kb ttl=5s jitter=1m count=20000`);
  const steps = Number(await app.timeline.getAttribute("max"));
  expect(steps).toBeGreaterThan(100_000);
  report(`A jump among ${steps} steps, 500 keys`, await time(page, repeat(100, (nth) => ({ index: (nth * 61_803 + 7) % steps }))));
});

test("typing", async ({ app, page }) => {
  await load(app, "@fill 100000 ttl=1h\n@begin");
  report("A typed command, 100,000 keys", await time(page, repeat(30, (nth) => ({ line: `GET key:${nth}` }))));
  report("@wait 300d, 100,000 keys", await time(page, [{ line: "@wait 300d" }]));
});
