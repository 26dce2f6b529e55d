// Models as three.js objects.
import * as THREE from "three";
import type { Actor } from "../actor.js";
import { C, type Diagnostic, type ModelMesh, type ModelPiece } from "../api.js";
import { FLOATS_PER_PLACEMENT, FLOATS_PER_VERTEX, Model, type ModelPose } from "../model.js";
import type { Rig } from "../rig.js";
import type { Terrain } from "../terrain.js";
import { createMaterial, decode, type Material } from "./materials.js";

const BATCH_SIZE = 200; // m: a map's like pieces are drawn, or passed over, together within squares of this side
const LEVEL = 12; // where a placement has it

function setRows(matrix: THREE.Matrix4, rows: ArrayLike<number>, at = 0): THREE.Matrix4 {
  for (let i = 0; i < 12; i++) matrix.elements[4 * (i % 4) + Math.floor(i / 4)] = rows[at + i];
  return matrix;
}

/** @internal Moves an object to its actor, and gives the transform into its axes. Far out, floats would be coarse. */
export function centreOn(object: THREE.Object3D, actor: Actor): number[] {
  const [x, y, z] = actor.state().position;
  object.position.set(x, y, z);
  return [1, 0, 0, -x, 0, 1, 0, -y, 0, 0, 1, -z];
}

/** The geometries of meshes over one array of vertices. Meshes with the same vertices share a buffer. */
class Geometries {
  readonly buffers = new Map<string, THREE.InterleavedBuffer>();
  readonly #made = new Map<ModelMesh, THREE.BufferGeometry>();

  constructor(readonly vertices: Float32Array, readonly indices: Uint32Array, readonly usage: THREE.Usage) {}

  of(mesh: ModelMesh): THREE.BufferGeometry {
    const { firstVertex, vertexCount, firstIndex, indexCount } = mesh, range = `${firstVertex}+${vertexCount}`;
    const floats = this.vertices.subarray(firstVertex * FLOATS_PER_VERTEX, (firstVertex + vertexCount) * FLOATS_PER_VERTEX);
    const buffer = this.buffers.get(range) ?? new THREE.InterleavedBuffer(floats, FLOATS_PER_VERTEX).setUsage(this.usage);
    const geometry = this.#made.get(mesh) ?? new THREE.BufferGeometry()
      .setIndex(new THREE.BufferAttribute(this.indices.subarray(firstIndex, firstIndex + indexCount), 1))
      .setAttribute("position", new THREE.InterleavedBufferAttribute(buffer, 3, 0))
      .setAttribute("normal", new THREE.InterleavedBufferAttribute(buffer, 3, 3))
      .setAttribute("uv", new THREE.InterleavedBufferAttribute(buffer, 2, 6));
    this.buffers.set(range, buffer);
    this.#made.set(mesh, geometry);
    return geometry;
  }

  dispose(): void {
    for (const geometry of this.#made.values()) geometry.dispose();
  }
}

function dress<M extends THREE.Mesh<THREE.BufferGeometry, Material>>(object: M, { name }: ModelMesh): M {
  return Object.assign(object, { name, matrixAutoUpdate: false, castShadow: !object.material.transparent, receiveShadow: true });
}

/** The looks of a rig or a map, loaded once for any number of objects. */
export class Looks {
  readonly materials: Material[];
  /** @internal */
  readonly rigid: Geometries;

  private constructor(readonly model: Model, textures: (THREE.Texture | undefined)[], readonly diagnostics: Diagnostic[]) {
    this.materials = model.materials.map((material) => createMaterial(material, textures));
    this.rigid = new Geometries(model.vertices, model.indices, THREE.StaticDrawUsage);
  }

  /** An image that cannot be decoded gets a warning and a plain colour. In Node, that is so of PNG and JPEG. */
  static async load(of: Rig | Terrain): Promise<Looks> {
    const model = Model.load(of), diagnostics = [...model.diagnostics];
    const textures = await Promise.all(model.textures.map((texture) => decode(texture).catch((error: Error) => {
      const message = `this image cannot be decoded (${error.message}), so a plain colour is used; save it as a PNG`;
      diagnostics.push({ severity: C.SEVERITY_WARNING, file: texture.name, line: 0, column: 0, code: "bad-texture", message });
      return undefined;
    })));
    return new Looks(model, textures, diagnostics);
  }

