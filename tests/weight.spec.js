import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "./support.js";

/** In kB, gzipped. */
const FIRST_SCREEN = 850;

/** The files that the page asks for from now on. */
function watch(page) {
  const files = new Set();
  page.on(
    "request",
    (request) => /^http/.test(request.url()) && files.add(new URL(request.url()).pathname.slice(1) || "index.html"),
  );
  return files;
}

const names = (files) => [...files].map((file) => file.replace(/-[0-9a-f]{8,}/, "")).sort();

for (const [fragment, lang] of [
  ["", "en"],
  ["#/sandbox", "zh"],
]) {
  test(`the first screen at "${fragment}" in ${lang} is light, and steps to its end with nothing more`, async ({
    app,
    page,
  }) => {
    const files = watch(page);
    await app.visit(fragment, lang);
    for (let before; before !== (await app.caption.innerText()); await page.keyboard.press("ArrowRight"))
      before = await app.caption.innerText();
    await page.keyboard.press("ArrowLeft");
    await expect(app.caption).not.toContainText("DBSIZE");
    const size = Math.ceil(
      [...files].reduce((sum, file) => sum + gzipSync(readFileSync(`dist/${file}`)).length, 0) / 1000,
    );
    console.log(`First screen in ${lang}: ${size} kB gzipped`);
    expect(names(files)).toEqual(["index.html", "keyfall-web.js", "keyfall-web_bg.wasm", `words.${lang}.txt`]);
    expect(size).toBeLessThanOrEqual(FIRST_SCREEN);
  });
}

test("every file of the site but its pages has a hash in its name", () => {
  expect(readdirSync("dist").filter((file) => !/-[0-9a-f]{8,}/.test(file))).toEqual(["index.html", "keyfall.html"]);
});

test("lessons, the other language and the Lab each come when first needed", async ({ app, page }) => {
  await app.visit("");
  const files = watch(page);
  await page.getByRole("link", { name: /Start with/ }).click();
  await expect(page.locator(".telling h2")).toBeVisible();
  expect(names(files)).toEqual(["course.en.txt"]);
  await app.button("中文").click();
  await expect(page.locator(".telling")).toContainText("第 1 课");
  expect(names(files)).toEqual(["course.en.txt", "course.zh.txt", "words.zh.txt"]);
});
