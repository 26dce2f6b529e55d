// What driving leaves behind: shards from crashes, and skid marks. Both go by the world's time, so they rewind with it.
import { type Actor, C, type Event } from "rigsim";
import * as THREE from "three";
import { getOrZero } from "./driving.js";

const MOST_SHARDS = 1000, MOST_MARKS = 1500;
const SHATTERING_SPEED = 6; // m/s of an impact, below which nothing flies
const SHARDS_PER_SPEED = 2.5; // for each m/s
const SHARD_SPREAD = 0.6; // m from the impact within which they start
const SHARD_COLOURS = [0xdff3ff, 0xb8d8ea, 0xffffff, 0x20242a, 0xffa62b].map((hex) => new THREE.Color(hex));
const GRAVITY = 9.81; // m/s^2
const SKIDDING_SPEED = 4; // m/s at which a tread slides
const MARK_WIDTH = 0.2, MARK_LIFT = 0.015, SHORTEST_MARK = 0.25, LONGEST_MARK = 6; // m

interface Shard {
  time: number;
  flight: number;
  from: THREE.Vector3;
  velocity: THREE.Vector3;
  spin: THREE.Vector3;
  size: number;
  colour: THREE.Color;
}

const groundUnder = (actor: Actor, point: THREE.Vector3) =>
  actor.world.castRay({ origin: point.toArray(), flags: C.RAY_NO_ACTORS });

export class Traces extends THREE.Group {
  #shards: Shard[] = [];
  #marks: { time: number; matrix: THREE.Matrix4 }[] = [];
  #treads: (THREE.Vector3 | undefined)[] = []; // where each wheel's mark has got to
  readonly #shardMesh = new THREE.InstancedMesh(new THREE.TetrahedronGeometry().scale(1, 0.3, 0.7),
    new THREE.MeshLambertMaterial(), MOST_SHARDS);
  readonly #markMesh = new THREE.InstancedMesh(new THREE.PlaneGeometry(MARK_WIDTH, 1).rotateX(-Math.PI / 2),
    new THREE.MeshBasicMaterial({ color: 0, opacity: 0.4, transparent: true, depthWrite: false, polygonOffset: true, polygonOffsetFactor: -2 }),
    MOST_MARKS);

  constructor() {
    super();
    this.#shardMesh.setColorAt(0, SHARD_COLOURS[0]);
    for (const mesh of [this.#shardMesh, this.#markMesh]) this.add(Object.assign(mesh, { frustumCulled: false }));
  }

  /** Forgets what was left after this time. */
  cut(time: number): void {
    this.#shards = this.#shards.filter((shard) => shard.time <= time).slice(-MOST_SHARDS);
    this.#marks = this.#marks.filter((mark) => mark.time <= time).slice(-MOST_MARKS);
  }

  shatter(actor: Actor, { kind, speed, position, step, otherIndex }: Event): void {
    if (kind !== C.EVENT_IMPACT || speed < SHATTERING_SPEED || otherIndex !== C.NONE) return;
    const impact = new THREE.Vector3(...position), carried = new THREE.Vector3(...actor.state().velocity).multiplyScalar(0.1);
    const height = groundUnder(actor, impact)?.distance ?? 0, { randFloat, randInt } = THREE.MathUtils;
    for (let i = 0; i < SHARDS_PER_SPEED * speed; i++) {
      const velocity = new THREE.Vector3().randomDirection().multiplyScalar(randFloat(0.3, 1.5) * Math.sqrt(speed)).add(carried);
      velocity.y = Math.abs(velocity.y);
      const offset = velocity.clone().setLength(randFloat(0, SHARD_SPREAD));
      this.#shards.push({
        from: impact.clone().add(offset), velocity, time: Number(step) / C.STEPS_PER_SECOND,
        flight: (velocity.y + Math.sqrt(velocity.y ** 2 + 2 * GRAVITY * (height + offset.y))) / GRAVITY,
        spin: new THREE.Vector3().randomDirection().multiplyScalar(randFloat(5, 30)),
        size: randFloat(0.02, 0.06), colour: SHARD_COLOURS[randInt(0, SHARD_COLOURS.length - 1)],
      });
    }
  }

  skid(actor: Actor): void {
    actor.placements(C.PLACE_WHEELS).forEach(({ matrix }, wheel) => {
      const slides = getOrZero(actor, "wheel_slip", wheel) > SKIDDING_SPEED;
      const ground = slides ? groundUnder(actor, new THREE.Vector3(matrix[3], matrix[7], matrix[11])) : undefined;
      const from = this.#treads[wheel], to = ground && new THREE.Vector3(...ground.position).add({ x: 0, y: MARK_LIFT, z: 0 });
      const length = from && to ? from.distanceTo(to) : Infinity;
      if (length < SHORTEST_MARK) return;
      this.#treads[wheel] = to;
      if (!from || !to || length > LONGEST_MARK) return;
      const along = new THREE.Matrix4().lookAt(from, to, new THREE.Vector3(...ground.normal)).scale(new THREE.Vector3(1, 1, length));
      this.#marks.push({ time: actor.world.time, matrix: along.setPosition(from.clone().lerp(to, 0.5)) });
    });
  }

  update(now: number): void {
    const shards = this.#shards.filter(({ time }) => time <= now).slice(-MOST_SHARDS), piece = new THREE.Object3D();
    shards.forEach(({ time, flight, from, velocity, spin, size, colour }, i) => {
      const age = Math.min(now - time, flight);
      piece.position.copy(from).addScaledVector(velocity, age).y -= GRAVITY * age ** 2 / 2;
      piece.rotation.set(spin.x * age, spin.y * age, spin.z * age);
      piece.scale.setScalar(size);
      piece.updateMatrix();
      this.#shardMesh.setMatrixAt(i, piece.matrix);
      this.#shardMesh.setColorAt(i, colour);
    });
    const marks = this.#marks.filter(({ time }) => time <= now).slice(-MOST_MARKS);
    marks.forEach(({ matrix }, i) => this.#markMesh.setMatrixAt(i, matrix));
    [this.#shardMesh.count, this.#markMesh.count] = [shards.length, marks.length];
    for (const { instanceMatrix, instanceColor } of [this.#shardMesh, this.#markMesh]) {
      for (const attribute of [instanceMatrix, instanceColor]) if (attribute) attribute.needsUpdate = true;
    }
  }
}
