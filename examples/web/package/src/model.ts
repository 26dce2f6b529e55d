import type { Actor, Vector } from "./actor.js";
import { Files } from "./files.js";
import { load } from "./loading.js";
import {
  bytesAt, c, C, check, type Diagnostic, floatsAt, get, type ModelMaterial, type ModelMesh, type ModelPiece, put,
  putDoubles, scoped, SIZES, type Structs, wordsAt,
} from "./native.js";
import { Owner } from "./owner.js";
import { Rig } from "./rig.js";
import type { Terrain } from "./terrain.js";

/** Position, normal and texture coordinates. */
export const FLOATS_PER_VERTEX = SIZES.Vertex / SIZES.Float32;
/** A 3 x 4 matrix, row by row, and a level. */
export const FLOATS_PER_PLACEMENT = SIZES.Placement / SIZES.Float32;

export interface Texture {
  /** One of `C.IMAGE_*`. */
  format: number;
  name: string;
  /** The whole file. */
  bytes: Uint8Array<ArrayBuffer>;
}

/** What moves in a model, for one actor. */
export interface ModelPose {
  placements: Float32Array;
  /** These take the place of the model's first. */
  vertices: Float32Array;
}

/** The looks of a vehicle or a map, for any renderer, as rigsim/model.h describes them. */
export class Model extends Owner {
  readonly textures: Texture[];
  readonly materials: ModelMaterial[];
  readonly meshes: ModelMesh[];
  readonly pieces: ModelPiece[];
  readonly vertices: Float32Array;
  readonly indices: Uint32Array;
  /** Vertices at the start, which bend. */
  readonly bendingCount: number;
  readonly #placementCount: number;

  private constructor(pointer: number, readonly diagnostics: Diagnostic[]) {
    super(pointer, c.rigsim_model_destroy);
    const info = get("ModelInfo", (at, size) => c.rigsim_model_get_info(pointer, at, size));
    const list = <S extends keyof Structs>(struct: S, which: number, length: number) =>
      Array.from({ length }, (_, i) => get(struct, (at, size) => c.rigsim_model_get(pointer, which, i, at, size)));
    this.textures = list("ModelTexture", C.MODEL_TEXTURES, info.textureCount)
      .map(({ format, name, bytes, size }) => ({ format, name, bytes: bytesAt(bytes, size).slice() }));
    this.materials = list("ModelMaterial", C.MODEL_MATERIALS, info.materialCount);
    this.meshes = list("ModelMesh", C.MODEL_MESHES, info.meshCount);
    this.pieces = list("ModelPiece", C.MODEL_PIECES, info.pieceCount);
    this.vertices = floatsAt(info.vertices, info.vertexCount * FLOATS_PER_VERTEX).slice();
    this.indices = wordsAt(info.indices, info.indexCount).slice();
    this.bendingCount = info.bendingCount;
    this.#placementCount = info.placementCount;
  }

  /** Reads it from the files that the rig or map came from. What is missing gets a warning and a stand-in. */
  static load(of: Rig | Terrain): Model {
    const { files, path, options } = of.origin ?? { files: new Files(), path: "", options: {} };
    // All the files are one mod, wherever in it the vehicle or the map lies.
    const origin = { files, path, options: { ...options, commonFolders: [...options.commonFolders ?? [], "."] } };
    return new Model(...load(origin, (pathAt, ...rest) => of instanceof Rig
      ? c.rigsim_model_load(of.pointer, of.origin ? pathAt : 0, ...rest)
      : c.rigsim_model_load_terrain(of.pointer, ...rest)));
  }

  /** Room for `readPose`. Each actor needs its own. */
  createPose(): ModelPose {
    return {
      placements: new Float32Array(this.#placementCount * FLOATS_PER_PLACEMENT),
      vertices: this.vertices.slice(0, this.bendingCount * FLOATS_PER_VERTEX),
    };
  }

  /** Brings a pose up to date with an actor of this model's rig. `transform` is a 3 x 4 matrix, row by row. */
  readPose(actor: Actor, { placements, vertices }: ModelPose, transform?: Vector): void {
    scoped(() => {
      const [placementsAt, verticesAt] = [put(placements), put(vertices)];
      check(c.rigsim_actor_read_model(actor.world.pointer, actor.handle, this.pointer, putDoubles(transform, 12), placementsAt,
        SIZES.Placement, placements.length / FLOATS_PER_PLACEMENT, verticesAt, vertices.length / FLOATS_PER_VERTEX));
      placements.set(floatsAt(placementsAt, placements.length));
      vertices.set(floatsAt(verticesAt, vertices.length));
    });
  }
}
