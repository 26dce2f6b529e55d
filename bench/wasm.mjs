// Sets the WebAssembly build's CPU time against the command's, after examples/web/build.sh: node bench/wasm.mjs [RIGSIM]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { Files, Rig, start, World } from "../examples/web/package/dist/index.js";

const RIGS = fileURLToPath(new URL("../examples/rigs", import.meta.url));
const VEHICLES = ["hauler.truck", "runabout.truck", "sprig"];
const LEAD_IN = 2, TIMED = 20; // s of the world's
const ROUNDS = 5;
const command = process.argv[2] ?? "build/rigsim";

// Both of these drive at full throttle, and give the seconds of CPU time that took, and the hash.
function runNative(path, seconds, backend) {
  const run = ["run", join(RIGS, path), "--seconds", seconds, "--at", "0:engine=1,throttle=1", "--backend", backend, "--json"];
  const output = execFileSync("bash", ["-c", 'TIMEFORMAT="%3U %3S"; { time "$@"; } 2>&1', "-", command, ...run], { encoding: "utf8" });
  const [, json, user, system] = /^(.*)\n(\S+) (\S+)\n$/s.exec(output);
  return { cpu: Number(user) + Number(system), hash: JSON.parse(json).hash };
}

function runWasm(rig, seconds) {
  const world = new World({ gravity: [0, -9.807, 0] }), before = process.cpuUsage();
  world.spawn(rig).set("engine", 1).set("throttle", 1);
  for (let second = 0; second < seconds; second++) world.advance(1);
  const { user, system } = process.cpuUsage(before);
  return { cpu: (user + system) / 1e6, hash: world.hash() };
}

await start();
const files = new Files();
for (const entry of readdirSync(RIGS, { recursive: true, withFileTypes: true }).filter((one) => one.isFile())) {
  const path = join(entry.parentPath, entry.name);
  files.add(relative(RIGS, path), readFileSync(path));
}
for (const path of VEHICLES) {
  const rig = Rig.load(files, path), backends = process.arch === "x64" ? ["plain", "sse2", "avx2"] : ["plain", "neon"];
  const runners = [(seconds) => runWasm(rig, seconds), ...backends.map((backend) => (seconds) => runNative(path, seconds, backend))];
  const rounds = Array.from({ length: ROUNDS }, () => runners.map((run) => [run(LEAD_IN), run(LEAD_IN + TIMED)]));
  assert.equal(new Set(rounds.flat().map(([, long]) => long.hash)).size, 1, "they did not all do the same work");
  // The short run has all that is not stepping, such as starting and loading.
  const least = (runner, length) => Math.min(...rounds.map((round) => round[runner][length].cpu));
  const [wasm, ...native] = runners.map((_, runner) => least(runner, 1) - least(runner, 0));
  const ratios = native.map((cpu, i) => `${(wasm / cpu).toFixed(2)} times ${backends[i]}`);
  console.log(`${path}: ${(TIMED / wasm).toFixed(0)} in real time; its CPU time is ${ratios.join(", ")}`);
}
