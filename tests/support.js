import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { test as base, expect } from "@playwright/test";
import axe from "axe-core";

export { expect };

export const SCENARIOS = readdirSync("crates/sim/scenarios").map((file) => file.replace(".redis", ""));

export const LESSONS = readdirSync("static/lessons")
  .filter((file) => !file.endsWith(".zh.md"))
  .map((file) => file.slice(3, -3));

/** A generator of numbers from 0 to 1, by Park and Miller. */
export const dice = (seed) => () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;

/** A link's payload, packed as format 1 says. */
export const pack = (contents) => `1.${deflateSync(JSON.stringify(contents)).toString("base64url")}`;

/** The captions that the native engine gives for a script. */
export function nativeCaptions(script, lang = "en") {
  const file = test.info().outputPath("script.redis");
  writeFileSync(file, script);
  const output = execFileSync("target/debug/keyfall", ["run", file, "--explain", "--lang", lang], { encoding: "utf8" });
  return output
    .split("\n")
    .filter((line) => line.startsWith("# ") && !line.endsWith("\r"))
    .map((line) => line.slice(2));
}

/** The page, as a user finds things on it. */
class App {
  constructor(page) {
    this.page = page;
    this.caption = page.getByRole("status", { name: /^(Caption|解说)$/ });
    this.console = page.getByRole("log", { name: "Console" });
    this.command = page.getByRole("textbox", { name: "Command" });
    // A search by role is slow over a whole stage, so the steps' own controls are looked for in their bar.
    this.transport = page.locator(".transport");
    this.figure = page.locator("figure.picture");
    this.timeline = this.transport.getByRole("slider", { name: /^(Timeline|时间轴)$/ });
  }

  /** Opens a scenario, with all of the Sandbox's controls. */
  async open(scenario = "sweep", lang = "en") {
    await this.page.goto(`./?lang=${lang}#/sandbox?scenario=${scenario}`);
    await expect(this.caption).not.toBeEmpty();
    await this.showMore();
  }

  async showMore() {
    const more = this.page.locator(".panels button").last();
    if ((await more.getAttribute("aria-pressed")) === "false") await more.dispatchEvent("click");
  }

  /** A key of the figure. */
  key(name) {
    return this.figure.getByRole("option", { name: `${name} ·` });
  }

  /** The figure's marks of one role, such as `stale`. */
  marks(role) {
    return this.figure.locator(`.paint rect.is-${role}`);
  }

  async visit(fragment, lang = "en") {
    await this.page.goto(`./?lang=${lang}${fragment}`);
    await expect(this.page.locator("html:not(.leaving) main")).toBeVisible();
  }

  /** Clicks Share, and returns the link. */
  async share() {
    await this.button("Share").click();
    return this.page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  region(name) {
    return this.page.getByRole("region", { name, exact: true });
  }

  async step(times = 1) {
    for (let step = 0; step < times; step++) {
      const before = await this.timeline.inputValue();
      await this.page.keyboard.press("PageDown");
      await expect(this.timeline).not.toHaveValue(before);
    }
  }

  async type(...lines) {
    for (const line of lines) {
      await this.command.fill(line);
      await this.command.press("Enter");
    }
  }

  async load(script) {
    await this.showMore();
    await this.button("Edit script").click();
    await this.page.getByRole("textbox", { name: "Script" }).fill(script);
    await this.button("Run script").click();
    await expect(this.page.getByRole("dialog")).toBeHidden();
  }

  /** What axe finds against WCAG 2.2 AA, or with `options` of `{}` against all its rules. */
  async violations(options = { runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"] }) {
    if (await this.page.evaluate(() => !window.axe)) await this.page.evaluate(axe.source);
    return this.page.evaluate(async (options) => {
      const { violations } = await window.axe.run({ ...options, resultTypes: ["violations"] });
      return violations.map(({ id, nodes: [first] }) =>
        [location.hash.slice(0, 40), id, first.html.slice(0, 110), first.any[0]?.message].join(" "),
      );
    }, options);
  }

  /** What overflows its place on the screen. */
  overflows() {
    return this.page.evaluate(() => {
      const wide = (element) => element.scrollWidth > element.clientWidth + 1;
      const tall = (element) => element.scrollHeight > element.clientHeight + 3;
      const all = (selector) => [...document.querySelectorAll(selector)];
      const found = [
        ...all("html, .card, .transport, .outline li, .exhibit fieldset").filter(wide),
        ...all(".stage:not(.asking) .caption, .exhibit .caption, .card, .outline, .remark").filter(tall),
      ];
      return found.map((element) => `${element.tagName}.${element.className}: ${element.textContent.slice(0, 150)}`);
    });
  }
}

/** The labels of the figures that the browser's own fonts make overlap, cross the edge, or smaller than `least` px. */
export function unreadable(page, least) {
  return page.locator(".paint svg, .room > svg").evaluateAll(
    (scenes, least) =>
      scenes.flatMap((scene) => {
        const room = scene.getBoundingClientRect();
        const labels = [...scene.querySelectorAll("text")].map((label) => {
          const { left, right, top, bottom } = label.getBoundingClientRect();
          const size = label.getAttribute("font-size") * label.getScreenCTM().a;
          return { text: label.textContent, left, right, middle: (top + bottom) / 2, size };
        });
        const covers = (one, other) =>
          one !== other &&
          one.left < other.right &&
          other.left < one.right &&
          Math.abs(one.middle - other.middle) < 0.9 * one.size;
        const isFaulty = (label) =>
          label.size < least - 0.01 ||
          label.left < room.left - 1 ||
          label.right > room.right + 1 ||
          labels.some((other) => covers(label, other));
        return labels.filter(isFaulty).map(({ text, size }) => `${location.hash.slice(0, 40)} ${text} (${size} px)`);
      }),
    least,
  );
}

/** Any test fails on a panic, an error in the console, or a request to another origin. */
export const test = base.extend({
  app: async ({ page, baseURL }, use) => {
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on(
      "request",
      (request) => /^http/.test(request.url()) && !request.url().startsWith(baseURL) && problems.push(request.url()),
    );
    await use(new App(page));
    expect(problems).toEqual([]);
  },
});
