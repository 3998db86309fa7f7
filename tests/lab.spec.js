import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "./support.js";

const TRACE = Array.from(
  { length: 20_000 },
  (_, nth) => `secret-key:${Math.floor(((nth * 7919) % 1009) ** 3 / 5e5)}`,
).join("\r\n");
const CONF = "requirepass hunter2\nmaxmemory 1mb\nmaxmemory-samples 10\n";

const done = (page) => expect(page.locator(".results[data-done=true]:not(.outdated)")).toBeVisible({ timeout: 60_000 });
const give = (page, name, content) =>
  page.locator(".files input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return readFileSync(await download.path(), "utf8");
}

for (const [route, lang] of [
  ["mass?keys=100000", "en"],
  ["logins", "zh"],
  ["race", "zh"],
  ["picture", "en"],
]) {
  test(`${route} opens already run, with a finding under each chart, and fits a phone`, async ({ app, page }) => {
    await app.visit(`#/lab/${route}`, lang);
    await done(page);
    const findings = await page.locator(".chart figcaption").allTextContents();
    expect(findings.length).toBeGreaterThan(0);
    findings.forEach((finding) => expect(finding).toMatch(/\d/));
    await page.setViewportSize({ width: 375, height: 700 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  });
}

test("a slider redraws, and its link opens the same result", async ({ app, page }) => {
  const finding = page.locator(".chart figcaption");
  await app.visit("#/lab/picture");
  await done(page);
  const slow = await finding.textContent();
  await page.getByRole("slider", { name: "Requests a second" }).fill("7");
  await expect(finding).not.toHaveText(slow);
  const [fast, link] = [await finding.textContent(), await app.share()];
  await page.goto("about:blank");
  await page.goto(link);
  await expect(finding).toHaveText(fast);
});

test("a chart reads out by keyboard, and saves as CSV and as an image", async ({ app, page }) => {
  await app.visit("#/lab/picture");
  await done(page);
  await page.getByRole("img", { name: "Who was evicted" }).press("ArrowRight");
  await expect(page.locator(".chart [aria-live]")).toContainText(/written 0; 3 samples \d/);
  const rows = (await saved(page, app.button("CSV"))).trim().split("\r\n");
  expect([rows[0], rows.length]).toEqual(['"Run","Key, in the order written","Evicted, %"', 1 + 4 * 30]);
  expect(await saved(page, app.button("Image"))).toMatch(/^<svg xmlns=.*<polyline [^>]*stroke="rgb/);
});

test.describe("by touch", () => {
  test.use({ hasTouch: true });
  test("a race opens with three lines, shows the rest on request, and reads out at a tap", async ({ app, page }) => {
    await app.visit("#/lab/race?room=500");
    const chart = page.locator(".chart").first();
    await done(page);
    await expect(chart.locator("polyline")).toHaveCount(3);
    const moment = await page.getByRole("slider", { name: "Moment" }).inputValue();
    await chart.getByRole("img").tap();
    await expect(chart.locator(".reading")).toHaveCount(3);
    await expect(page.getByRole("slider", { name: "Moment" })).not.toHaveValue(moment);
    await chart.getByRole("button", { name: "All lines" }).tap();
    await expect(chart.locator("polyline")).toHaveCount(11);
  });
});

test("zooming in steps through the sweep of a large run", async ({ app, page }) => {
  await app.visit("#/lab/mass?keys=300000");
  await done(page);
  await page.getByRole("slider", { name: "Moment" }).fill("1");
  await app.button("Step through from here").click();
  await expect(app.caption).not.toBeEmpty();
  await expect(page.locator("main[aria-busy=true]")).toBeHidden();
  await expect(app.caption).toContainText("starts the expiry cycle");
  await app.step(3);
  await expect(app.caption).toContainText(/^Round 2 takes the next \d+ keys at the cursor/);
  await page.goBack();
  await expect(page.getByRole("slider", { name: "Keys" })).toHaveAttribute("aria-valuetext", "300,000");
});

test("a long run shows partial charts, and Cancel ends its workers", async ({ app, page }) => {
  await app.visit("#/lab/logins?logins=10000000");
  await expect(page.locator(".chart polyline").first()).toBeAttached();
  await app.button("Cancel").click();
  await expect.poll(() => page.workers().length).toBe(0);
  await expect(app.button("Resume")).toBeVisible();
});

test("the user's files are ranked as the command line ranks them, and reach no link or storage", async ({
  app,
  page,
}) => {
  const [trace, conf] = ["trace.txt", "redis.conf"].map((name) => test.info().outputPath(name));
  writeFileSync(trace, TRACE);
  writeFileSync(conf, CONF);
  const printed = execFileSync(
    "target/debug/keyfall",
    ["replay", trace, "--config", conf, "--policy", "allkeys-lfu", "--json"],
    { stdio: "pipe" },
  );

  await app.visit("#/lab/own");
  await give(page, "<b>redis.conf", CONF);
  await expect(app.region("Your files")).toContainText("<b>redis.confUsed: maxmemory 1048576, maxmemory-samples 10.");
  await give(page, "trace.gz", gzipSync(TRACE));
  await expect(app.region("Your files")).toContainText("20,000 lines");
  await done(page);
  await expect(page.getByRole("row", { name: /^allkeys-lfu/ })).toContainText(
    `${(JSON.parse(printed).hit_ratio * 100).toFixed(1)}%`,
  );
  await expect(page.locator(".conf pre")).toContainText("maxmemory 1mb");

  expect(await app.share()).toMatch(/#\/lab\/own$/);
  expect(
    await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]) + document.body.innerHTML),
  ).not.toMatch(/hunter2|secret-key/);
  await page.keyboard.press("Escape");
  await app.button("Forget them").click();
  await expect(app.region("Ranking")).toBeHidden();
});

test("a MONITOR capture gets figures, but no verdict and no lines for redis.conf", async ({ app, page }) => {
  await app.visit("#/lab/own");
  await give(page, "redis.conf", CONF);
  await give(
    page,
    "monitor.txt",
    TRACE.trim()
      .split("\n")
      .map((key, line) => `${(1e9 + line / 100).toFixed(6)} [0 lua] "GET" "${key}"`)
      .join("\n"),
  );
  await expect(page.getByText("no verdict on your server")).toBeVisible();
  await done(page);
  await expect(page.getByRole("row", { name: /^allkeys-lfu/ })).toContainText("%");
  await expect(page.locator(".conf")).toHaveCount(0);
});

test("pasted and dropped files are read, and a broken one gets its line", async ({ app, page }) => {
  await app.visit("#/lab/own");
  await page.getByRole("textbox", { name: "Or paste here" }).evaluate((input) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "key;size\na;10\nb;ten\n");
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(page.getByRole("alert")).toContainText("Pasted text: line 3: ten is not a size");
  await app.region("Your files").evaluate((area) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["a\nb\na\n"], "keys.txt"));
    dataTransfer.items.add(new File(["maxmemory 1gb\n"], "redis.conf"));
    area.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await expect(page.getByRole("alert")).toContainText("too short to fill the cache");
});

test("the Lab runs from the single file", async ({ page }) => {
  await page.goto(`file://${resolve("dist/keyfall.html")}?lang=en#/lab/picture`);
  await expect(page.locator(".chart figcaption")).toContainText("with 3 samples");
});

test("running out of memory is a message, and a smaller size still runs", async ({
  playwright,
  launchOptions,
  baseURL,
}) => {
  const browser = await playwright.chromium.launch({ ...launchOptions, args: ["--js-flags=--wasm-max-mem-pages=400"] });
  const page = await browser.newPage();
  await page.goto(`${baseURL}?lang=en#/lab/mass`);
  await expect(page.getByRole("alert")).toContainText("ran out of memory");
  await page.getByRole("slider", { name: "Keys" }).fill("0");
  await done(page);
  await browser.close();
});
