import { expect, test } from "./support.js";

test("a round fills the tray, and the outline follows", async ({ app, page }) => {
  await app.open();
  await app.button("Step").click();
  await app.step(2);
  const [, expired, sampled] = (await app.caption.innerText()).match(/^(\d+) of (\d+)/);
  await expect(page.locator(".tray .chip")).toHaveCount(Number(sampled));
  await expect(page.locator(".tray .chip.stale")).toHaveCount(Number(expired));
  await expect(app.region("Keyspace").locator(".chip.gone")).toHaveCount(Number(expired));
  await expect(app.region("Outline").locator("[aria-current]")).toContainText("while expired > 10%");
});

test("sampled keys fly to the tray from their buckets", async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await app.open();
  await app.step(2);
  const flight = await page
    .locator(".tray .chip")
    .first()
    .evaluate((chip) => [getComputedStyle(chip).animationName, chip.style.getPropertyValue("--from")]);
  expect(flight).toEqual(["fly", expect.stringMatching(/px -\d+/)]);
});

test("an eviction shows the pool, the victim and exact LRU's choice", async ({ app, page }) => {
  await app.open("lru-pool");
  await app.step(8);
  await expect(page.locator(".places .chip")).toHaveCount(16);
  await expect(app.caption).toContainText(`${await page.locator(".places .chip.victim").innerText()} is the victim`);
  await expect(app.region("Eviction pool")).toContainText(
    `Exact LRU would take ${await page.locator(".chip.exact span").innerText()}`,
  );
});

test("an access flips bits, which can be read either way", async ({ app, page }) => {
  await app.open("lfu-counter");
  await app.step(2);
  await expect(page.locator(".word .counter div")).toHaveText("00000110");
  await expect(page.locator(".word .flipped")).toHaveCount(2);
  await app.button("Read as LRU").click();
  await expect(page.locator(".word .stamp i")).toHaveCount(24);
  await app.button("Read ×1,000").click();
  await expect(app.caption).toContainText(/ran 1,000 times. The counter of hit is [12]\d/);
});

test("the keyboard steps, changes the step size, runs ahead and restarts", async ({ app, page }) => {
  await app.open("oom-volatile");
  for (const [key, caption] of [
    ["ArrowRight", "over the limit"],
    ["v", "lock:pay is evicted"],
    ["o", "refused with OOM"],
    ["4", "refused with OOM"],
    ["ArrowRight", "GET lock:pay answers (nil)"],
    ["ArrowLeft", "refused with OOM"],
    ["End", "answers OK"],
    ["Home", "Redis holds 15 keys"],
  ]) {
    await page.keyboard.press(key);
    await expect(app.caption).toContainText(caption);
  }
  await page.keyboard.press("x");
  await expect(page.getByRole("alert")).toHaveText("No key expires in the rest of this script.");
  await page.keyboard.press("/");
  await expect(app.command).toBeFocused();
});

test("Play runs to the end and stops, and the timeline goes back", async ({ app, page }) => {
  await app.open("oom");
  await page.getByRole("combobox", { name: "Speed" }).selectOption("20×");
  await app.button("Play").click();
  await expect(app.caption).toContainText("answers OK");
  await expect(app.button("Play")).toBeVisible();
  await app.timeline.fill("4");
  await expect(app.caption).toContainText("refused with OOM");
  await expect(app.console).toContainText("(error) OOM command not allowed when used memory > 'maxmemory'.");
  await expect(app.console).not.toContainText("DEL");
});

test("a typed command is answered at once, and its steps can be walked", async ({ app, page }) => {
  await app.open("empty");
  await app.type("DEBUG SET-ACTIVE-EXPIRE 0", "SET k v PX 500", "GET k");
  await expect(app.console).toContainText("@wait 1sGET k(nil)");
  await page.getByRole("button", { name: /^Walk through/ }).click();
  await expect(app.caption).toContainText("finds k in the main dict");
  await app.step(2);
  await expect(app.caption).toContainText("deleted on the spot");
});

test("the console completes, hints and recalls", async ({ app, page }) => {
  await app.open("lazy");
  await app.command.pressSequentially("tt");
  await app.command.press("Tab");
  await expect(page.locator("#hints")).toContainText("TTL key");
  await app.command.pressSequentially("otp:c");
  await app.command.press("Tab");
  await app.command.press("Enter");
  await expect(app.console).toContainText("TTL otp:chen(integer) 19");
  await app.command.press("ArrowUp");
  await expect(app.command).toHaveValue("TTL otp:chen ");
});

test("acting in the past forks, and Undo brings the future back", async ({ app }) => {
  await app.open();
  const steps = await app.timeline.getAttribute("max");
  await app.step(3);
  await app.button("Add keys").click();
  await expect(app.console).toContainText("@wait 40ms@wait 1s@fill 10");
  await app.button("Undo").click();
  await expect(app.timeline).toHaveAttribute("max", steps);
  await expect(app.caption).toContainText("goes again");
});

