import type { Files } from "./files.js";
import { load, type LoadOptions, type Origin } from "./loading.js";
import { c, C, type Diagnostic, get, type Structs, type TerrainInfo } from "./native.js";
import { Owner } from "./owner.js";

const LISTS = {
  objects: [C.MAP_OBJECTS, "MapObject"],
  solids: [C.MAP_SOLIDS, "MapSolid"],
  surfaces: [C.MAP_SURFACES, "MapSurface"],
  roads: [C.MAP_ROADS, "MapRoad"],
  road_points: [C.MAP_ROAD_POINTS, "MapRoadPoint"],
  rigs: [C.MAP_RIGS, "MapRig"],
  event_boxes: [C.MAP_EVENT_BOXES, "MapEventBox"],
  places: [C.MAP_PLACES, "MapPlace"],
  missing: [C.MAP_MISSING, "MapMissing"],
} as const;

export type MapList = keyof typeof LISTS;

/** A map: its ground, water, roads and objects. */
export class Terrain extends Owner {
  readonly info: TerrainInfo;
  /** @internal */
  readonly origin: Origin;

  private constructor(origin: Origin, pointer: number, readonly diagnostics: Diagnostic[]) {
    super(pointer, c.rigsim_terrain_destroy);
    this.origin = origin;
    this.info = get("TerrainInfo", (at, size) => c.rigsim_terrain_get_info(pointer, at, size));
  }

  /** Reads a `.terrn2` or a `.terrn`, and the files that it names. */
  static load(files: Files, path: string, options: LoadOptions = {}): Terrain {
    const origin = { files, path, options };
    return new Terrain(origin, ...load(origin, c.rigsim_terrain_load));
  }

  /** What stands on it. */
  list<L extends MapList>(name: L): Structs[(typeof LISTS)[L][1]][] {
    const list = LISTS[name][0], struct: (typeof LISTS)[L][1] = LISTS[name][1];
    return Array.from({ length: c.rigsim_map_count(this.pointer, list) }, (_, i) =>
      get(struct, (at, size) => c.rigsim_map_get(this.pointer, list, i, at, size)));
  }
}
