// Drives the playground with real key, mouse and touch events, and asks the simulation what came of them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { Browser, DESKTOP, serve, SIDEWAYS, UPRIGHT } from "./browser.mjs";

const RIGS = join(process.env.RIGSIM_SOURCE, "examples/rigs");
const folder = await mkdtemp(join(tmpdir(), "rigsim-web-"));
const server = await serve(process.env.RIGSIM_SITE), browser = new Browser(join(folder, "profile"));
const origin = `http://127.0.0.1:${server.address().port}/`;

afterEach(() => assert.deepEqual(browser.errors.splice(0), []));
after(async () => {
  await browser.close();
  server.close();
  await rm(folder, { recursive: true, force: true, maxRetries: 5 });
});

const TIME = "playground.stage.world.time", NAME = "playground.player.rig.name", IS_IDLE = "busy.hidden";
const signal = (name, index = 0) => `playground.player.get("${name}", ${index})`;
const read = (...key) => browser.evaluate(signal(...key));
const pass = async (seconds) => browser.until(`${TIME} > ${await browser.evaluate(TIME) + seconds}`);
const turned = (from) => `Math.sin(${signal("heading")} - ${from})`; // positive to the right
const choose = (label) => browser.click("button", label);

// Drawing in software costs far more than all else, so most frames are left undrawn. `frame(0)` is always drawn.
function drawSeldom(view) {
  const draw = view.draw.bind(view);
  let frames = 0;
  view.draw = (stage, seconds) => (seconds === 0 || frames++ % 60 === 0) && draw(stage, seconds);
}

async function pick(label, name) {
  await browser.press("KeyG");
  await choose(label);
  await browser.until(`${IS_IDLE} && ${NAME}.includes("${name}")`);
}

async function dropFile(name, contents, outcome) {
  await writeFile(join(folder, name), contents);
  await browser.drop(join(folder, name));
  await browser.until(`${IS_IDLE} && ${outcome}`);
}

function zip(name, ...paths) {
  execFileSync("python3", ["-m", "zipfile", "--create", join(folder, name), ...paths]);
  return join(folder, name);
}

test("it says that it is loading, and opens on the map with things to hit", async () => {
  await browser.open(`${origin}index.html?plain`, DESKTOP);
  await browser.until(`!!window.busy`);
  assert.match(await browser.text("busy"), /Loading/);
  await browser.until(`!!window.playground && ${IS_IDLE}`);
  assert.equal(await browser.evaluate("message.hidden"), true);
  await browser.evaluate(`(${drawSeldom})(playground.view)`);
  const heading = await read("heading");
  await browser.holding(["KeyW"], () => browser.until(`${signal("damage", 1)} > 0.01`));
  assert.ok(Math.abs(await browser.evaluate(turned(heading))) < 0.3);
  assert.ok(await browser.evaluate(`playground.stage.members.some(({ actor, route }) => route && actor.get("speed") > 5)`));
});

test("R starts again, with the camera; S reverses, and D steers", async () => {
  const camera = `["turn", "tilt", "reach"].map((name) => playground.view.camera[name])`;
  await browser.press("KeyR");
  const [view, heading] = [await browser.evaluate(camera), await read("heading")];
  await browser.dragging([{ x: 600, y: 380 }, { x: 700, y: 420 }]);
  assert.notDeepEqual(await browser.evaluate(camera), view);
  await browser.press("KeyR");
  assert.deepEqual([await browser.evaluate(camera), await read("damage")], [view, 0]);
  await browser.holding(["KeyS"], () => browser.until(`${signal("forward_speed")} < -1 && gear.textContent === "R"`));
  await browser.press("KeyR");
  await browser.holding(["KeyW", "KeyD"], () => browser.until(`${turned(heading)} > 0.15`));
});

test("the keys drive wherever the focus is, and work nothing else", async () => {
  await browser.press("KeyR");
  for (const label of ["Garage", "×"]) await choose(label);
  await browser.press("Tab");
  await browser.evaluate(`window.before = playground.stage; document.querySelector("[data-action=reset]").focus()`);
  await browser.press("Space");
  await browser.evaluate(`time.focus()`);
  const heading = await read("heading");
  await browser.holding(["ArrowUp", "ArrowLeft"], () => browser.until(`${turned(heading)} < -0.1`));
  assert.equal(await browser.evaluate("playground.stage === before"), true);
});