  /** An object for one actor of the rig. */
  follow(actor: Actor): ActorObject {
    return new ActorObject(this, actor);
  }

  /** An object that never moves: the map, or the rig at rest. */
  still(): THREE.Group {
    const batches = new Map<string, ModelPiece[]>(), group = new THREE.Group(), matrix = new THREE.Matrix4();
    for (const piece of this.model.pieces.filter(({ level, view }) => level > 0 && view < 0)) {
      const square = [3, 11].map((i) => Math.floor(piece.matrix[i] / BATCH_SIZE));
      // Instances cannot be mirrored one by one.
      const key = [piece.mesh, ...square, Math.sign(setRows(matrix, piece.matrix).determinant())].join();
      if (!batches.get(key)?.push(piece)) batches.set(key, [piece]);
    }
    for (const pieces of batches.values()) {
      const mesh = this.model.meshes[pieces[0].mesh];
      const object = dress(new THREE.InstancedMesh(this.rigid.of(mesh), this.materials[mesh.material], pieces.length), mesh);
      const side = setRows(matrix, pieces[0].matrix).determinant() < 0 ? -1 : 1;
      object.matrix.makeScale(side, 1, 1);
      pieces.forEach((piece, i) => object.setMatrixAt(i, setRows(matrix, piece.matrix).premultiply(object.matrix)));
      group.add(object);
    }
    return group;
  }

  /** Frees what its objects share. */
  dispose(): void {
    for (const material of this.materials) [material, material.map, material.alphaMap].forEach((one) => one?.dispose());
    this.rigid.dispose();
    this.model.dispose();
  }
}

/** An actor's looks, with one mesh for each piece of the model. Call `update` once the world has moved. */
export class ActorObject extends THREE.Group {
  /** The seat camera from which it is seen, which shows and hides some pieces. */
  view: number = C.VIEW_OUTSIDE;
  /** Its own copies of the model's, which may be repainted. */
  readonly materials: Material[];
  readonly #model: Model;
  readonly #pose: ModelPose;
  readonly #bending: Geometries;
  readonly #meshes: THREE.Mesh<THREE.BufferGeometry, Material>[];

  constructor(looks: Looks, public actor: Actor) {
    super();
    const model = (this.#model = looks.model);
    this.#pose = model.createPose();
    this.#bending = new Geometries(this.#pose.vertices, model.indices, THREE.DynamicDrawUsage);
    this.materials = looks.materials.map(copy);
    this.#meshes = model.pieces.map((piece, order) => {
      const mesh = model.meshes[piece.mesh], bends = mesh.firstVertex < model.bendingCount;
      const material = this.materials[mesh.material];
      // Lamps of one material are lit apart.
      const object = new THREE.Mesh((bends ? this.#bending : looks.rigid).of(mesh), isGlow(material) ? copy(material) : material);
      // Some pieces lie exactly on others, and the model has them in the order for that.
      return Object.assign(dress(object, mesh), { frustumCulled: !bends, renderOrder: material.transparent ? order : 0 });
    });
    for (const mesh of this.#meshes) this.add(mesh);
    this.update();
  }

  update(): void {
    const { pieces, meshes, materials } = this.#model, { placements } = this.#pose;
    this.#model.readPose(this.actor, this.#pose, centreOn(this, this.actor));
    for (const buffer of this.#bending.buffers.values()) buffer.needsUpdate = true;
    pieces.forEach(({ placement, view, mesh }, i) => {
      const object = this.#meshes[i], at = placement * FLOATS_PER_PLACEMENT, level = placements[at + LEVEL];
      setRows(object.matrix, placements, at);
      object.matrixWorldNeedsUpdate = true;
      object.visible = level > 0 && (view === C.VIEW_ALWAYS || view === this.view);
      if (isGlow(object.material)) object.material.opacity = level * materials[meshes[mesh].material].colour[3];
    });
  }

  /** Frees what it does not share, and takes it out of the scene. */
  override dispose(): void {
    this.#bending.dispose();
    for (const { material } of this.#meshes) material.dispose();
    this.removeFromParent();
  }
}

const isGlow = (material: Material) => material.blending === THREE.AdditiveBlending;
const copy = (material: Material): Material => Object.assign(material.clone(), { onBeforeCompile: material.onBeforeCompile });
