// The pages that are written at build time: what they say with no script, and how they lead to each other.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { LESSONS, expect, test, unreadable } from "./support.js";

const PAGES = readdirSync("dist", { recursive: true })
  .filter((file) => file.endsWith("index.html"))
  .map((file) => file.replace("index.html", ""))
  .sort();

const source = (path) => readFileSync(`dist/${path}index.html`, "utf8");

test("no address that has been released has gone", () => {
  const released = readFileSync("tests/fixtures/addresses.txt", "utf8").trim().split("\n");
  for (const lang of ["en", "zh"]) expect(PAGES).toEqual(expect.arrayContaining(released.map((path) => lang + path)));
  expect(PAGES).toEqual(expect.arrayContaining(LESSONS.map((id) => `en/learn/${id}/`)));
});

test("every page has its own title, a description, its other language and a preview, and no link is dead", () => {
  const titles = new Set();
  for (const path of PAGES) {
    const html = source(path);
    const file = (href) => decodeURI(new URL(href, `file:///${path}`).pathname).slice(1);
    expect(html, path).toMatch(/name="description" content="[^"]{12,}"/);
    expect(html.match(/<link rel="alternate" hreflang/g), path).toHaveLength(3);
    const preview = readFileSync(`dist/${file(/property="og:image" content="([^"]+)"/.exec(html)[1])}`);
    expect([preview.readUInt32BE(16), preview.readUInt32BE(20)]).toEqual([1200, 630]);
    const links = [...html.matchAll(/<(?:a|link) [^>]*href="(?!data:)([^"]*)"/g)].map(([, href]) => file(href));
    expect(
      links.filter((link) => !existsSync(`dist/${link}index.html`)),
      path,
    ).toEqual([]);
    if (!path.includes("figure/")) titles.add(/<title>(.*?)<\/title>/.exec(html)[1]);
  }
  // The top of the site is the English home page.
  expect(titles.size).toBe(PAGES.filter((path) => !path.includes("figure/")).length - 1);
});

test("with a public address there is a sitemap, and previews have whole addresses", () => {
  const build = (address) => {
    const folder = test.info().outputPath(`site-${address.length}`);
    mkdirSync(folder);
    writeFileSync(`${folder}/index.html`, "");
    for (const file of readdirSync("dist").filter((file) => /^embed.*\.(js|wasm)$/.test(file))) {
      cpSync(`dist/${file}`, `${folder}/${file.replace(/-[0-9a-f]{8}/, "")}`);
    }
    const env = { ...process.env, TRUNK_STAGING_DIR: folder, KEYFALL_ADDRESS: address };
    execFileSync("target/debug/keyfall-site", { env, stdio: "pipe" });
    return (file) => readFileSync(`${folder}/${file}`, "utf8");
  };
  expect(existsSync("dist/sitemap.xml")).toBe(false);
  expect(() => build("my school site")).toThrow(/is no address/);
  const read = build("https://example.org/keyfall");
  const listed = [...read("sitemap.xml").matchAll(/<loc>https:\/\/example.org\/keyfall\/(.*?)<\/loc>/g)];
  expect(listed.map(([, path]) => path).sort()).toEqual(PAGES);
  expect(read("zh/index.html")).toContain('og:image" content="https://example.org/keyfall/previews/');
  expect(read("zh/index.html")).toContain('hreflang="en" href="https://example.org/keyfall/en/"');
});

test("both articles have the same figures, in the same order", () => {
  const [english, chinese] = ["en/", "zh/"].map((path) => source(path).match(/(?<=data-figure=")\w+(?=" )/g));
  expect(english.length).toBeGreaterThanOrEqual(10);
  expect(chinese).toEqual(english);
});

test.describe("with scripts off", () => {
  test.use({ javaScriptEnabled: false, viewport: { width: 375, height: 667 } });

  for (const [path, words] of [
    ["", "Watch Redis forget"],
    ["zh/home/", "看 Redis 如何"],
    ["en/", "This is active expiry"],
    ["zh/", "这就是缓存击穿"],
    ["zh/learn/stampede/", "互斥锁"],
    ["en/myths/only-writes-set-off-eviction/", "Wrong"],
    ["zh/interview/how-does-redis-delete-expired-keys/", "惰性删除加定期删除"],
  ]) {
    test(`"${path}" has its text and its figures, and no dead control`, async ({ page }) => {
      await page.goto(`./${path}`);
      await expect(page.locator("main")).toContainText(words);
      await expect(page.locator(".room svg:visible")).toHaveCount(await page.locator(".room").count());
      await expect(page.locator(".room svg:visible text").first()).toBeVisible();
      await expect(page.locator("button:visible")).toHaveCount(0);
    });
  }
});

