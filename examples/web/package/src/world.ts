import { Actor, formatHash, type Pose, putPose, type Vector } from "./actor.js";
import { reporting } from "./loading.js";
import {
  c, C, check, type ColliderOptions, type Diagnostic, type Event, get, getBytes, getInteger, type Given, handlesAt,
  pointerAt, put, putDoubles, putStruct, type Ray, type RayHit, read, readArray, room, scoped, SIZES,
  type TerrainOptions, type WaterOptions, type WorldInfo, type WorldOptions,
} from "./native.js";
import { Owner } from "./owner.js";
import { Rig } from "./rig.js";
import type { Terrain } from "./terrain.js";

const EVENT_BATCH = 64;

/** Actors, their surroundings and time. It starts with a concrete plane at y = 0. */
export class World extends Owner {
  #actors = new Map<bigint, Actor>();
  // By pointer: each that has been spawned here, so that a snapshot can bring back an actor that is gone.
  readonly #rigs = new Map<number, Rig>();

  constructor(options: Given<Pick<WorldOptions, "flags" | "gravity" | "eventCapacity" | "contactCapacity">> = {}) {
    const create = (at: number) => c.rigsim_world_create(putStruct("WorldOptions", c.rigsim_world_options_init, options), at);
    super(Number(getInteger(create)), c.rigsim_world_destroy);
  }

  info(): WorldInfo {
    return get("WorldInfo", (at, size) => c.rigsim_world_get_info(this.pointer, at, size));
  }

  /** Seconds that have been simulated. */
  get time(): number {
    return Number(this.info().steps) / C.STEPS_PER_SECOND;
  }

  /** Takes exactly this many steps of 0.5 ms. */
  step(steps: number): void {
    if (steps !== steps >>> 0) throw new RangeError(`${steps} is no count of steps`);
    check(c.rigsim_world_step(this.pointer, steps));
  }

  /** Takes the steps that fit, and carries the rest of the time to the next call. */
  advance(seconds: number): void {
    check(c.rigsim_world_advance(this.pointer, seconds));
  }

  /** Of all its state, as `rigsim run --json` gives it. */
  hash(): string {
    return formatHash(getInteger((at) => c.rigsim_world_hash(this.pointer, at)));
  }

  // ---- Actors

