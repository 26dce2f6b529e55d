// Drives the web page with real key events, and reads only what it shows: page_test.mjs SITE [PICTURES]
import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Browser, serve } from "./browser.mjs";

const [site, pictures] = process.argv.slice(2).map((path) => resolve(path));
const folder = await mkdtemp(join(tmpdir(), "rigsim-web-"));
const server = await serve(site), browser = new Browser(join(folder, "profile"));

const titleOf = async (file) => (await readFile(join(site, "rigs", file), "utf8")).split("\n")[0].trim();
const turned = (from, to) => (to - from + 540) % 360 - 180; // degrees to the right

async function choose(file, title) {
  await browser.evaluate(`samples.value = "rigs/${file}"; samples.dispatchEvent(new Event("change"))`);
  title ??= await titleOf(file);
  await browser.until("name", (name) => name.includes(title));
  assert.equal(await browser.text("report"), "");
}

async function photograph(name) {
  if (!pictures) return;
  const { data } = await browser.send("Page.captureScreenshot");
  await writeFile(join(pictures, `web-${name}.png`), data, "base64");
}

// The first key is the throttle, and `side` is 1 if the second should steer right.
async function drives(name, speed, [throttle, steer], side) {
  const heading = await browser.until("heading", () => true);
  await browser.holding([throttle], async () => {
    await browser.until("speed", (now) => now > speed);
    assert.ok(Math.abs(turned(heading, await browser.text("heading"))) < 5, "it goes straight by itself");
    await browser.holding([steer], async () => {
      const now = await browser.until("heading", (now) => Math.abs(turned(heading, now)) > 12);
      assert.equal(Math.sign(turned(heading, now)), side);
      await photograph(name);
    });
  });
}

async function openOwn(name, text) {
  await writeFile(join(folder, name), text);
  await browser.chooseFiles("file", [join(folder, name)]);
}

const TESTS = {
  async "the car is there at first, and moves and steers"() {
    const title = await titleOf("runabout.truck");
    await browser.until("name", (name) => name === title);
    assert.match(await browser.text("keys"), /throttle.*steer/);
    await drives("car", 15, ["KeyW", "KeyD"], 1);
  },
  async "it is drawn"() {
    const colours = await browser.evaluate(`new Set(new Uint32Array(
      view.getContext("2d").getImageData(view.width / 2 - 50, view.height / 2 - 50, 100, 100).data.buffer)).size`);
    assert.ok(colours > 300, `the middle of the picture has only ${colours} colours`);
  },
  async "R resets it, and S reverses"() {
    await browser.holding(["KeyR"]);
    await browser.until("heading", (heading) => heading === "270");
    await browser.holding(["KeyS"], async () => {
      await browser.until("gear", (gear) => gear < 0);
      await browser.until("speed", (speed) => speed > 4);
    });
  },
  async "the truck drives by the arrows"() {
    await choose("hauler.truck");
    await drives("truck", 10, ["ArrowUp", "ArrowLeft"], -1);
  },
  async "the boat sails"() {
    await choose("boat.boat");
    await drives("boat", 12, ["KeyW", "KeyD"], 1);
  },
  async "the JBeam car drives"() {
    await choose("sprig", "Sprig");
    await drives("jbeam", 15, ["KeyW", "KeyA"], -1);
  },
  async "the aeroplane rolls"() {
    await choose("aeroplane.airplane");
    await browser.holding(["KeyW"], () => browser.until("speed", (speed) => speed > (pictures ? 105 : 10)));
    if (pictures) await browser.holding(["ArrowDown"], () => browser.until("altitude", (height) => height > 6));
    await photograph("aeroplane");
  },
  async "a file of one's own opens, and its name and warnings stay text"() {
    const crate = await readFile(join(site, "rigs/crate.load"), "utf8");
    await openOwn("<i>.load", crate.replace(/.*/, "<img src=x> Crate\nshocks\n0, 1"));
    await browser.until("name", (name) => name === "<img src=x> Crate");
    assert.match(await browser.text("report"), /^<i>\.load:3:\d+: warning: /);
    assert.equal(await browser.evaluate(`document.querySelectorAll("img, i").length`), 0);
  },
  async "a bad file is explained, and the last good rig drives on"() {
    await choose("runabout.truck");
    await openOwn("mod.zip", "PK");
    await browser.until("report", (report) => report.includes("Unpack"));
    await openOwn("bad.truck", "Bad\nbeams\n0, 1\n");
    await browser.until("report", (report) => /last good rig.*bad\.truck:\d+:\d+: error: /s.test(report));
    await browser.holding(["KeyW"], () => browser.until("speed", (speed) => speed > 5));
    assert.equal(await browser.text("name"), await titleOf("runabout.truck"));
    await photograph("bad-file");
  },
  async "a JBeam folder opens"() {
    await browser.chooseFiles("folder", [join(site, "rigs/sprig")]);
    await browser.until("name", (name) => name.includes("Sprig"));
    assert.equal(await browser.text("report"), "");
  },
};

let failed = 0;
try {
  await browser.open(`http://127.0.0.1:${server.address().port}/index.html`, ...(pictures ? [1100, 680] : [640, 400]));
  for (const [name, test] of Object.entries(TESTS)) {
    try {
      await test();
      assert.deepEqual(browser.errors.splice(0), []);
      console.log(`ok - ${name}`);
    } catch (error) {
      failed++;
      console.log(`not ok - ${name}\n${error.stack}`);
    }
  }
} finally {
  await browser.close();
  server.close();
  await rm(folder, { recursive: true, force: true, maxRetries: 5 });
}
console.log(`${Object.keys(TESTS).length - failed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
