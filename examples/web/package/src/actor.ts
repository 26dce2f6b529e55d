import { RigsimError } from "./errors.js";
import { type Control, type Key, keyNumber } from "./keys.js";
import { reporting } from "./loading.js";
import {
  type ActorState, bytesAt, c, C, check, type Diagnostic, doublesAt, floatsAt, get, getBytes, getInteger, type Given,
  type NodeState, type Placement, put, putDoubles, putStruct, readArray, room, scoped, SIZES, type SpawnOptions,
} from "./native.js";
import type { Rig } from "./rig.js";
import type { World } from "./world.js";

export type Vector = ArrayLike<number>;

/** A `rigsim_spawn_options`. `yaw`, in radians to the left from facing -x, may stand for `rotation`. */
export type Pose = Given<SpawnOptions> & { yaw?: number };

export interface Beams {
  /** `C.BEAM_STATE_*` */
  flags: Uint32Array;
  /** N, positive in compression. */
  stress: Float32Array;
  /** m */
  restLength: Float32Array;
  /** N left. */
  strength: Float32Array;
}

const TRANSFORM = 12; // numbers in a 3 x 4 matrix

/** The quaternion of a turn to the left, in radians. Unlike one made with `Math.sin`, it is the same everywhere. */
export function rotationFromYaw(yaw: number): number[] {
  return scoped(() => {
    const at = room(4 * SIZES.Float64);
    check(c.rigsim_rotation_from_yaw(yaw, at));
    return [...doublesAt(at, 4)];
  });
}

/** @internal */
export function putPose({ yaw, ...pose }: Pose): number {
  if (yaw !== undefined && pose.rotation) throw new TypeError("give a yaw or a rotation, not both");
  return putStruct("SpawnOptions", c.rigsim_spawn_options_init,
    yaw === undefined ? pose : { ...pose, rotation: rotationFromYaw(yaw) });
}

/** @internal */
export const formatHash = (hash: bigint) => hash.toString(16).padStart(16, "0");

/** A rig alive in a world, from `World.spawn`. Once it is gone from there, its calls throw. */
export class Actor {
  /** Events and ray hits name it by its `handle`. */
  constructor(readonly world: World, readonly handle: bigint, readonly rig: Rig) {}

