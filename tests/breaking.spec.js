import { dice, expect, test } from "./support.js";

const TYPED = [
  "SET k v EX 1",
  "GET k",
  "@wait 2s",
  "@fill 30 ttl=1s size=50kb",
  "CONFIG SET maxmemory 2mb",
  "CONFIG SET maxmemory-policy allkeys-lfu",
  "MULTI",
  "EXEC",
  "FLUSHALL",
  "SELECT 3",
  "@replica lag=1s",
  "@on replica",
  "REPLICAOF NO ONE",
  "BGSAVE",
  "@restart after=2s",
  "@host 2mb",
  "@reset",
  "@cluster",
  "@move 0-9000 to=c",
  "@begin",
  "@version 5.0",
  "@fill 1 members=500 ttl=1s",
  "CONFIG SET notify-keyspace-events KEA appendonly yes",
  '"',
  "张三 \\xff",
  "<b>",
  "7",
  "",
];
const KEYS = [..."→→→→→←←1234xvoihlnp? ", "Escape", "Escape", "Home", "End"].map(
  (key) => ({ "→": "PageDown", "←": "PageUp" })[key] ?? key,
);
const STARTS = [
  "learn",
  "sandbox?scenario=lru-pool",
  "sandbox?scenario=replica",
  "sandbox?scenario=cluster",
  "learn/restart",
  "learn/interview-17",
  "drill?seed=3",
  "author",
  "class",
];

// Set KEYFALL_SEED to walk another way.
for (const walk of [1, 2]) {
  const seed = Number(process.env.KEYFALL_SEED ?? 1) * 1_000 + walk;
  test(`a random walk of clicks and keys finds no panic, seed ${seed}`, async ({ app, page }) => {
    const roll = dice(seed);
    const pick = (options) => options[Math.floor(roll() * options.length)];
    for (let move = 0; move < 900; move++) {
      if (move % 100 === 0) await app.visit(`#/${STARTS[move / 100]}`);
      if (roll() < 0.35) {
        await page.keyboard.press(pick(KEYS));
        continue;
      }
      // A link leads away from most that there is to try, and the Lab and the printer only make it slow.
      const links =
        roll() < 0.05
          ? ', a:is([href^="#/learn"], [href^="#/sandbox"], [href^="#/class"], [href^="#/author"], [href^="#/drill"], [href^="#/worksheet"], [href^="#/answers"])'
          : "";
      await page.evaluate(
        ([links, which, value, text]) => {
          const all = [
            ...(document.querySelector("dialog") ?? document).querySelectorAll(
              `button, summary, select, textarea, input:not([type=file])${links}`,
            ),
          ];
          const usable = all.filter(
            (control) => control.checkVisibility() && !control.readOnly && !/^(Print|打印)$/.test(control.textContent),
          );
          const [controls, prompt] = [
            usable.filter((control) => which < 0.1 || !control.matches(".chip")),
            usable.find((control) => control.id === "command"),
          ];
          const control =
            which > 0.75 && prompt ? prompt : controls[Math.floor(((which * 1000) % 1) * controls.length)];
          const fire = (...kinds) => kinds.forEach((kind) => control.dispatchEvent(new Event(kind, { bubbles: true })));
          if (control?.matches("select, [type=range], [type=text], textarea")) {
            if (control.matches("select")) control.selectedIndex = Math.floor(value * control.length);
            else
              control.value =
                control.type === "range"
                  ? Math.round(value * control.max)
                  : control.matches("textarea")
                    ? `${control.value}\n${text}`
                    : text;
            fire("input", "change");
            if (control === prompt)
              control.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
          } else {
            control?.click();
          }
        },
        [links, roll(), roll(), pick(TYPED)],
      );
    }
    await expect(page.locator(".rescue")).toHaveCount(0);
    await app.visit("#/sandbox?scenario=oom&lang=en");
    await expect(app.caption).toContainText("14 keys");
  });
}

test("if the engine stops, the page says so and hands the script back", async ({ page }) => {
  await page.goto("./?lang=en#/sandbox?scenario=empty");
  await page.locator("#command").fill("SET mine 1");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("log")).toContainText("OK");
  // A panic and a failure to allocate both end in this error.
  await page.evaluate(() =>
    setTimeout(() => {
      throw new WebAssembly.RuntimeError("unreachable");
    }),
  );
  await expect(page.getByRole("heading", { name: /Keyfall has stopped/ })).toBeVisible();
  await expect(page.getByRole("textbox")).toHaveValue(/SET mine 1/);
  await page.getByRole("button", { name: /Start again/ }).click();
  await expect(page.getByRole("status")).toContainText("no keys");
});

test("a script that stopped the page is not run again unasked", async ({ page }) => {
  await page.goto("./?lang=en#/sandbox?scenario=empty");
  await page.locator("#command").fill("@repeat 90000000 SET k v");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await page.evaluate(() =>
    setTimeout(() => {
      throw new WebAssembly.RuntimeError("unreachable");
    }),
  );
  await expect(page.getByRole("textbox")).toHaveValue(/@repeat/);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("has not run it again");
});
