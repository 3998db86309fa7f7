// The network is slow, or hands over something else. These tests expect errors in the console, so most do without `app`.
import { expect, test } from "./support.js";

const HTML = { contentType: "text/html", body: "<!doctype html><title>Sign in</title>" };

test("while a part is held up the page says so and goes on working, and then it offers another try", async ({
  app,
  page,
}) => {
  await page.clock.install();
  await app.open("empty");
  await page.route("**/words.zh-*.txt", () => {}, { times: 1 });
  await app.button("中文").click();
  await expect(page.getByText("Fetching…")).toBeVisible();
  await app.type("SET mine 1", "STRLEN mine");
  await expect(app.console).toContainText("(integer) 1");
  await page.clock.fastForward(16_000);
  await expect(page.getByRole("alert")).toContainText("could not be fetched");
  await app.button("Try again").click();
  await expect(app.caption).toContainText("STRLEN mine 返回");
});

for (const [what, reply] of [
  ["another release's", { body: "@lesson 1\n# Changed" }],
  ["a 404", { status: 404 }],
  ["a page of HTML", HTML],
]) {
  test(`${what} in place of the course brings an offer to reload`, async ({ page }) => {
    await page.goto("./?lang=en#/learn");
    await page.route("**/course.en-*.txt", (route) => route.fulfill(reply), { times: 1 });
    await page.getByRole("link", { name: /Start with/ }).click();
    await expect(page.getByRole("alert")).toContainText("has been updated");
    await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "Reload" }).click()]);
    await page.getByRole("link", { name: /Start with/ }).click();
    await expect(page.locator(".telling h2")).toBeVisible();
  });
}

for (const file of ["keyfall-web-*.js", "keyfall-web_bg-*.wasm", "words.en-*.txt"]) {
  for (const [what, reply] of [
    ["a 404", { status: 404 }],
    ["HTML", HTML],
  ]) {
    test(`${what} for ${file} is reported as a failed fetch`, async ({ page }) => {
      await page.route(`**/${file}`, (route) => route.fulfill(reply));
      await page.goto("./?lang=en#/learn");
      await expect(page.getByRole("alert").getByText(/could not be fetched/)).toBeVisible();
      await page.unrouteAll();
      await page.getByRole("button", { name: /Reload/ }).click();
      await expect(page.getByRole("link", { name: /Start with/ })).toBeVisible();
    });
  }
}

for (const file of ["lab-*.js", "lab_bg-*.wasm"]) {
  test(`a 404 for the Lab's ${file} is reported as a failed fetch`, async ({ page, context }) => {
    await context.route(`**/${file}`, (route) => route.fulfill({ status: 404 }));
    await page.goto("./?lang=en#/lab/mass");
    await expect(page.getByText("engine could not be fetched")).toBeVisible();
  });
}

test("presenting works in a browser without userActivation", async ({ app, page }) => {
  await page.addInitScript(() => delete Navigator.prototype.userActivation);
  await app.open();
  await app.button("Present").click();
  await expect(page.locator("html")).toHaveAttribute("data-mode", "present");
  await app.step();
});