  /** How most calls of the C API begin. */
  get #id(): [number, bigint] {
    return [this.world.pointer, this.handle];
  }

  #checkKey(status: number, key: Key, index: number): void {
    if (status !== C.ERROR_UNSUPPORTED) return check(status);
    throw new RigsimError(`${this.rig.name} has no ${key}${index ? `.${index}` : ""}`, status);
  }

  /** Sets a control, from the next tick on. It throws if the rig has no use for it: see `Rig.count`. */
  set(control: Control, value: number | boolean, index = 0): this {
    this.#checkKey(c.rigsim_actor_set(...this.#id, keyNumber(control), index, Number(value)), control, index);
    return this;
  }

  /** Reads a signal, or what a control was last set to. */
  get(key: Key, index = 0): number {
    return scoped(() => {
      const at = room(SIZES.Float64);
      this.#checkKey(c.rigsim_actor_get(...this.#id, keyNumber(key), index, at), key, index);
      return doublesAt(at, 1)[0];
    });
  }

  /** Works the steering and the pedals for traffic. Call it ten times a second or more. `speed` is in m/s. */
  driveTowards(point: Vector, speed: number): void {
    scoped(() => check(c.rigsim_actor_drive_towards(...this.#id, putDoubles(point, 3), speed)));
  }

  /** The actor as one body. */
  state(): ActorState {
    return get("ActorState", (at, size) => c.rigsim_actor_get_state(...this.#id, at, size));
  }

  node(index: number): NodeState {
    return get("NodeState", (at, size) => c.rigsim_actor_get_node(...this.#id, index, at, size));
  }

  #readNodes(call: typeof c.rigsim_actor_read_positions, transform: Vector | undefined): Float32Array {
    const { nodeCount } = this.rig.info;
    return scoped(() => {
      const at = room(3 * nodeCount * SIZES.Float32);
      check(call(...this.#id, putDoubles(transform, TRANSFORM), at, 0, nodeCount));
      return floatsAt(at, 3 * nodeCount).slice();
    });
  }

  /** x, y and z of each node. `transform`, here and below, is a 3 x 4 matrix, row by row, into the host's axes. */
  positions(transform?: Vector): Float32Array {
    return this.#readNodes(c.rigsim_actor_read_positions, transform);
  }

  /** The same for drawing: between the last two steps, by the time that `World.advance` had left over. */
  smoothPositions(transform?: Vector): Float32Array {
    return this.#readNodes(c.rigsim_actor_read_smooth_positions, transform);
  }

  velocities(transform?: Vector): Float32Array {
    return this.#readNodes(c.rigsim_actor_read_velocities, transform);
  }

  beams(): Beams {
    const { beamCount } = this.rig.info, size = SIZES.BeamState;
    const { buffer } = scoped(() => {
      const at = room(beamCount * size);
      check(c.rigsim_actor_read_beams(...this.#id, at, size, beamCount));
      return bytesAt(at, beamCount * size).slice();
    });
    const [words, floats, stride] = [new Uint32Array(buffer), new Float32Array(buffer), size / SIZES.Float32];
    const column = (field: number) => new Float32Array(beamCount).map((_, i) => floats[stride * i + field]);
    const flags = new Uint32Array(beamCount).map((_, i) => words[stride * i]);
    return { flags, stress: column(1), restLength: column(2), strength: column(3) };
  }

  /** Where its body, wheels, cameras or other things of one kind are, for drawing. `kind` is one of `C.PLACE_*`. */
  placements(kind: number, transform?: Vector): Placement[] {
    const rig = Number(getInteger((at) => c.rigsim_actor_get_rig(...this.#id, at))); // `this.rig` may be disposed of
    const count = c.rigsim_rig_placement_count(rig, kind);
    return scoped(() => {
      const at = room(count * SIZES.Placement);
      check(c.rigsim_actor_read_placements(...this.#id, kind, putDoubles(transform, TRANSFORM), at, SIZES.Placement, count));
      return readArray("Placement", at, count);
    });
  }

  /** Makes it as a fresh spawn would be, by default where it last was one. */
  reset(pose?: Pose): void {
    scoped(() => check(c.rigsim_actor_reset(...this.#id, pose ? putPose(pose) : 0)));
  }

  /** Mends it where it stands, upright and at rest. */
  repair(): void {
    check(c.rigsim_actor_repair(...this.#id));
  }

  /** Moves it, with its damage. */
  teleport(pose: Pose): void {
    scoped(() => check(c.rigsim_actor_teleport(...this.#id, putPose(pose))));
  }

  /** `mode` is one of `C.MODE_*`. */
  setMode(mode: number): void {
    check(c.rigsim_actor_set_mode(...this.#id, mode));
  }

  /** Pushes, pulls or pins a node until that is replaced. `load` is one of `C.NODE_LOAD_*`. */
  setNodeLoad(node: number, load: number, vector?: Vector): void {
    scoped(() => check(c.rigsim_actor_set_node_load(...this.#id, node, load, putDoubles(vector, 3))));
  }

  /** In N s, to one node or shared among all. */
  applyImpulse(impulse: Vector, node: number = C.NONE): void {
    scoped(() => check(c.rigsim_actor_apply_impulse(...this.#id, node, putDoubles(impulse, 3))));
  }

  hash(): string {
    return formatHash(getInteger((at) => c.rigsim_actor_hash(...this.#id, at)));
  }

  save(): Uint8Array<ArrayBuffer> {
    return getBytes((...buffer) => c.rigsim_actor_save(...this.#id, ...buffer));
  }

  /** Takes on the saved state of any actor of the same vehicle, and gives any warnings. */
  restore(saved: Uint8Array): Diagnostic[] {
    return reporting((report) => c.rigsim_actor_restore(...this.#id, put(saved), BigInt(saved.length), report));
  }

  destroy(): void {
    check(c.rigsim_actor_destroy(...this.#id));
  }
}
