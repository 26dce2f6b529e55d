// Uses the npm package as its users do. run.sh installs it in an empty folder, and runs this there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { crc32, deflateRawSync } from "node:zlib";
import { C, Files, findContents, formatDiagnostic, keyInfo, Model, Rig, RigsimError, start, Terrain, World } from "rigsim";
import * as native from "rigsim/native";
import { BeamsObject, Looks } from "rigsim/three";
import { Box3, Vector3 } from "three";

const { RIGSIM_SOURCE: source, RIGSIM_COMMAND: command } = process.env;
const RIGS = join(source, "examples/rigs"), MAP = "proving-ground/proving-ground.terrn2";
const samples = new Files();
for (const path of readdirSync(RIGS, { recursive: true })) {
  if (statSync(join(RIGS, path)).isFile()) samples.add(path, readFileSync(join(RIGS, path)));
}
const near = (actual, expected, within) => assert.ok(Math.abs(actual - expected) <= within, `${actual} is not ${expected}`);
const failure = (code) => (error) => error instanceof RigsimError && error.diagnostics.some((one) => one.code === code);

assert.throws(() => new World(), /await start/);
await start();
const [car, truck] = ["runabout.truck", "hauler.truck"].map((path) => Rig.load(samples, path));

// An archive of one file, whose headers can be made to say anything.
function zipOf(name, text, { size = Buffer.byteLength(text), crc = crc32(text), flags = 0 } = {}) {
  const fields = (...pairs) => Buffer.concat(pairs.map(([bytes, value]) => Buffer.from(Uint32Array.of(value).buffer, 0, bytes)));
  const data = deflateRawSync(text), path = Buffer.from(name);
  const facts = fields([2, 20], [2, flags], [2, 8], [4, 0], [4, crc], [4, data.length], [4, size], [2, path.length], [2, 0]);
  const entry = Buffer.concat([fields([4, 0x04034b50]), facts, path, data]);
  const index = Buffer.concat([fields([4, 0x02014b50], [2, 20]), facts, Buffer.alloc(14), path]);
  return Buffer.concat([entry, index, fields([4, 0x06054b50], [4, 0], [2, 1], [2, 1], [4, index.length], [4, entry.length], [2, 0])]);
}

function crashing() {
  const world = new World();
  world.addCollider({ shape: C.SHAPE_BOX, position: [-3, 1, 0], halfExtents: [0.5, 2, 5], user: 7n });
  return [world, world.spawn(car, { velocity: [-20, 0, 0] })];
}

test("the truck drives to the command's hash", () => {
  const run = ["run", join(RIGS, "hauler.truck"), "--seconds", "5", "--at", "0:engine=1,throttle=1", "--at", "3:steer=0.3", "--json"];
  const world = new World({ gravity: [0, -9.807, 0] }), actor = world.spawn(truck);
  actor.set("engine", true).set("throttle", 1);
  for (let frame = 0; frame < 150; frame++) world.advance(0.02);
  actor.set("steer", 0.3);
  world.step(2 * C.STEPS_PER_SECOND);
  assert.ok(actor.get("speed") > 5);
  assert.equal(world.time, 5);
  assert.equal(world.info().backend, C.BACKEND_WASM);
  assert.equal(world.hash(), JSON.parse(execFileSync(command, run)).hash);
});

test("the first example of its README runs", () => {
  writeFileSync("readme.mjs", /```js\n(.*?)```/s.exec(readFileSync("node_modules/rigsim/README.md", "utf8"))[1]);
  writeFileSync("hauler.truck", samples.get("hauler.truck"));
  assert.ok(parseFloat(execFileSync(process.execPath, ["readme.mjs"])) > 5);
});

test("its types, as installed, accept that example and catch a wrong key", () => {
  const example = readFileSync("readme.mjs", "utf8").replace(/import .*"node:fs";/, "declare const readFileSync: (path: string) => Uint8Array;");
  writeFileSync("typed.mts", `${example}// @ts-expect-error\ntruck.set("throtle", 1);\n`);
  execFileSync(join(source, "examples/web/node_modules/.bin/tsc"),
    ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "typed.mts"], { stdio: ["ignore", 2, 2] });
});

