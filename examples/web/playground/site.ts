// A map, in a world of its own, with what scenes need to know of it.
import { C, type Diagnostic, RigsimError, type Terrain, World } from "rigsim";
import { Vector3 } from "three";
import { type Entry, Loaded, type Vehicle } from "./garage.js";
import { type Spot, YARD_LEVEL, YARD_START } from "./scenes.js";
import { Route } from "./traffic.js";

const MOST_PLACED_RIGS = 12; // of those that a map places, the nearest to its start
const ROAD_SPEED = 17; // m/s
const MOORING_GRID = 96; // places tried along each side of the map
const MOORING_DEPTH = 1.5, MOORING_RADIUS = 12; // m
const SKY = 1000; // m above the water, from which it is sounded

export class Site {
  readonly world = new World();
  readonly start: Spot & { y: number };
  readonly road: Route | undefined;
  /** The rigs that the map places, by their index in its list. */
  readonly placed = new Map<number, Vehicle>();
  readonly diagnostics: Diagnostic[];
  readonly #empty: Uint8Array;

  private constructor(readonly map: Loaded<Terrain>, readonly hasYard: boolean) {
    const { start: [x, y, z], startHeading } = map.physics.info;
    this.world.useTerrain(map.physics);
    this.start = hasYard ? { ...YARD_START, y: YARD_LEVEL } : { x, y, z, yaw: startHeading };
    this.road = Route.alongRoad(map.physics, ROAD_SPEED);
    this.diagnostics = map.diagnostics;
    this.#empty = this.world.save();
  }

  static async load(entry: Entry, hasYard: boolean): Promise<Site> {
    const site = new Site(await Loaded.map(entry), hasYard), start = new Vector3().copy(site.start);
    const nearest = site.map.physics.list("rigs")
      .map(({ path, position }, index) => ({ path, index, distance: start.distanceTo(new Vector3(...position)) }))
      .filter(({ path }) => path).sort((a, b) => a.distance - b.distance).slice(0, MOST_PLACED_RIGS);
    for (const { path, index } of nearest) {
      const known = [...site.placed.values()].find((vehicle) => vehicle.entry.path === path);
      try {
        site.placed.set(index, known ?? await Loaded.vehicle({ ...entry, path }));
      } catch (error) {
        if (!(error instanceof RigsimError)) throw error;
        site.diagnostics.push(...error.diagnostics);
      }
    }
    return site;
  }

  /** Removes every actor, and sets the time back to 0. */
  clear(): void {
    this.world.restore(this.#empty);
  }

  /** The open water that is nearest to the start, if the map has any. */
  findMooring(): Vector3 | undefined {
    const { hasWater, waterLevel, corner, size } = this.map.physics.info;
    const isDeep = (x: number, z: number) =>
      !this.world.castRay({ origin: [x, waterLevel + SKY, z], length: SKY + MOORING_DEPTH, flags: C.RAY_NO_ACTORS });
    const isOpen = ({ x, z }: Vector3) =>
      [0, -1, 1].every((i) => [0, -0.5, 0.5].every((j) => isDeep(x + i * MOORING_RADIUS, z + j * MOORING_RADIUS)));
    const along = (axis: number, n: number) => corner[axis] + size * (n + 0.5) / MOORING_GRID;
    return Array.from({ length: hasWater ? MOORING_GRID ** 2 : 0 }, (_, n) =>
      new Vector3(along(0, n % MOORING_GRID), waterLevel, along(1, Math.floor(n / MOORING_GRID))))
      .sort((a, b) => a.distanceToSquared(this.start) - b.distanceToSquared(this.start)).find(isOpen);
  }

  dispose(): void {
    this.world.dispose();
    for (const loaded of [this.map, ...new Set(this.placed.values())]) loaded.dispose();
  }
}