  #adopt(handle: bigint, rig: Rig): Actor {
    const actor = new Actor(this, handle, rig);
    this.#rigs.set(rig.pointer, rig);
    this.#actors.set(handle, actor);
    return actor;
  }

  spawn(rig: Rig, pose: Pose = {}): Actor {
    return this.#adopt(getInteger((at) => c.rigsim_actor_spawn(this.pointer, rig.pointer, putPose(pose), at)), rig);
  }

  /** Spawns a rig where item `index` of the map's list of rigs puts it. */
  spawnOnMap(rig: Rig, terrain: Terrain, index: number): Actor {
    const spawn = (at: number) => c.rigsim_actor_spawn_on_map(this.pointer, rig.pointer, terrain.pointer, index, 0n, at);
    return this.#adopt(getInteger(spawn), rig);
  }

  #actorOf(handle: bigint): Actor {
    const pointer = Number(getInteger((at) => c.rigsim_actor_get_rig(this.pointer, handle, at)));
    const [known, rig] = [this.#actors.get(handle), this.#rigs.get(pointer)];
    if (rig && !rig.disposed) return known?.rig === rig ? known : this.#adopt(handle, rig);
    c.rigsim_rig_retain(pointer);
    return this.#adopt(handle, new Rig(pointer));
  }

  actors(): Actor[] {
    const { actorCount } = this.info();
    const handles = scoped(() => {
      const at = room(actorCount * SIZES.BigUint64);
      check(c.rigsim_world_list_actors(this.pointer, at, actorCount, room(SIZES.Uint32)));
      return [...handlesAt(at, actorCount)];
    });
    this.#actors = new Map(handles.map((handle) => [handle, this.#actorOf(handle)]));
    return [...this.#actors.values()];
  }

  /** Takes out what has happened since the last call, oldest first. An event's `kind` is one of `C.EVENT_*`. */
  drainEvents(): Event[] {
    return scoped(() => {
      const events: Event[] = [], at = room(EVENT_BATCH * SIZES.Event), count = room(SIZES.Uint32);
      do {
        check(c.rigsim_world_drain_events(this.pointer, at, SIZES.Event, EVENT_BATCH, count));
        events.push(...readArray("Event", at, pointerAt(count)));
      } while (pointerAt(count) === EVENT_BATCH);
      return events;
    });
  }

  // ---- Surroundings

  /** Takes a map's ground, objects, gravity and water. Removing the collider that it gives removes the solids. */
  useTerrain(terrain: Terrain, options: Given<TerrainOptions> = {}): bigint {
    return getInteger((at) => c.rigsim_world_use_terrain(
      this.pointer, terrain.pointer, putStruct("TerrainOptions", c.rigsim_terrain_options_init, options), at));
  }

  addCollider(options: Given<ColliderOptions>): bigint {
    return getInteger((at) =>
      c.rigsim_collider_add(this.pointer, putStruct("ColliderOptions", c.rigsim_collider_options_init, options), at));
  }

  /** What is not given stays as it is. */
  moveCollider(collider: bigint, to: Pick<Pose, "position" | "rotation" | "velocity" | "angularVelocity">): void {
    scoped(() => check(c.rigsim_collider_move(this.pointer, collider, putDoubles(to.position, 3),
      putDoubles(to.rotation, 4), putDoubles(to.velocity, 3), putDoubles(to.angularVelocity, 3))));
  }

  removeCollider(collider: bigint): void {
    check(c.rigsim_collider_remove(this.pointer, collider));
  }

  /** Still water at a level, water as `rigsim_water_options` describes it, or none. */
  setWater(water: number | Given<WaterOptions> | null): void {
    if (water === null) check(c.rigsim_world_remove_water(this.pointer));
    else if (typeof water === "number") check(c.rigsim_world_set_still_water(this.pointer, water));
    else scoped(() => check(c.rigsim_world_set_water(this.pointer, putStruct("WaterOptions", c.rigsim_water_options_init, water))));
  }

  setWind(velocity: Vector): void {
    scoped(() => check(c.rigsim_world_set_wind(this.pointer, putDoubles(velocity, 3))));
  }

  /** The first thing that a ray meets. By default it goes 1 km straight down. */
  castRay(ray: Given<Ray>): RayHit | undefined {
    return scoped(() => {
      const at = room(SIZES.RayHit);
      const status = c.rigsim_world_cast_ray(this.pointer, putStruct("Ray", c.rigsim_ray_init, ray), at, SIZES.RayHit);
      if (status === C.ERROR_NOT_FOUND) return undefined;
      check(status);
      return read("RayHit", at);
    });
  }

  // ---- Snapshots

  /** All that stepping changes. With its rigs, it opens without their files. */
  save({ withRigs = false } = {}): Uint8Array<ArrayBuffer> {
    return getBytes((...buffer) => (withRigs ? c.rigsim_world_save_with_rigs : c.rigsim_world_save)(this.pointer, ...buffer));
  }

  /**
   * Makes its actors those of a snapshot, and gives any warnings. `rigs` are needed only if they have never been
   * spawned here. Actors that were spawned since the save must be forgotten, as their handles will be used again.
   */
  restore(saved: Uint8Array, rigs: Rig[] = []): Diagnostic[] {
    for (const [pointer, rig] of this.#rigs) if (rig.disposed) this.#rigs.delete(pointer);
    for (const rig of rigs) this.#rigs.set(rig.pointer, rig);
    const pointers = Uint32Array.from(new Set([...rigs.map((rig) => rig.pointer), ...this.#rigs.keys()]));
    return reporting((report) =>
      c.rigsim_world_restore(this.pointer, put(saved), BigInt(saved.length), put(pointers), pointers.length, report));
  }
}
