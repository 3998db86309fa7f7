import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "./support.js";
import { KEYFALL, best, timed, zipf } from "./timing.js";

let folder;

test.beforeAll(() => (folder = mkdtempSync(join(tmpdir(), "keyfall-"))));
test.afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const rate = (count, seconds) => `${(count / seconds / 1e6).toFixed(1)} M/s`;
const limitFor = (keys) => 956_000 + keys * 180;

for (const [shape, kind, draw] of [
  ["Zipf 0.99, 1,000,000 numbers", "numbers", () => [100_000, zipf(1e6, 0.99, 5e6)]],
  ["Zipf 0.7, 1,000,000 numbers", "numbers", () => [100_000, zipf(1e6, 0.7, 5e6)]],
  ["Zipf 0.99, 20,000 numbers", "numbers", () => [2000, zipf(2e4, 0.99, 2e6)]],
  [
    "Zipf 0.99, 1,000,000 names",
    "names",
    () => [100_000, zipf(1e6, 0.99, 2e6).map((key) => `user:${key.toString(36)}:cart`)],
  ],
]) {
  test(`replay: ${shape}`, () => {
    const [room, keys] = draw();
    const trace = file("trace.txt", keys.join("\n") + "\n");
    for (const [policy, algorithm] of [
      ["allkeys-lru", "LRU"],
      ["allkeys-lfu", "LFU"],
      ["allkeys-random", "Random"],
    ]) {
      const ours = best(() =>
        timed(() =>
          JSON.parse(
            execFileSync(KEYFALL, ["replay", trace, "--json", "--policy", policy, "--maxmemory", limitFor(room)]),
          ),
        ),
      );
      const peer = best(() => {
        const printed = execFileSync(
          "python",
          ["tests/libcachesim_peer.py", trace, kind, algorithm, ours.result.keys],
          { encoding: "utf8" },
        );
        const [seconds, hits] = printed.split(" ").map(Number);
        return { seconds, hits };
      });
      expect(Math.abs(ours.result.hit_ratio - peer.hits)).toBeLessThan(0.1);
      console.log(
        `${shape}, ${policy}: ${rate(keys.length, ours.seconds)}, libCacheSim ${rate(keys.length, peer.seconds)}, ${(peer.seconds / ours.seconds).toFixed(1)}x`,
      );
    }
  });
}

/** Runs tasks on the worker's engine, and gives the last one's time and outcome, and the memory taken. */
async function inChromium(page, tasks, upload = "") {
  await page.goto("./");
  const address = (name) => page.locator(`meta[name="asset ${name}"]`).getAttribute("content");
  await page.addScriptTag({ url: await address("lab.js") });
  return page.evaluate(
    async ([tasks, upload, binary]) => {
      const engine = (0, eval)("wasm_bindgen");
      const { memory } = await engine({ module_or_path: binary });
      const runs = tasks.map((task) => {
        const start = performance.now();
        const outcome = JSON.parse(
          engine.run(
            JSON.stringify(task),
            () => new TextEncoder().encode(upload),
            () => {},
          ),
        );
        return { seconds: (performance.now() - start) / 1000, outcome };
      });
      return { ...runs.at(-1), bytes: memory.buffer.byteLength };
    },
    [tasks, upload, await address("lab_bg.wasm")],
  );
}

test("the engine in Chromium, and real Redis", async ({ page }) => {
  const [keys, maxmemory, socket] = [zipf(1e6, 0.99, 2e6).map(String), limitFor(100_000), join(folder, "socket")];
  const defaults = { rate: 1_000_000, size: 100, ttl_millis: null };
  const race = {
    Race: { source: { Upload: 0 }, contender: { Redis: "AllkeysLru" }, maxmemory, settings: [], defaults, seed: 1 },
  };
  const ours = await inChromium(page, [race, race], keys.join("\n"));
  expect(ours.outcome.Score.evicted_keys).toBeGreaterThan(0);

  // One command both reads and refills, so Redis never waits for the client.
  const input = keys
    .map(
      (key) => `*5\r\n$3\r\nSET\r\n$${key.length}\r\n${key}\r\n$100\r\n${"x".repeat(100)}\r\n$2\r\nNX\r\n$3\r\nGET\r\n`,
    )
    .join("");
  const commands = Buffer.from(input);
  const redis = spawn("redis-server", [
    "--port",
    0,
    "--unixsocket",
    socket,
    "--save",
    "",
    "--maxmemory",
    maxmemory,
    "--maxmemory-policy",
    "allkeys-lru",
  ]);
  try {
    await expect.poll(() => existsSync(socket)).toBe(true);
    const real = timed(() =>
      execFileSync("redis-cli", ["-s", socket, "--pipe"], { input: commands, encoding: "utf8" }),
    );
    expect(real.result).toContain("errors: 0");
    console.log(
      `Chromium ${rate(keys.length, ours.seconds)}, real Redis ${rate(keys.length, real.seconds)}, ${(real.seconds / ours.seconds).toFixed(1)}x`,
    );
  } finally {
    redis.kill();
  }
});

test("ten million keys, filled and half drained", async ({ page }) => {
  const script = "@fill 10000000 at=20s jitter=20m\n@begin\n@wait 800s\n";
  const show = (where, seconds, bytes, left) => {
    expect(left).toBeLessThan(5_000_000);
    console.log(
      `10,000,000 keys, ${where}: ${seconds.toFixed(1)} s, ${(bytes / 1e7).toFixed(1)} bytes a key, ${left} left`,
    );
  };
  const [start, native] = [performance.now(), spawn(KEYFALL, ["run", "-"])];
  native.stdin.write(`${script}DBSIZE\n`);
  const [reply] = await once(native.stdout, "data");
  const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${native.pid}/status`, "utf8"))[1] * 1024;
  native.stdin.end();
  show("natively", (performance.now() - start) / 1000, peak, Number(/\d+/.exec(reply)));

  const { seconds, bytes, outcome } = await inChromium(page, [
    { Timeline: { script, every_millis: 1e6, with_map: false } },
  ]);
  show("in Chromium", seconds, bytes, outcome.Timeline.at(-1).keys);
});