test("a crash shows by zone, and is rewound, scrubbed and repaired", async () => {
  const colour = (zone) => browser.evaluate(`document.getElementById("zone-${zone}").getAttribute("fill")`);
  await choose("Wall");
  await browser.frames();
  const whole = await colour("front");
  await browser.until(`${signal("damage", 1)} > 0.1`);
  await browser.press("KeyP");
  await browser.frames();
  assert.notEqual(await colour("front"), whole);
  assert.match(await browser.evaluate("location.hash"), /crash=wall/);
  await browser.holding(["KeyZ"], () => browser.until(`${signal("damage")} === 0 && ${signal("speed")} > 18`));
  const { x, y, width, height } = await browser.box("#time");
  await browser.dragging([{ x: x + width / 3, y: y + height / 2 }, { x: x + width, y: y + height / 2 }]);
  assert.ok(await read("damage", 1) > 0.09);
  await choose("Repair");
  assert.equal(await read("damage"), 0);
});

test("slow motion slows the world, and B shows its beams", async () => {
  await browser.press("KeyP");
  for (const key of ["KeyT", "KeyT", "KeyB"]) await browser.press(key);
  const played = await browser.evaluate(`{ const start = ${TIME}; playground.update(0.16); ${TIME} - start }`);
  assert.ok(Math.abs(played - 0.01) < 0.001, `${played} s were played`);
  await browser.evaluate("playground.frame(0)");
  const shown = `playground.view.scene.children.filter((one) => one.visible && one.actor === playground.player)`;
  assert.deepEqual(await browser.evaluate(`${shown}.map((one) => one.count)`), [await browser.evaluate("playground.player.rig.info.beamCount")]);
  for (const key of ["KeyT", "KeyB"]) await browser.press(key);
});

test("the car is drawn, and the mouse lifts it by a node", async () => {
  await browser.frames();
  const [red, green] = await browser.evaluate(`{
    playground.frame(0);
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.drawImage(view, view.width * 0.35, view.height * 0.62, 8, 8, 0, 0, 1, 1);
    [...pen.getImageData(0, 0, 1, 1).data];
  }`);
  assert.ok(red > 2 * green, `its paint is ${red}, ${green}`);
  const height = "playground.player.state().position[1]", before = await browser.evaluate(height);
  const { x, y } = await browser.evaluate(`playground.view.camera.target.clone().fromArray(playground.player.node(8).position).project(playground.view.camera)`);
  const from = { x: DESKTOP.width * (1 + x) / 2, y: DESKTOP.height * (1 - y) / 2 };
  // Only a little, since a long pull throws the car, which may then land on its side.
  await browser.dragging([from, { x: from.x, y: from.y - 70 }], () => browser.until(`${height} > ${before + 0.12}`));
  await browser.until(`${height} < ${before + 0.03}`);
});

test("a gamepad drives", async () => {
  await choose("Drive");
  const heading = await read("heading");
  await browser.evaluate(`navigator.getGamepads = () => [null,
    { axes: [0.8, 0, 0, 0], buttons: Array.from({ length: 16 }, (_, i) => ({ value: i === 7 ? 0.75 : 0, pressed: i === 7 })) }]; 0`);
  await browser.until(`${turned(heading)} > 0.1 && ${signal("throttle")} === 0.75`);
  await browser.evaluate("delete navigator.getGamepads");
});

test("a trailer lists no driving keys", async () => {
  assert.match(await browser.text("keys"), /throttle/);
  await pick("Trailer", "");
  await browser.until(`${IS_IDLE} && !/throttle|steer/.test(keys.textContent)`);
});

test("a dropped zip loads, with a choice of configurations; so does a folder", async () => {
  await browser.drop(zip("mod.zip", join(RIGS, "sprig")));
  await browser.until(`${IS_IDLE} && ${NAME}.includes("Sprig") && !garage.hidden`);
  await choose("trail");
  await browser.until(`${IS_IDLE} && playground.player.rig.configuration === "trail.pc"`);
  await browser.drop(join(RIGS, "proving-ground"));
  await browser.until(`${IS_IDLE} && !playground.setting.site.hasYard`);
  assert.ok(Math.abs(await browser.evaluate("playground.player.state().position[2]") - 356) < 0.5);
  assert.equal(await browser.evaluate("playground.player.rig.configuration"), "trail.pc");
});

