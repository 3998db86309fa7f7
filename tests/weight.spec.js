import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "./support.js";

/** In kB, gzipped. It must never pass 500. Lower it when the page gets lighter. */
const FIRST_SCREEN = 485;

/** The files that the page asks for from now on. */
function watch(page) {
  const files = new Set();
  page.on("request", (request) => /^http/.test(request.url()) && files.add(new URL(request.url()).pathname.slice(1) || "index.html"));
  return files;
}

const names = (files) => [...files].map((file) => file.replace(/-[0-9a-f]{8,}/, "")).sort();

for (const [fragment, lang] of [["", "en"], ["#/sandbox", "zh"]]) {
  test(`the first screen at "${fragment}" in ${lang} is light, and steps to its end with nothing more`, async ({ app, page }) => {
    const files = watch(page);
    await app.visit(fragment, lang);
    for (let before; before !== (await app.caption.innerText()); await page.keyboard.press("ArrowRight")) before = await app.caption.innerText();
    await page.keyboard.press("ArrowLeft");
    await expect(app.caption).not.toContainText("DBSIZE");
    const size = Math.ceil([...files].reduce((sum, file) => sum + gzipSync(readFileSync(`dist/${file}`)).length, 0) / 1000);
    console.log(`First screen in ${lang}: ${size} kB gzipped`);
    expect(names(files)).toEqual(["index.html", "keyfall-web.js", "keyfall-web_bg.wasm", `words.${lang}.txt`]);
    expect(size).toBeLessThanOrEqual(FIRST_SCREEN);
  });
}

test("lessons, the other language and the Lab each come when first needed, and never by blocking", async ({ app, page }) => {
  await app.visit("");
  const [files, blocking] = [watch(page), []];
  page.on("request", (request) => request.resourceType() === "xhr" && blocking.push(request.url()));
  await page.getByRole("link", { name: /Start with/ }).click();
  await expect(page.locator(".telling h2")).toBeVisible();
  expect(names(files)).toEqual(["course.en.txt", "keyfall-web_rest.wasm"]);
  await app.button("中文").click();
  await expect(page.locator(".telling")).toContainText("第 1 课");
  expect(names(files)).toEqual(["course.en.txt", "course.zh.txt", "keyfall-web_rest.wasm", "words.zh.txt"]);
  expect(blocking).toEqual([]);
});

test("code that is called before it was fetched still runs", async ({ app, page }) => {
  await app.visit("#/sandbox");
  await page.evaluate(() => delete globalThis.keyfallRest);
  await app.type("SET k v", "STRLEN k");
  await expect(app.console).toContainText("(integer) 1");
});

test("a part that cannot be fetched is reported, and comes at the next try", async ({ page }) => {
  await page.goto("./?lang=en");
  await page.route("**/course.en.txt", (route) => route.abort(), { times: 1 });
  await page.getByRole("link", { name: /Start with/ }).click();
  await expect(page.getByRole("alert")).toContainText("could not be fetched");
  await page.getByRole("link", { name: /Start with/ }).click();
  await expect(page.locator(".telling h2")).toBeVisible();
});
