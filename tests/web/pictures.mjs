// Photographs the playground: each sample vehicle, a phone either way up, and the README's crash. pictures.mjs FOLDER
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Browser, serve, SIDEWAYS, UPRIGHT } from "./browser.mjs";

const SCREEN = { width: 1280, height: 720, mobile: false };
const [folder] = process.argv.slice(2), profile = await mkdtemp(join(tmpdir(), "rigsim-pictures-"));
const server = await serve(process.env.RIGSIM_SITE), browser = new Browser(profile);

async function photograph(name, address, seconds, keys = []) {
  await browser.evaluate(`window.before = playground.stage; location.hash = "${address}&picture=${name}"`);
  await browser.until("playground.stage !== before && busy.hidden");
  await browser.holding(keys, () => browser.evaluate(`while (playground.stage.world.time < ${seconds}) playground.update(0.05)`));
  await browser.evaluate("playground.frame(0)");
  await writeFile(join(folder, `web-${name}.png`), await browser.photograph());
}

try {
  await mkdir(folder, { recursive: true });
  await browser.open(`http://127.0.0.1:${server.address().port}/index.html`, SCREEN);
  await browser.until("!!window.playground");
  await browser.evaluate("playground.view.renderer.setAnimationLoop(null)"); // drawing in software is slow
  await photograph("crash", "crash=pileUp&kmh=80", 1.25);
  for (const vehicle of ["saloon", "coupe", "truck", "trailer", "boat", "aeroplane"]) await photograph(vehicle, `vehicle=${vehicle}`, 2, ["KeyW"]);
  for (const [name, screen] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
    await browser.resize(screen);
    await photograph(name, "crash=headOn", 1.1);
  }
} finally {
  await browser.close();
  server.close();
  await rm(profile, { recursive: true, force: true, maxRetries: 5 });
}