test("its names of keys and calls, and its version, are the library's", () => {
  for (const [name, key] of Object.entries({ ...native.CONTROLS, ...native.SIGNALS })) assert.equal(keyInfo(name).key, key);
  const declared = [...readFileSync("node_modules/rigsim/dist/api.d.ts", "utf8").matchAll(/^ +(rigsim_\w+)\(/gm)].map(([, name]) => name);
  assert.deepEqual(declared.sort(), Object.keys(native.c).filter((name) => name.startsWith("rigsim_")).sort());
  assert.equal(JSON.parse(readFileSync("node_modules/rigsim/package.json")).version, native.textAt(native.c.rigsim_version()));
});

test("a thrown actor follows a parabola", () => {
  const world = new World({ gravity: [0, -2, 0] }), actor = world.spawn(truck, { position: [1e5, 50, 0], yaw: Math.PI / 2 });
  const { position: [x, y, z] } = actor.state();
  actor.applyImpulse([0, 0, 0.5 * truck.info.mass]);
  world.advance(0.5);
  near(Math.cos(actor.get("heading")), -1, 1e-3);
  actor.state().position.forEach((value, axis) => near(value, [x, y - 0.25, z + 0.25][axis], 0.005));
  near(actor.positions([1, 0, 0, -1e5, 0, 1, 0, 0, 0, 0, 1, 0])[0], actor.node(0).position[0] - 1e5, 1e-5);
});

test("a crash is told of, bends beams, and is repaired", () => {
  const [world, actor] = crashing();
  world.advance(0.4);
  const impact = world.drainEvents().find(({ kind, otherUser }) => kind === C.EVENT_IMPACT && otherUser === 7n);
  assert.equal(impact.actor, actor.handle);
  near(impact.speed, 20, 1);
  assert.ok(actor.beams().flags.some((flags) => flags & C.BEAM_STATE_BENT));
  assert.ok(actor.get("damage", C.ZONE_FRONT) > actor.get("damage", C.ZONE_REAR));
  actor.repair();
  assert.equal(actor.get("damage"), 0);
  assert.equal(world.castRay({ origin: [-3, 9, 4] }).distance, 6);
  assert.equal(world.castRay({ origin: [0, 9, 0], direction: [0, 1, 0] }), undefined);
});

test("a snapshot replays exactly, brings actors back, and can carry its rigs", () => {
  const [world, actor] = crashing();
  world.advance(0.1);
  const [saved, whole] = [world.save(), world.save({ withRigs: true })];
  world.advance(0.2);
  const hash = world.hash();
  actor.destroy();
  assert.throws(() => actor.state(), { status: C.ERROR_STALE_HANDLE });
  assert.throws(() => world.restore(saved.subarray(0, 100)), RigsimError);
  world.restore(saved);
  world.advance(0.2);
  assert.deepEqual([world.hash(), world.actors()], [hash, [actor]]);
  const other = new World();
  other.restore(whole);
  assert.equal(other.actors()[0].rig.name, car.name);
  assert.ok(Model.load(other.actors()[0].rig).pieces.length > 0);
});

test("configurations, variables and packed rigs load", () => {
  const [road, trail] = [{}, { config: "trail", variables: { $lift: 0 } }].map((options) => Rig.load(samples, "sprig", options));
  assert.deepEqual([road.configurations, road.configuration, trail.configuration], [["road.pc", "trail.pc"], "road.pc", "trail.pc"]);
  assert.equal(trail.rows("variables").find(({ name }) => trail.text(name).endsWith("lift")).value, 0);
  assert.equal(Rig.load(new Files({ packed: trail.pack() }), "packed").info.fingerprint, trail.info.fingerprint);
});

test("a map is found, stood on and drawn", async () => {
  assert.deepEqual(findContents(samples).filter(({ kind }) => kind === C.CONTENT_TERRAIN), [{ path: MAP, kind: C.CONTENT_TERRAIN }]);
  const terrain = Terrain.load(samples, MAP), world = new World();
  world.useTerrain(terrain);
  const actor = world.spawn(car, { position: terrain.info.start, yaw: terrain.info.startHeading, flags: C.SPAWN_ON_GROUND });
  world.advance(0.5);
  near(actor.state().boundsMin[1], 10.05, 0.03);
  const looks = await Looks.load(terrain), batches = looks.still().children;
  assert.equal(batches.reduce((sum, { count }) => sum + count, 0), looks.model.pieces.length);
});

test("three.js objects follow their actor, and crumple with it", async () => {
  const [world, actor] = crashing(), looks = await Looks.load(car), body = looks.follow(actor), beams = new BeamsObject(actor);
  const box = () => body.children.filter(({ visible }) => visible).reduce((all, mesh) => {
    mesh.updateWorldMatrix(true, false);
    return all.expandByObject(mesh, true);
  }, new Box3());
  const length = box().getSize(new Vector3()).x;
  world.advance(0.25);
  [body, beams].forEach((object) => object.update());
  near(box().max.x, actor.state().boundsMax[0], 0.1); // the tail, 3 m on from where it was
  near(box().min.x, actor.state().boundsMin[0], 0.1); // the nose, whose bumper stands 6 cm proud of the nodes
  assert.ok(box().getSize(new Vector3()).x < length - 0.3);
  assert.equal(beams.count, actor.beams().flags.filter((flags) => !(flags & (C.BEAM_STATE_BROKEN | C.BEAM_STATE_IDLE))).length);
});

test("a zip loads, whatever its separators", async () => {
  const files = await Files.fromZip(zipOf("möd\\crate.load", samples.get("crate.load"), { flags: 1 << 11 }));
  assert.equal(Rig.load(files, findContents(files)[0].path).info.fingerprint, Rig.load(samples, "crate.load").info.fingerprint);
  assert.deepEqual(files.paths, ["möd/crate.load"]);
});

test("a zip that is too large, lies, is damaged or is locked is refused", async () => {
  const text = "x".repeat(1 << 20), refuses = (zip, code) => assert.rejects(Files.fromZip(zip, "mod.zip"), failure(code));
  await refuses(zipOf("a", text, { size: 2 ** 31 }), "archive-too-large"); // unpacking it would find it damaged
  await refuses(zipOf("a", text, { size: 10 }), "damaged-archive");
  await refuses(zipOf("a", text, { crc: 1 }), "damaged-archive");
  await refuses(zipOf("a", text).subarray(0, 200), "damaged-archive");
  await refuses(zipOf("a", text, { flags: 1 }), "encrypted-archive");
});

test("bad files and bad calls say what is wrong", () => {
  assert.throws(() => Rig.load(new Files({ "bad.truck": "Bad\nbeams\n0, 1\n" }), "bad.truck"), /^RigsimError: bad\.truck[:\d]*: error: /);
  assert.throws(() => Rig.load(samples, "absent.truck"), { status: C.ERROR_NOT_FOUND });
  assert.equal(formatDiagnostic({ file: "a", line: 0, column: 0, severity: 2, message: "m", code: "c" }), "a: error: m [c]");
  const world = new World(), actor = world.spawn(car);
  assert.throws(() => actor.set("throtle", 1), /no control or signal "throtle"/);
  assert.throws(() => actor.get("wheel_speed", 9), /has no wheel_speed\.9/);
  assert.throws(() => actor.set("throttle", NaN), RigsimError);
  assert.throws(() => world.spawn(car, { postion: [0, 0, 0] }), /no field "postion"/);
  assert.throws(() => world.spawn(car, { position: [0, 0] }), /array of 3/);
  assert.throws(() => world.step(-1), RangeError);
  [world, world].forEach((twice) => twice.dispose());
  assert.throws(() => actor.state(), /disposed of/);
});

test("loading and stepping leak nothing", () => {
  const cycle = () => {
    const rig = Rig.load(samples, "crate.load"), world = new World(), model = Model.load(rig);
    model.readPose(world.spawn(rig), model.createPose());
    world.restore(world.save());
    findContents(samples);
    assert.throws(() => world.spawn(rig, { position: "abc" }), TypeError);
    [rig, model, world].forEach((owner) => owner.dispose());
  };
  const { malloc, free } = native.c, fill = (blocks = []) => {
    for (const size = native.c.memory.buffer.byteLength; native.c.memory.buffer.byteLength === size;) blocks.push(malloc(4096));
    return blocks;
  };
  const blocks = fill(); // so that a leak cannot hide in memory that is free already
  for (let i = 0; i < 5; i++) cycle();
  const size = native.c.memory.buffer.byteLength;
  for (let i = 0; i < 100; i++) cycle();
  assert.ok(native.c.memory.buffer.byteLength - size <= 1 << 17);
  blocks.forEach((block) => free(block));
});
