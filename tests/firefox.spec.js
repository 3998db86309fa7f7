import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";

// Playwright needs its own build of Firefox. Puppeteer drives the one that users have.
test("in Firefox the home page, a lesson, the Sandbox, the Lab and the single file all work", async ({
  baseURL,
}, info) => {
  const browser = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    defaultViewport: { width: 1280, height: 720 },
  });
  try {
    const [page, problems] = [await browser.newPage(), []];
    page.on("pageerror", (error) => problems.push(error.message));
    const shows = (selector, text) => page.waitForSelector(`${selector} ::-p-text(${text})`);
    const press = (name) => page.locator(`button::-p-text(${name})`).click();

    await page.goto(`${baseURL}?lang=en`);
    await press("A hot key expires");
    await shows(".caption", "everyone asked for it");

    await page.locator("header a[href^='#/learn']").click();

    await page.locator("a[href='#/learn/replica']").click();
    await page.locator("[aria-label='Page 2']").click();
    await page.locator(".choices .open").click();
    await page.waitForSelector(".choices .right");
    await page.screenshot({ path: info.outputPath("lesson.png") });
    expect(
      await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]),
    ).toEqual([1280, 720]);

    await page.locator("a[href='#/sandbox']").click();
    await page.waitForSelector("#command");
    await page.type("#command", "SET token abc EX 5\n@wait 6s\nGET token\n");
    await shows(".console", "nil");
    await page.reload();
    await shows(".console", "nil");

    await page.goto(`file://${process.cwd()}/dist/keyfall.html#/lab/picture?lang=zh`);
    await shows(".chart figcaption", "精确 LRU");
    expect(problems).toEqual([]);
  } finally {
    await browser.close();
  }
});