test("a setting reruns the script to the same place, unless it is changed live", async ({ app, page }) => {
  await app.open("oom");
  await app.step(4);
  await page.getByRole("combobox", { name: "maxmemory-policy" }).selectOption("allkeys-lru");
  await expect(app.timeline).not.toHaveValue("0");
  await page.keyboard.press("Escape");
  await app.timeline.fill("0");
  await page.getByText("More settings").click();
  await page.getByRole("switch", { name: /from here/ }).check();
  await page.getByRole("slider", { name: "maxmemory", exact: true }).fill("0");
  await expect(app.console).toContainText(/@wait 1sCONFIG SET maxmemory \d+OK$/);
  await expect(page.getByText("room for about 5 keys")).toBeVisible();
});

test("a key tells its story, alive or gone", async ({ app, page }) => {
  await app.open("lazy");
  await app.button("otp:ann").first().click();
  const story = app.region("A key's story");
  await app.button("Wait past its deadline").click();
  await expect(story).toContainText("expired, still in memory");
  await app.button("Read").click();
  await app.type("PING");
  await expect(story).toContainText("Deleted lazily by a command");
  await page.getByRole("textbox", { name: "Follow a key" }).fill("cart:1");
  await page.keyboard.press("Enter");
  await expect(story).toContainText("cart:1alive");
});

test("a key on the pixel map can be clicked", async ({ app, page }) => {
  await app.open("out-of-time");
  await page.locator(".large .pixels").click();
  await expect(app.region("A key's story")).toContainText(/sale:\d+expired, still in memory/);
});

test("bad input gets its error and harms nothing", async ({ app, page }) => {
  await app.open();
  const [caption, steps] = [await app.caption.innerText(), await app.timeline.getAttribute("max")];
  for (const [line, error] of [
    ["GTE k", "(error) ERR unknown command 'GTE', with args beginning with: 'k'"],
    ["@fill 999999999999", "from 0 to 20,000,000"],
    ["@wait soon", "soon is not a duration"],
  ]) {
    await app.type(line);
    await expect(app.console).toContainText(error);
    await expect(app.caption).toHaveText(caption);
    await expect(app.timeline).toHaveAttribute("max", steps);
  }
  await app.button("Edit script").click();
  await page.getByRole("textbox", { name: "Script" }).fill("PING\n@fill 5 ttl=1");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("line 2: 1 is not a duration");
  await expect(app.button("Run script")).toBeDisabled();
});

test("a long wait finishes, and endless work can be cancelled", async ({ app }) => {
  await app.open();
  await app.type("SET far v EX 99999999", "@wait 300d");
  await expect(app.caption).toContainText("300 days went by");
  await app.type("@traffic zipf count=900000000");
  await app.button("Cancel").click();
  await app.type("DBSIZE");
  await expect(app.console).toContainText("DBSIZE(integer) 9");
});

test("awkward keys stay text and break no layout", async ({ app, page }) => {
  await app.open("empty");
  await app.type("CONFIG SET maxmemory-policy allkeys-lfu");
  for (const key of ["<script>alert(1)</script>", "张三", '""', "</><stale>", "k".repeat(10_000), "汉".repeat(3000)]) {
    await app.type(`SET ${key} v EX 100`, `GET ${key}`);
    await expect(app.caption).toContainText(`GET ${key.slice(0, 5)}`);
    await page.locator(".chip.looked-at").first().click();
    expect(await app.overflows()).toEqual([]);
  }
  await expect(page.locator("main script, .caption .tone-stale")).toHaveCount(0);
  await expect(app.button("张三 6")).toHaveCount(2);
});

test("the version badge switches versions and lists what is simplified", async ({ app, page }) => {
  await app.open();
  await app.button("Redis 7.2").click();
  await expect(page.getByRole("dialog")).toContainText("Client buffers take no memory");
  await page.getByRole("button", { name: /^Redis 5.0 Random/ }).click();
  await page.keyboard.press("Escape");
  await expect(app.button("Redis 5.0")).toBeVisible();
  await app.step(2);
  await expect(app.caption).toContainText("20 random draws");
});

test.describe("in a Chinese browser with a dark theme", () => {
  test.use({ locale: "zh-CN", colorScheme: "dark" });

  test("the page follows it, and remembers other choices", async ({ app, page }) => {
    await page.goto("./#/sandbox");
    await expect(app.button("单步")).toBeVisible();
    await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
    await app.button("English").click();
    await app.button("Light theme").click();
    await page.reload();
    await expect(app.button("Step")).toBeVisible();
    await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
  });
});

test("closing the editor keeps its text", async ({ app, page }) => {
  await app.open();
  await app.button("Edit script").click();
  await page.getByRole("textbox", { name: "Script" }).fill("SET half");
  await page.keyboard.press("Escape");
  await app.button("Edit script").click();
  await expect(page.getByRole("textbox", { name: "Script" })).toHaveValue("SET half");
});

test("several pasted lines run as several commands", async ({ app, page }) => {
  await page.context().grantPermissions(["clipboard-write"]);
  await app.open("empty");
  await page.evaluate(() => navigator.clipboard.writeText("SET a 1\r\nSET b 2\r\nDBSIZE\r\n"));
  await app.command.press("ControlOrMeta+v");
  await expect(app.console).toContainText("DBSIZE(integer) 2");
});
