// Nothing that is typed is lost. The model's own tests try far more orders of events; these need a real browser.
import { readFileSync } from "node:fs";
import { expect, test } from "./support.js";

// As a user's browser does, this one limits how often the address is written.
test.use({
  launchOptions: { executablePath: process.env.CHROMIUM, ignoreDefaultArgs: ["--disable-ipc-flooding-protection"] },
});

const lessonText = (page) => page.getByRole("textbox", { name: "Lesson text" });

test("a setting changed after a command keeps the command", async ({ app, page }) => {
  await app.open("empty");
  await app.type("SET mine x");
  await page.getByRole("combobox", { name: "maxmemory-policy" }).selectOption("allkeys-lru");
  await app.type("GET mine");
  await expect(app.console).toContainText('GET mine"x"');
});

test("lines that acting in the past set aside are offered back after a reload, and Undo and Redo outlast one", async ({
  app,
  page,
}) => {
  await app.open("empty");
  await app.type("SET a 1", "SET b 2", "SET c 3");
  await app.timeline.fill("0");
  await app.type("SET z 9");
  await expect(page.getByRole("alert")).toContainText("set aside");
  await page.reload();
  await app.button("Bring back").click();
  await app.button("Edit script").click();
  await expect(page.getByRole("textbox", { name: "Script" })).toHaveValue(/SET c 3\n$/);
  await page.keyboard.press("Escape");
  await app.button("Undo").click();
  await page.reload();
  await app.button("Redo").click();
  await app.button("Your work").click();
  await expect(page.getByRole("dialog").locator("pre")).toContainText("SET c 3");
  await page.getByRole("slider", { name: "Earlier versions" }).fill("1");
  await expect(page.getByRole("dialog").locator("pre")).toContainText("SET z 9");
  expect(await app.violations({})).toEqual([]);
});

test("a double click brings back once, and deletes nothing", async ({ app, page }) => {
  await app.open();
  await app.type("SET a 1");
  await app.timeline.fill("0");
  await app.type("SET c 3");
  await page.reload();
  await app.button("Bring back").dblclick();
  await expect(app.console).toContainText("SET a 1");
  await app.button("Switch back").click();
  await expect(app.console).toContainText("SET c 3");
  await app.button("Your work").click();
  await app.button("Delete").dblclick();
  await expect(app.button("Delete, with every version?")).toBeVisible();
});

test("two tabs that write at once both keep their lesson", async ({ app, page, context }) => {
  await app.visit("#/author");
  await lessonText(page).fill("# Ours");
  const other = await context.newPage();
  await other.goto("./?lang=en#/author");
  await expect(lessonText(other)).toHaveValue("# Ours");
  for (const [tab, text] of [
    [page, "# Tab A"],
    [other, "# Tab B"],
  ])
    await lessonText(tab).fill(text);
  for (const [tab, text] of [
    [page, "# Tab A"],
    [other, "# Tab B"],
  ]) {
    await tab.reload();
    await expect(lessonText(tab)).toHaveValue(text);
  }
});

test("full storage is told at once, with a file, and the warning goes once there is room", async ({ app, page }) => {
  await app.visit("#/author");
  await page.evaluate(() => {
    for (let size = 1 << 22, name = 0; size >= 1;) {
      try {
        localStorage.setItem(`other-${name++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await lessonText(page).fill("@lesson 1\n# 我的课");
  const warning = page.getByText("Your work is not saved.");
  await expect(warning).toBeVisible();
  const [download] = await Promise.all([page.waitForEvent("download"), app.button("Save lesson.md").click()]);
  expect(readFileSync(await download.path(), "utf8")).toBe("@lesson 1\n# 我的课");
  await page.evaluate(() => localStorage.removeItem("other-0"));
  await lessonText(page).pressSequentially("!");
  await expect(warning).toBeHidden();
});

test("a script of over a megabyte outlasts a reload", async ({ app, page }) => {
  await app.open("empty");
  await app.type(`SET big ${"x".repeat(1_200_000)}`, "STRLEN big");
  await page.reload();
  await expect(app.console).toContainText("(integer) 1200000");
});

test("after hundreds of quick steps a link still leads on, and the address was written no faster than Safari allows", async ({
  app,
  page,
}) => {
  await app.open("empty");
  await app.load("@repeat 2000 PING");
  await page.evaluate(async () => {
    const write = history.replaceState.bind(history);
    Object.assign(globalThis, { writes: 0, began: performance.now() });
    history.replaceState = (...what) => (globalThis.writes++, write(...what));
    for (let step = 0; step < 400; step++) {
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
      await new Promise((resume) => setTimeout(resume));
    }
  });
  const [writes, seconds] = await page.evaluate(() => [
    globalThis.writes,
    (performance.now() - globalThis.began) / 1000,
  ]);
  expect(writes).toBeLessThanOrEqual(21 + 2 * seconds);
  const caption = await app.timeline.getAttribute("aria-valuetext");
  expect(caption).toMatch(/^[34]\d\d of/);
  await page.reload();
  await expect(app.timeline).toHaveAttribute("aria-valuetext", caption);
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await page.reload();
  await expect(page.getByRole("link", { name: /Start with/ })).toBeVisible();
});

test("a click on a link is not undone by a step that comes before the browser reports it", async ({ app, page }) => {
  await app.open();
  await page.evaluate(() => {
    document.querySelector('nav a[href="#/lab"]').click();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
  });
  await expect(app.command).toBeHidden();
  await expect(page).toHaveURL(/#\/lab/);
});

test("the arrow keys keep a half-typed command, and step after a scenario is chosen", async ({ app, page }) => {
  await app.open("empty");
  await app.type("PING");
  await app.command.fill("SET half");
  for (const [key, text] of [
    ["ArrowDown", "SET half"],
    ["ArrowUp", "PING"],
    ["ArrowDown", "SET half"],
  ]) {
    await app.command.press(key);
    await expect(app.command).toHaveValue(text);
  }
  const scenario = page.getByRole("combobox", { name: "Scenario" });
  await scenario.selectOption("oom");
  await scenario.press("ArrowRight");
  await expect(app.timeline).not.toHaveValue("0");
  await expect(scenario).toHaveValue("oom");
});

test("what a browser stored in format 1 opens whole", async ({ app, page }) => {
  const stored = JSON.parse(readFileSync("tests/fixtures/storage-1.json", "utf8"));
  await page.addInitScript(({ local, session }) => {
    if (localStorage.length > 0) return;
    Object.assign(localStorage, local);
    Object.assign(sessionStorage, session);
  }, stored);
  await app.visit("#/author");
  await expect(lessonText(page)).toHaveValue(/My second lesson/);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await app.button("Your work").click();
  await expect(page.getByRole("list", { name: "Documents" })).toContainText("My first lesson");
  await app.visit("#/sandbox");
  await expect(app.console).toContainText("SET mine 张三");
});