for (const [lang, width, height] of [
  ["en", 1280, 720],
  ["en", 375, 667],
  ["zh", 375, 667],
]) {
  test(`each figure of the ${lang} article answers at ${width} px, and nothing shifts`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    const places = () =>
      page
        .locator("h2, .room, figcaption")
        .evaluateAll((all) => all.map((its) => its.getBoundingClientRect().top + scrollY));
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route("**/*.wasm", (route) => held.then(() => route.continue()));
    await page.goto(`./${lang}/`, { waitUntil: "domcontentloaded" });
    const before = await places();
    release();
    for (const figure of await page.locator("[data-posed]:not([data-figure=live])").all()) {
      await figure.scrollIntoViewIfNeeded();
      await expect(figure).toHaveAttribute("aria-busy", "false");
      const picture = await figure.locator(".room").innerHTML();
      const dial = figure.getByRole("combobox", { name: "cure" });
      await ((await dial.count()) ? dial.selectOption("lock") : figure.locator(".handles button").first().click());
      await expect.poll(() => figure.locator(".room").innerHTML()).not.toBe(picture);
      expect([...(await app.overflows()), ...(await unreadable(page, 12))]).toEqual([]);
    }
    expect(await places()).toEqual(before);
  });
}

test("a figure leads to the same step in the Sandbox", async ({ app, page }) => {
  await page.goto("./en/figure/lru/");
  await app.button("Evict one").click();
  await expect(app.caption).toContainText("is evicted");
  const caption = await app.caption.textContent();
  await page.locator(".room .is-ghost").click({ force: true });
  await expect(page).toHaveURL(/#\/sandbox/);
  await expect(app.caption).toHaveText(caption);
  await expect(app.region("A key's story").getByRole("heading")).toHaveText(caption.split(" ")[0]);
});

test("on a phone the interview starts on the first screen, and ends at the cheat sheet", async ({ app, page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await page.goto("./?lang=zh");
  const start = page.getByRole("link", { name: "面试 20 分钟" });
  await expect(start).toBeInViewport({ ratio: 1 });
  await start.click();
  for (let question = 1; question <= 12; question++) {
    await expect(page.locator(".place")).toHaveText(`面试 ${question} / 12`);
    for (const part of [".answer", ".room", "[rel=next]"])
      await expect(page.locator(part)).toBeInViewport({ ratio: 0.99 });
    await expect(page.locator(".exhibit")).toHaveAttribute("aria-busy", "false");
    expect([...(await app.overflows()), ...(await unreadable(page, 12))]).toEqual([]);
    await page.locator(".follow-ups summary").first().click();
    await expect(page.locator(".follow-ups .prose").first()).toBeVisible();
    await page.locator("[rel=next]").click();
  }
  await expect(page).toHaveURL(/zh\/cheatsheet\/$/);
});

test("the app's links reach the site in its language, and Back returns with nothing lost", async ({ app, page }) => {
  await app.open("empty");
  await app.type("SET mine kept", "GET mine");
  await page.getByRole("link", { name: "Keyfall", exact: true }).click();
  await expect(page.getByRole("heading", { name: "Watch Redis forget" })).toBeVisible();
  await page.goBack();
  await expect(app.caption).toContainText('GET mine answers "kept"');
  await app.button("中文").click();
  await page.getByRole("link", { name: "误区" }).click();
  await expect(page).toHaveURL(/\/zh\/myths\/$/);
  await page.goBack();
  await expect(app.caption).toContainText('GET mine 返回 "kept"');
});

test("a language chosen on the site is remembered", async ({ page }) => {
  await page.goto("./en/");
  await page.getByRole("link", { name: "中文" }).click();
  await expect(page).toHaveURL(/\/zh\/$/);
  await page.goto("./");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("忘记");
});

test("the single file has the home page, the article and the interview, all alive", async ({ app, page }) => {
  await page.goto(`${pathToFileURL(resolve("dist/keyfall.html"))}?lang=en`);
  await app.button("3 a.m.").click();
  await expect(app.caption).toContainText("the same deadline");
  await page.getByRole("link", { name: "Read · 12 min" }).click();
  const figure = page.locator("[data-figure=ttl]");
  await figure.getByRole("button", { name: "INCR" }).click();
  await expect(figure.getByRole("status")).toContainText("INCR visits");
  await page.getByRole("link", { name: "Interview · 20 min" }).click();
  await page.getByRole("link", { name: "中文" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Redis 的过期删除策略有哪些？");
  await page.getByRole("link", { name: "在沙盒中打开" }).click();
  await expect(app.transport).toBeVisible();
  await page.goBack();
  await expect(page.locator(".place")).toHaveText("面试 1 / 12");
});

test("if what moves a figure cannot be fetched, its still stays and says so", async ({ page }) => {
  await page.route("**/embed_bg-*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto("./?lang=en");
  await expect(page.getByRole("alert")).toContainText("could not be fetched");
  await expect(page.locator(".room svg:visible")).toHaveCount(1);
});
