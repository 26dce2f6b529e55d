import * as THREE from "three";
import type { Actor } from "../actor.js";
import { type Beam, C } from "../api.js";
import { centreOn } from "./looks.js";

const ROD_SIDES = 4, ROD_AXIS = new THREE.Vector3(0, 1, 0);
const THINNEST = 0.002; // a radius, as a share of the rig's size. It doubles with the load
const [UNLOADED, COMPRESSED, STRETCHED, BENT] = [0xc9d1d9, 0xff2a10, 0x1070ff, 0xffc400].map((hex) => new THREE.Color(hex));
const GONE = C.BEAM_STATE_BROKEN | C.BEAM_STATE_IDLE;

/**
 * An actor's beams as rods: red in compression and blue in tension, fully so at a quarter of the force that would
 * harm them, and otherwise yellow once they are bent. Call `update` once the world has moved.
 */
export class BeamsObject extends THREE.InstancedMesh<THREE.BufferGeometry, THREE.MeshLambertMaterial> {
  readonly #beams: Beam[];
  readonly #radius: number;

  constructor(public actor: Actor) {
    const rod = new THREE.CylinderGeometry(1, 1, 1, ROD_SIDES, 1, true).translate(0, 0.5, 0);
    super(rod, new THREE.MeshLambertMaterial(), actor.rig.info.beamCount);
    this.#beams = actor.rig.rows("beams");
    const nodes = actor.rig.rows("nodes").map(({ position }) => new THREE.Vector3(...position));
    this.#radius = THINNEST * new THREE.Box3().setFromPoints(nodes).getSize(new THREE.Vector3()).length();
    this.castShadow = true;
    this.frustumCulled = false;
    this.update();
  }

  update(): void {
    const nodes = this.actor.smoothPositions(centreOn(this, this.actor)), { flags, stress, strength } = this.actor.beams();
    const [from, along, scale] = [new THREE.Vector3(), new THREE.Vector3(), new THREE.Vector3()];
    const [turn, matrix, colour] = [new THREE.Quaternion(), new THREE.Matrix4(), new THREE.Color()];
    this.count = 0;
    this.#beams.forEach(({ a, b, yieldForce }, i) => {
      if (flags[i] & GONE) return;
      // By the root of the share, so that everyday loads show too.
      const load = Math.min(1, 2 * Math.sqrt(Math.abs(stress[i]) / Math.min(yieldForce, strength[i]))) || 0;
      const length = along.fromArray(nodes, 3 * b).sub(from.fromArray(nodes, 3 * a)).length(), radius = this.#radius * (1 + load);
      turn.setFromUnitVectors(ROD_AXIS, along.normalize());
      colour.lerpColors(flags[i] & C.BEAM_STATE_BENT ? BENT : UNLOADED, stress[i] > 0 ? COMPRESSED : STRETCHED, load);
      this.setMatrixAt(this.count, matrix.compose(from, turn, scale.set(radius, length, radius)));
      this.setColorAt(this.count++, colour);
    });
    this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }

  /** Frees all that it has, and takes it out of the scene. */
  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
    super.dispose();
    this.removeFromParent();
  }
}
