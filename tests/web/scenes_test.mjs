// Plays the playground's scenes in Node, where nothing has to be drawn.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

const { RIGSIM_SOURCE: source, RIGSIM_SITE: site } = process.env;
const web = join(source, "examples/web"), bundle = join(site, "../scenes.mjs");
execFileSync(join(web, "node_modules/.bin/esbuild"), ["--bundle", "--format=esm", "--log-level=warning", `--outfile=${bundle}`], {
  cwd: web,
  input: ["package/src/index", "playground/garage", "playground/scenes", "playground/site", "playground/stage"]
    .map((path) => `export * from "./${path}.ts";`).join("\n"),
});
const { C, LEAD_TIME, Loaded, openSamples, SCENES, Site, Stage, start } = await import(pathToFileURL(bundle));

await start(readFileSync(join(site, "rigsim.wasm")));
const { samples, home } = await openSamples(readFileSync(join(site, "samples.zip")));
const [yard, saloon, coupe, truck, boat, aeroplane] = await Promise.all([Site.load(home, true),
  ...["saloon", "coupe", "truck", "boat", "aeroplane"].map((name) => Loaded.vehicle(samples[name]))]);
const IDLE = { more: 0, less: 0, stop: 0, steer: 0, across: 0, back: 0, commands: [] };
const stageOf = (name, vehicle = saloon) => new Stage(yard, { scene: SCENES[name], speed: 22, vehicle, extras: { saloon, coupe, truck } });

function alone(vehicle) {
  const stage = stageOf("drive", vehicle);
  stage.members.splice(1).forEach(({ actor }) => actor.destroy());
  return stage;
}

for (const name of ["wall", "post", "headOn", "tBone", "pileUp", "rail"]) {
  test(`in the scene ${name}, the crash comes when it is due`, () => {
    const stage = stageOf(name), isHard = ({ kind, actor, speed }) => kind === C.EVENT_IMPACT && actor === stage.player.handle && speed > 5;
    assert.ok(!stage.advance(LEAD_TIME - 0.15, IDLE).some(isHard));
    assert.ok(stage.advance(0.3, IDLE).some(isHard));
    assert.ok(stage.rate < 0.2);
    stage.advance(0.8, IDLE);
    assert.ok(stage.player.get("damage") > 0);
    assert.ok(stage.members.every(({ actor }) => !(actor.state().flags & C.ACTOR_BLOWN_UP)));
  });
}

test("the jump flies, and the rollover rolls", () => {
  const most = (name, measure) => {
    const stage = stageOf(name);
    return Math.max(...Array.from({ length: 25 }, () => stage.advance(0.1, IDLE) && measure(stage.player.state())));
  };
  assert.ok(most("jump", ({ boundsMin }) => boundsMin[1]) > 11.5);
  assert.ok(most("rollover", ({ rotation: [x, , z] }) => 2 * (x * x + z * z)) > 1, "it leans by over a right angle");
});

test("a crash is the same at any frame rate, and when it is rewound", () => {
  const hashAfter = (frames) => {
    const stage = stageOf("headOn");
    for (let frame = 0; frame < frames; frame++) stage.advance(1.2 / frames, IDLE);
    return [stage.world.hash(), stage];
  };
  const [[slow], [quick, stage]] = [hashAfter(3), hashAfter(160)];
  assert.equal(slow, quick);
  stage.history.seek(0.55);
  assert.deepEqual([stage.world.time, stage.player.get("damage")], [0.55, 0]);
  stage.advance(0.65, IDLE);
  assert.equal(stage.world.hash(), quick);
});

test("the traffic keeps going and hits nothing, and the player's car waits", () => {
  const stage = stageOf("drive"), [x] = stage.player.state().position;
  stage.advance(10, IDLE);
  assert.ok(Math.abs(stage.player.state().position[0] - x) < 0.2);
  assert.deepEqual(stage.members.map(({ actor }) => actor.get("damage") < 0.001), stage.members.map(() => true));
  assert.deepEqual(stage.members.filter(({ route }) => route).map(({ actor }) => actor.get("speed") > 4), Array(6).fill(true));
});

test("the keys turn the saloon without a spin, and the boat stops turning when they are let go", () => {
  // Gives the radians that it turns to the right meanwhile.
  const hold = (stage, seconds, hands) => Array.from({ length: 10 * seconds }).reduce((turned) => {
    const before = stage.player.get("heading");
    stage.advance(0.1, { ...IDLE, ...hands });
    return turned + Math.asin(Math.sin(stage.player.get("heading") - before));
  }, 0);
  const driving = alone(saloon), { player } = driving;
  hold(driving, 3, { more: 1 });
  const turned = hold(driving, 1, { more: 1, steer: 1 });
  assert.ok(turned > 0.15 && turned < 1, `the saloon turned by ${turned}`);
  assert.ok(player.get("forward_speed") > 0.95 * player.get("speed"));
  hold(driving, 0.5, {});
  assert.ok(Math.abs(hold(driving, 0.5, {})) < 0.05);

  const sailing = alone(boat);
  hold(sailing, 1, { more: 1 });
  const swung = hold(sailing, 3, { more: 1, steer: 1 });
  assert.ok(swung > 0.3 && swung < Math.PI, `the boat turned by ${swung}`);
  hold(sailing, 1.5, {});
  assert.ok(Math.abs(hold(sailing, 1, {})) < 0.15);
});

test("the boat starts afloat, and the aeroplane has room to take off", () => {
  const sailing = alone(boat);
  sailing.advance(3, { ...IDLE, more: 1 });
  assert.ok(sailing.player.get("keel_clearance") > 0.3 && sailing.player.get("draught") > 0.05 && sailing.player.get("speed") > 2);
  const flying = alone(aeroplane), { player } = flying;
  while (flying.world.time < 25 && player.state().boundsMin[1] < 15) {
    flying.advance(0.1, { ...IDLE, more: 1, back: Number(player.get("speed") > 27 && player.get("pitch") < 0.15) });
  }
  assert.ok(player.state().boundsMin[1] >= 15 && player.get("damage") < 0.001);
});
