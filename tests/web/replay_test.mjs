// Works the page that `rigsim run --html` writes, with real key, mouse and touch events.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { Browser, DESKTOP, serve, SIDEWAYS, UPRIGHT } from "./browser.mjs";

const { RIGSIM_SOURCE: source, RIGSIM_COMMAND: command } = process.env;
const folder = await mkdtemp(join(tmpdir(), "rigsim-replay-"));
execFileSync(command, ["run", join(source, "examples/rigs/crate.load"), "--seconds", "60", "--html", join(folder, "replay.html")]);
const server = await serve(folder), browser = new Browser(join(folder, "profile"));

afterEach(() => assert.deepEqual(browser.errors.splice(0), []));
after(async () => {
  await browser.close();
  server.close();
  await rm(folder, { recursive: true, force: true, maxRetries: 5 });
});

test("the address sets the time, also when it changes", async () => {
  await browser.open(`http://127.0.0.1:${server.address().port}/replay.html#t=1`, DESKTOP);
  await browser.until(`window.clock?.textContent === "1.00 s"`);
  await browser.evaluate(`location.hash = "t=2"`);
  await browser.until(`clock.textContent === "2.00 s"`);
});

for (const control of ["#scrub", "#play"]) {
  test(`Space and the arrows work, once each, after ${control} has been used`, async () => {
    await browser.click(control);
    const wasPlaying = await browser.evaluate("state.playing");
    await browser.press("Space");
    assert.equal(await browser.evaluate("state.playing"), !wasPlaying);
    await browser.press("ArrowLeft");
    const frame = await browser.evaluate("state.frame");
    await browser.press("ArrowRight");
    assert.deepEqual(await browser.evaluate("[state.frame, state.playing]"), [frame + 1, false]);
  });
}

test("on a phone, the picture has most of the room and a pinch zooms it", async () => {
  for (const screen of [UPRIGHT, SIDEWAYS]) {
    await browser.resize(screen);
    await browser.frames();
    const { width, height } = await browser.box("#view"), distance = await browser.evaluate("camera.distance");
    assert.ok(width > 370 && height > 310, `it is ${width} by ${height}`);
    assert.ok((await browser.box("#gear")).bottom <= screen.height);
    await browser.touching([80, 60, 40].map((half) => [-half, half].map((x) => ({ x: 180 + x, y: 200 }))));
    await browser.until(`Math.abs(camera.distance - ${2 * distance}) < 0.01`);
  }
});
