import { dice, expect } from "./support.js";

export const KEYFALL = "target/release/keyfall";

export const EVICTING =
  "CONFIG SET maxmemory 1552kb\nCONFIG SET maxmemory-policy allkeys-lru\n@fill 500 size=1kb ttl=1h every=100ms\n@begin\n";

/** Times each action, from its event until the browser has painted the frame that shows the result. */
export function time(page, actions) {
  return page.evaluate(async (actions) => {
    const slider = document.querySelector(".timeline input");
    const nextFrame = () => new Promise(requestAnimationFrame);
    const nextTask = () => new Promise((resolve) => scheduler.postTask(resolve, { priority: "user-blocking" }));
    const times = [];
    for (const { key, index, line, address, click } of actions) {
      await new Promise((resolve) => setTimeout(resolve, 30));
      // Starting inside a frame's callback leaves out the wait for the display, which is no work of the page's.
      await nextFrame();
      const start = performance.now();
      if (key) {
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      } else if (line) {
        const input = Object.assign(document.querySelector("#command"), { value: line });
        input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
      } else if (address) {
        location.hash = address;
        await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
      } else if (click) {
        [...document.querySelectorAll("button")].find((button) => button.textContent === click).click();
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

export function report(what, times) {
  const at = (share) => times[Math.floor((times.length - 1) * share)].toFixed(1);
  console.log(
    `${what}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms (${times.length} runs)`,
  );
}

export const repeat = (count, action) => Array.from({ length: count }, (_, index) => action(index));

export async function load(app, script) {
  await app.open();
  await app.load(script);
  await app.page.keyboard.press("End");
  await expect(app.button("Step")).toHaveAttribute("aria-disabled", "true", { timeout: 120_000 });
  await app.button("Restart").click();
  await expect(app.page.locator("main[aria-busy=true]")).toBeHidden({ timeout: 120_000 });
}

/** Seeded Zipf draws. Ranks are scattered, so that the hot keys are not neighbours. */
export function zipf(keys, skew, count) {
  const random = dice(1);
  let total = 0;
  const below = Float64Array.from({ length: keys }, (_, rank) => (total += (rank + 1) ** -skew));
  return Array.from({ length: count }, () => {
    const roll = random() * total;
    let [low, high] = [0, keys - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      [low, high] = below[middle] < roll ? [middle + 1, high] : [low, middle];
    }
    return (low * 7919) % keys;
  });
}

export function timed(work) {
  const start = performance.now();
  const result = work();
  return { seconds: (performance.now() - start) / 1000, result };
}

export const best = (work) => Array.from({ length: 3 }, work).sort((a, b) => a.seconds - b.seconds)[0];
