import { defineConfig } from "@playwright/test";

const port = 8417;

export default defineConfig({
  testDir: "tests",
  outputDir: "test-results/runs",
  fullyParallel: true,
  workers: 2,
  // These only end a test that hangs. Speed is for the benchmarks to judge, and a busy machine must not fail a test.
  timeout: 300_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1280, height: 720 },
    reducedMotion: "reduce",
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
  projects: [
    { name: "tests", testMatch: "*.spec.js" },
    { name: "bench", testMatch: "*.bench.js", timeout: 600_000, use: { reducedMotion: "no-preference" } },
    { name: "screenshots", testMatch: "screenshots.js" },
  ],
  webServer: { command: `sirv dist --dev --quiet --host 127.0.0.1 --port ${port}`, port },
});
