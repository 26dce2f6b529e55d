import { type Actor, C } from "rigsim";
import { MathUtils, Matrix4, PerspectiveCamera, Vector3 } from "three";
import { boundsOf, type Stage } from "./stage.js";

const FIELD = 50, NARROWEST_FIELD = 64; // degrees: up and down, and the least from side to side
const NEAR = 0.3, FAR = 1500; // m
const DISTANCE = 1.45; // in lengths of the vehicle's diagonal
const RISE = 0.13; // of that diagonal, by which it looks above the vehicle
const AHEAD = 0.3; // of its length, by which it looks towards the nose for a crash
const CHASE_LAG = 0.35, RETURN_LAG = 1.2, DODGE_LAG = 0.12; // s
const WALL_GAP = 0.4; // m
const STEEPEST = 1.45; // rad
const ZOOMS = [0.3, 8] as const;

const approach = (seconds: number, lag: number) => 1 - Math.exp(-seconds / lag);
const shortWay = (angle: number) => Math.atan2(Math.sin(angle), Math.cos(angle));

/** It stands where the scene says until the player drives, and then swings round behind. */
export class ChaseCamera extends PerspectiveCamera {
  readonly target = new Vector3();
  /** m across the vehicle. */
  size = 1;
  turn = 0;
  tilt = 0;
  reach = 1;
  #heading = 0;
  #middle = new Vector3();
  #ahead = 0; // m from the middle to what it looks at
  #freeShare = 1;

  constructor() {
    super(FIELD, 1, NEAR, FAR);
  }

  fit(aspect: number): void {
    const { degToRad, radToDeg } = MathUtils;
    this.aspect = aspect;
    this.fov = Math.max(FIELD, 2 * radToDeg(Math.atan(Math.tan(degToRad(NARROWEST_FIELD / 2)) / aspect)));
    this.updateProjectionMatrix();
  }

  reset({ player, script: { scene } }: Stage): void {
    const bounds = boundsOf(player.rig);
    ({ turn: this.turn, tilt: this.tilt, zoom: this.reach } = scene.camera);
    this.size = Math.max(bounds.getSize(new Vector3()).length(), 2);
    this.#middle = bounds.getCenter(new Vector3());
    this.#ahead = scene.player.share ? AHEAD * (bounds.max.x - bounds.min.x) : 0;
    this.#heading = player.get("heading");
    this.#freeShare = 1;
  }

  orbit(turn: number, tilt: number): void {
    this.turn = shortWay(this.turn + turn);
    this.tilt = MathUtils.clamp(this.tilt + tilt, 0, STEEPEST);
  }

  dolly(factor: number): void {
    this.reach = MathUtils.clamp(this.reach * factor, ...ZOOMS);
  }

  /** `seconds` are the viewer's, whatever the rate of the world's. */
  follow(actor: Actor, seconds: number, isDriving: boolean): void {
    const [{ matrix }] = actor.placements(C.PLACE_BODY), { sin, cos } = Math;
    this.target.copy(this.#middle).applyMatrix4(new Matrix4().fromArray([...matrix, 0, 0, 0, 1]).transpose());
    this.target.add({ x: this.#ahead * sin(this.#heading), y: 0, z: -this.#ahead * cos(this.#heading) });
    this.target.y += RISE * this.size * Math.min(this.reach, 1);
    if (isDriving) {
      this.#heading += shortWay(actor.get("heading") - this.#heading) * approach(seconds, CHASE_LAG);
      this.#ahead -= this.#ahead * approach(seconds, RETURN_LAG);
      this.turn -= this.turn * approach(seconds, RETURN_LAG);
    }
    const yaw = this.#heading - this.turn, distance = DISTANCE * this.size * this.reach;
    const back = new Vector3(-sin(yaw) * cos(this.tilt), sin(this.tilt), cos(yaw) * cos(this.tilt));
    const wall = actor.world.castRay({ origin: this.target.toArray(), direction: back.toArray(), length: distance, flags: C.RAY_NO_ACTORS });
    const free = wall ? Math.max(wall.distance - WALL_GAP, this.size / 2) / distance : 1;
    this.#freeShare += (free - this.#freeShare) * approach(seconds, DODGE_LAG);
    this.position.copy(this.target).addScaledVector(back, distance * this.#freeShare);
    this.lookAt(this.target);
    this.updateMatrixWorld();
  }
}
