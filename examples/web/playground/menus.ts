// Choosing crashes, vehicles and maps: by buttons, by dropping files, and by the page's address.
import { C } from "rigsim";
import { element, setText, showChoices } from "./dom.js";
import { nameOf, type Picked, readAll } from "./dropping.js";
import { type Entry, Loaded, survey } from "./garage.js";
import { say, sayError, sayWarnings, showBusy } from "./hud.js";
import type { Playground, Setting } from "./playground.js";
import { type Sample, type Scene, type SceneName, SCENES, SPEEDS } from "./scenes.js";
import { Site } from "./site.js";

const KMHS = [10, 300] as const; // that an address may ask for
const PAINT_TIME = 50; // ms in which the browser can show that the page is busy

export class Menus {
  readonly #vehicles: Entry[];
  readonly #maps: Entry[];
  #queue = Promise.resolve();

  constructor(readonly playground: Playground, readonly samples: Record<Sample, Entry>, readonly home: Entry) {
    this.#vehicles = Object.values(samples);
    this.#maps = [home];
  }

  #offers(name: string): name is SceneName {
    const scene: Scene | false = Object.hasOwn(SCENES, name) && SCENES[name as SceneName];
    return scene && (!scene.needsYard || this.playground.setting.site.hasYard);
  }

  play(changes: Partial<Setting>): void {
    const { playground } = this, before = playground.setting;
    playground.play(changes);
    playground.input.flies = playground.player.rig.kind === C.KIND_AIRCRAFT;
    if (playground.setting.vehicle !== before.vehicle) before.vehicle.dispose();
    if (playground.setting.site !== before.site) before.site.dispose();
    this.#show();
  }

  nextSpeed(): void {
    const { kmh, scene } = this.playground.setting;
    this.playground.setting.kmh = SPEEDS.find((speed) => speed > kmh) ?? SPEEDS[0];
    if (scene === "drive") this.#show();
    else this.play({});
  }

  #show(): void {
    const { site, vehicle, scene, kmh } = this.playground.setting, { configurations, configuration } = vehicle.physics;
    setText(element("kmh"), `${kmh} km/h`);
    showChoices("scenes", Object.keys(SCENES).filter((name) => this.#offers(name)).map((name) =>
      ({ label: SCENES[name].label, isChosen: name === scene, choose: () => this.play({ scene: name }) })));
    showChoices("vehicles", this.#vehicles.map((entry) =>
      ({ label: entry.label, isChosen: entry === vehicle.entry, choose: () => this.#load(entry.label, () => this.#take(entry)) })));
    showChoices("configs", (configurations.length > 1 ? configurations : []).map((name) => ({
      label: name.replace(/\.pc$/i, ""), isChosen: name === configuration, choose: () => this.#load(name, () => this.#take(vehicle.entry, name)),
    })));
    showChoices("maps", this.#maps.map((entry) =>
      ({ label: entry.label, isChosen: entry === site.map.entry, choose: () => this.#load(entry.label, () => this.#visit(entry)) })));
    history.replaceState(null, "", this.#address());
  }

  // ---- Loading, one thing after another. What cannot be used changes nothing.

  #load(name: string, work: () => Promise<void>): Promise<void> {
    return (this.#queue = this.#queue.then(async () => {
      showBusy(`Loading ${name}…`);
      element("garage").hidden = true;
      await new Promise((resolve) => setTimeout(resolve, PAINT_TIME));
      await work().catch((error: unknown) => sayError(`${name} cannot be used, so nothing has changed`, error));
      showBusy("");
    }));
  }

  async #take(entry: Entry, config?: string, changes: Partial<Setting> = {}): Promise<void> {
    const vehicle = await Loaded.vehicle(entry, config), { kind } = vehicle.physics;
    this.play({ vehicle, ...(kind !== C.KIND_LAND && { scene: "drive" }), ...changes });
    sayWarnings(entry.label, vehicle.diagnostics);
  }

  async #visit(entry: Entry): Promise<void> {
    const site = await Site.load(entry, entry === this.home);
    this.play({ site, scene: "drive" });
    sayWarnings(entry.label, site.diagnostics);
  }

  /** Adds what these hold to the garage, in place of any of the same paths, and loads their first map or vehicle. */
  async open(finding: Promise<Picked[]>): Promise<void> {
    showBusy("Reading…");
    const chosen = await finding.finally(() => showBusy(""));
    if (!chosen.length) return say("There is nothing in that to open");
    await this.#load(nameOf(chosen), async () => {
      const { vehicles, maps } = survey(await readAll(chosen)), isAlone = vehicles.length + maps.length === 1;
      const keep = () => {
        for (const [list, added] of [[this.#vehicles, vehicles], [this.#maps, maps]]) {
          const isKept = (old: Entry) => old.files === this.home.files || !added.some(({ path }) => path === old.path);
          list.splice(0, list.length, ...list.filter(isKept), ...added);
        }
        this.#show();
      };
      if (!isAlone) keep(); // the others may be sound, even if the first is not
      await (maps.length ? this.#visit(maps[0]) : this.#take(vehicles[0]));
      keep();
      const hasChoice = maps.length ? maps.length > 1 : !isAlone || this.playground.player.rig.configurations.length > 1;
      element("garage").hidden = !hasChoice;
    });
  }

  // ---- The address, as in #crash=wall&kmh=110&vehicle=truck. It can name only the samples.

  #address(): string {
    const { vehicle, scene, kmh } = this.playground.setting, fields = new URLSearchParams();
    const sample = Object.entries(this.samples).find(([, entry]) => entry === vehicle.entry)?.[0];
    if (scene !== "drive") Object.entries({ crash: scene, kmh }).forEach(([name, value]) => fields.set(name, String(value)));
    if (sample && sample !== "saloon") fields.set("vehicle", sample);
    if (sample && vehicle.physics.configuration) fields.set("config", vehicle.physics.configuration);
    return Object.assign(new URL(location.href), { hash: fields.toString() }).href;
  }

  obeyAddress(): Promise<void> {
    const fields = new URLSearchParams(location.hash.slice(1)), crash = fields.get("crash") ?? "", name = fields.get("vehicle") ?? "";
    const entry = this.samples[Object.hasOwn(this.samples, name) ? name as Sample : "saloon"];
    const kmh = Math.min(Math.max(Number(fields.get("kmh")) || this.playground.setting.kmh, KMHS[0]), KMHS[1]);
    return this.#load(entry.label, () =>
      this.#take(entry, fields.get("config") ?? undefined, { kmh, scene: this.#offers(crash) ? crash : "drive" }));
  }

  async share(): Promise<void> {
    const { vehicle, site } = this.playground.setting, url = location.href;
    const note = vehicle.entry.files === this.home.files && site.hasYard ? "" : " It does not carry your own files.";
    try {
      if (navigator.share && matchMedia("(pointer: coarse)").matches) return await navigator.share({ title: document.title, url });
      await navigator.clipboard.writeText(url);
      say(`The link to this scene is copied.${note}`);
    } catch {
      say(`Copy this link to the scene.${note}`, [url], "asking");
    }
  }
}
