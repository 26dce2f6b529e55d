// The vehicles and maps that there are to choose from, and loading them with their looks.
import { C, type Diagnostic, Files, findContents, type LoadOptions, Rig, Terrain } from "rigsim";
import { Looks } from "rigsim/three";
import { type Sample, SAMPLES, YARD_OBJECTS } from "./scenes.js";

export interface Entry {
  label: string;
  files: Files;
  path: string;
  options: LoadOptions;
}

export interface Mod {
  vehicles: Entry[];
  maps: Entry[];
}

const HOME = "proving-ground/proving-ground.terrn2", HOME_YARD = "proving-ground/yard.tobj";
const UNDRIVEN_FILE = /\.(trailer|load|fixed)$/i;
const ADVICE: [kind: number, advice: string][] = [
  [C.CONTENT_ARCHIVE, "It is a pack of zips: unpack it, and drop one of those."],
  [C.CONTENT_ADD_ON, "It holds add-on parts, which alter another mod's vehicle and are not read."],
  [C.CONTENT_COMMON_PARTS, "It holds parts for other vehicles: drop it together with one of those."],
];

export async function openSamples(zip: Blob): Promise<{ samples: Record<Sample, Entry>; home: Entry }> {
  const files = await Files.fromZip(zip, "samples.zip");
  files.add(HOME_YARD, `${new TextDecoder().decode(files.get(HOME_YARD))}\n${YARD_OBJECTS}`);
  const entries = Object.entries(SAMPLES).map(([sample, [label, path]]) => [sample, { label, files, path, options: {} }]);
  return { samples: Object.fromEntries(entries), home: { label: "Proving ground", files, path: HOME, options: {} } };
}

/** What the files hold, with the vehicles that can be driven first. It throws if that is nothing. */
export function survey(files: Files): Mod {
  const contents = findContents(files);
  const pathsOf = (wanted: number) => contents.filter(({ kind }) => kind === wanted).map(({ path }) => path);
  const options = { commonFolders: pathsOf(C.CONTENT_COMMON_PARTS) };
  const entry = (path: string) => ({ label: path.split("/").at(-1)?.replace(/^\w+UID-|^\.$/, "") || "JBeam vehicle", files, path, options });
  // A lone file may be a vehicle whatever its name, as a hover script or a packed rig is.
  const isLone = !contents.length && files.paths.length === 1 && !files.paths[0].includes("/");
  const vehicles = isLone ? files.paths : pathsOf(C.CONTENT_VEHICLE), maps = pathsOf(C.CONTENT_TERRAIN);
  if (!vehicles.length && !maps.length) {
    const advice = ADVICE.find(([kind]) => pathsOf(kind).length)?.[1] ?? "";
    throw new Error(`There is no vehicle (a .truck or the like, or .jbeam files) and no map (a .terrn2) in it. ${advice}`);
  }
  vehicles.sort((a, b) => Number(UNDRIVEN_FILE.test(a)) - Number(UNDRIVEN_FILE.test(b)));
  return { vehicles: vehicles.map(entry), maps: maps.map(entry) };
}

/** A rig or a map, with its looks. */
export class Loaded<T extends Rig | Terrain> {
  private constructor(readonly entry: Entry, readonly physics: T, readonly looks: Looks) {}

  static async #dress<T extends Rig | Terrain>(entry: Entry, physics: T): Promise<Loaded<T>> {
    return new Loaded(entry, physics, await Looks.load(physics));
  }

  static async vehicle(entry: Entry, config?: string): Promise<Loaded<Rig>> {
    return Loaded.#dress(entry, Rig.load(entry.files, entry.path, { ...entry.options, config }));
  }

  static async map(entry: Entry): Promise<Loaded<Terrain>> {
    return Loaded.#dress(entry, Terrain.load(entry.files, entry.path, entry.options));
  }

  get diagnostics(): Diagnostic[] {
    return [...this.physics.diagnostics, ...this.looks.diagnostics];
  }

  dispose(): void {
    this.looks.dispose();
    this.physics.dispose();
  }
}

export type Vehicle = Loaded<Rig>;
