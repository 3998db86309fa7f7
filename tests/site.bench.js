import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { expect, test } from "./support.js";
import { report } from "./timing.js";

/** Chrome's own "Slow 4G". */
const SLOW_4G = { offline: false, latency: 562.5, downloadThroughput: 180_000, uploadThroughput: 84_375 };
const KINDS = {
  html: "text/html",
  css: "text/css",
  js: "text/javascript",
  wasm: "application/wasm",
  txt: "text/plain",
};

/** As a static host would serve it, gzipped. */
function serve() {
  const packed = {};
  const server = createServer((request, response) => {
    const path = request.url.split("?")[0].replace(/\/$/, "/index.html");
    response.writeHead(200, { "content-type": KINDS[path.split(".").at(-1)], "content-encoding": "gzip" });
    response.end((packed[path] ??= gzipSync(readFileSync(`dist${path}`))));
  });
  return new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(server)));
}

for (const [path, ready] of [
  ["", ".exhibit[aria-busy=false]"],
  ["?lang=zh", ".exhibit[aria-busy=false]"],
  ["zh/", ".exhibit fieldset:enabled"],
  ["zh/interview/how-does-redis-delete-expired-keys/", ".exhibit[aria-busy=false]"],
  ["zh/myths/", "main"],
  ["en/learn/policies/", "main"],
  ["#/sandbox", ".caption[role=status]:not(.exhibit *)"],
  ["#/learn/sweep", ".telling h2"],
]) {
  test(`"${path}" on a slow phone`, async ({ page }) => {
    const server = await serve();
    await page.setViewportSize({ width: 375, height: 667 });
    const tools = await page.context().newCDPSession(page);
    await tools.send("Network.enable");
    await tools.send("Network.emulateNetworkConditions", SLOW_4G);
    await tools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
    await page.goto(`http://127.0.0.1:${server.address().port}/${path}`);
    await page.locator(ready).first().waitFor();
    const { text, alive, shift } = await page.evaluate(async () => {
      const alive = performance.now();
      await new Promise((resolve) => setTimeout(resolve, 1000));
      const shifts = new PerformanceObserver(() => {});
      shifts.observe({ type: "layout-shift", buffered: true });
      const shift = shifts.takeRecords().reduce((sum, { value }) => sum + value, 0);
      return { text: performance.getEntriesByName("first-contentful-paint")[0].startTime, alive, shift };
    });
    console.log(`"${path}": text at ${text.toFixed(0)} ms, ready at ${alive.toFixed(0)} ms, shift ${shift.toFixed(4)}`);
    server.close().closeAllConnections();
  });
}

for (const [what, width, height, rate] of [
  ["a laptop", 1280, 720, 1],
  ["a phone with a 4x slower CPU", 375, 667, 4],
]) {
  test(`the living picture on ${what}`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    await app.visit("");
    await expect(page.locator(".exhibit")).toHaveAttribute("aria-busy", "false");
    await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate });
    for (const incident of [undefined, "Flash sale"]) {
      if (incident) await app.button(incident).click();
      const gaps = await page.evaluate(async () => {
        const times = [];
        while (times.length < 300) times.push(await new Promise(requestAnimationFrame));
        return times.slice(1).map((time, index) => time - times[index]);
      });
      const frames = (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap);
      report(
        `Frames on ${what}, ${incident ?? "calm"} (${frames.toFixed(1)} a second)`,
        gaps.sort((a, b) => a - b),
      );
    }
  });
}

test("an hour of the living picture", async ({ app, page }) => {
  await app.visit("");
  const { sizes, link } = await page.evaluate(async () => {
    const glue = await import((0, eval)("assetAddress")("embed.js"));
    const { memory } = await glue.default({ module_or_path: (0, eval)("assetAddress")("embed_bg.wasm") });
    const player = new glue.Words("en", "").player("live", false);
    const sizes = [];
    for (let second = 1; second <= 3600; second++) {
      if (second % 30 === 0) player.act("cause", ["sale", "night", "hot-key"][(second / 30) % 3]);
      player.advance(1000);
      if ([300, 3600].includes(second)) sizes.push((memory.buffer.byteLength / 1e6).toFixed(1));
    }
    return { sizes, link: player.link() };
  });
  const start = Date.now();
  await page.goto(`./?lang=en#/sandbox?s=${link}`);
  await expect(page.locator(".stage .caption")).toContainText("victim", { timeout: 60_000 });
  console.log(
    `After 5 and 60 minutes it holds ${sizes.join(" and ")} MB; its eviction opens in ${Date.now() - start} ms`,
  );
});