test("names and warnings from a file stay text", async () => {
  const crate = await readFile(join(RIGS, "crate.load"), "utf8");
  await writeFile(join(folder, "<i>.load"), crate.replace(/.*/, "<img src=x> Crate\nshocks\n0, 1"));
  await browser.chooseFiles("file", [join(folder, "<i>.load")]);
  await browser.until(`${IS_IDLE} && document.getElementById("name").textContent === "<img src=x> Crate"`);
  assert.match(await browser.text("report"), /^<i>\.load:3:\d+: warning: /);
  assert.equal(await browser.evaluate(`document.querySelectorAll("img, i").length`), 0);
});

test("what cannot be used is explained and dismissed, and the last good vehicle drives on", async () => {
  await pick("Saloon", "Runabout");
  await browser.evaluate("window.before = playground.stage; 0");
  await dropFile("bad.truck", "Bad\nbeams\n0, 1\n", `report.textContent.includes("bad.truck")`);
  assert.match(await browser.text("report"), /^bad\.truck: error: /);
  await dropFile("bad.jbeam", '{"a": {\n"slotType": "main",\n"nodes": [ } }', `report.textContent.includes("bad.jbeam")`);
  assert.match(await browser.text("report"), /bad\.jbeam:3:10: error: .*unclosed-bracket/s);
  await dropFile("cut.zip", "PK", `report.textContent.includes("damaged-archive")`);
  const huge = await readFile(zip("huge.zip", join(RIGS, "crate.load")));
  huge.writeUInt32LE(2 ** 31, huge.lastIndexOf("PK\x01\x02") + 24); // the size that its index states
  await dropFile("huge.zip", huge, `report.textContent.includes("archive-too-large")`);
  await browser.click("#message .close");
  assert.deepEqual(await browser.evaluate("[message.hidden, playground.stage === before]"), [true, true]);
  await browser.holding(["KeyW"], () => browser.until(`${signal("speed")} > 1`));
});

test("an address chooses the crash", async () => {
  await browser.evaluate(`location.hash = "crash=tBone&kmh=50&vehicle=truck"`);
  await browser.until(`${IS_IDLE} && playground.setting.scene === "tBone"`);
  assert.deepEqual(await browser.evaluate("[playground.setting.kmh, playground.setting.vehicle.entry.path]"), [50, "hauler.truck"]);
  await pick("Saloon", "Runabout");
});

for (const [way, screen] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
  test(`on a phone held ${way}, nothing overlaps, two fingers drive, and a pinch zooms`, async () => {
    await browser.resize(screen);
    await browser.tap("button", "Drive");
    const boxes = await Promise.all(["h1", "header p", "#menu", "#crashes", "#gauges", "#stick", "#pedals", "#transport",
      "[data-action=slow]", "[data-action=reset]"].map(async (selector) => ({ selector, ...await browser.box(selector) })));
    for (const a of boxes) {
      assert.ok(a.width > 0 && a.left >= 0 && a.top >= 0 && a.right <= screen.width && a.bottom <= screen.height, a.selector);
      const meets = (b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      assert.equal(boxes.find(meets)?.selector, undefined, a.selector);
    }
    await browser.until(`playground.setting.scene === "drive"`);
    const [heading, fingers] = [await read("heading"), [await browser.middle("#more"), await browser.middle("#stick span", "◀")]];
    await browser.touching([fingers], () => browser.until(`${turned(heading)} < -0.1`));
    await pass(0.05);
    assert.deepEqual([await read("throttle"), await read("steer")], [0, 0]);
    const reach = await browser.evaluate("playground.view.camera.reach");
    await browser.touching([20, 30, 40].map((half) => [-half, half].map((x) => ({ x: screen.width - 90 + x, y: 230 }))));
    await browser.until(`Math.abs(playground.view.camera.reach - ${reach / 2}) < 0.01`);
  });
}

test("it has fetched only its own files, and sent nothing", () => {
  assert.ok(browser.requests.length > 3);
  assert.deepEqual(browser.requests.filter((request) => !request.startsWith(`GET ${origin}`) && !request.startsWith("GET data:")), []);
});
