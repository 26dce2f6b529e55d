// One scene being played: its actors, and the passing of time.
import { type Actor, C, type Event, type Rig, rotationFromYaw, type World } from "rigsim";
import { Box3, MathUtils, Quaternion, Vector3 } from "three";
import { type Hands, isIdle, setIfAble, takeSeat, work } from "./driving.js";
import type { Vehicle } from "./garage.js";
import { History, SNAPSHOT_STEPS } from "./history.js";
import {
  type Entrance, LEAD_TIME, PAINTS, PARKED, RUNWAY_START, type Sample, type Scene, SCENES, YARD_LEVEL, YARD_ROUTE,
} from "./scenes.js";
import type { Site } from "./site.js";
import { Route } from "./traffic.js";

// Drivers act at fixed steps and not at frames, so that a crash turns out the same however fast it is drawn.
const BEAT_STEPS = 40, BEAT = BEAT_STEPS / C.STEPS_PER_SECOND;
const CLEARANCE = 0.5; // m above the ground from which an actor is lowered on to it
const YARD_SPEED = 11; // m/s
const ROUTE_VEHICLES = 3;
const SLOWEST = 0.1, SLOWING = 0.08, RECOVERING = 0.25; // the rate of time in a crash, and s to get to it and back

export interface Member {
  actor: Actor;
  vehicle: Vehicle;
  paint?: number;
  route?: Route;
}

export interface Script {
  scene: Scene;
  /** m/s */
  speed: number;
  vehicle: Vehicle;
  extras: Partial<Record<Sample, Vehicle>>;
}

export const boundsOf = (rig: Rig) => new Box3().setFromPoints(rig.rows("nodes").map(({ position }) => new Vector3(...position)));
const turned = (vector: Vector3, yaw: number) => vector.applyQuaternion(new Quaternion(...rotationFromYaw(yaw)));

export class Stage {
  readonly world: World;
  readonly members: Member[] = [];
  readonly player: Actor;
  readonly history: History;
  /** Whether the player has taken over from the script. */
  isSteered = false;

  constructor(readonly site: Site, readonly script: Script) {
    const { scene, vehicle } = script;
    site.clear();
    this.world = site.world;
    this.player = scene === SCENES.drive ? this.#enterToDrive(vehicle) : this.#enter(vehicle, scene.player, !scene.needsYard);
    takeSeat(this.player);
    for (const extra of scene.others ?? []) this.#enter(this.#sample(extra.sample), extra, !scene.needsYard, extra.paint);
    for (const [index, placed] of site.placed) {
      this.#join({ actor: this.world.spawnOnMap(placed.physics, site.map.physics, index), vehicle: placed }, true);
    }
    if (scene === SCENES.drive) this.#populate();
    this.history = new History(this.world);
    this.history.record();
  }

  #sample(sample: Sample): Vehicle {
    return this.script.extras[sample] ?? this.script.vehicle;
  }

  #join(member: Member, isParked: boolean): Actor {
    if (this.members.length) setIfAble(member.actor, "parking_brake", isParked);
    this.members.push(member);
    return member.actor;
  }

  /** Puts its middle on a point, or if it is moving, its nose. */
  #spawn({ physics: rig }: Vehicle, point: Vector3, yaw: number, speed: number, flags: number = C.SPAWN_ON_GROUND): Actor {
    const bounds = boundsOf(rig), handle = bounds.getCenter(new Vector3()).setY(0);
    const position = point.clone().sub(turned(speed ? handle.setX(bounds.min.x) : handle, yaw)).toArray();
    return this.world.spawn(rig, { position, yaw, flags, velocity: turned(new Vector3(-speed, 0, 0), yaw).toArray() });
  }

  #enter(vehicle: Vehicle, { x, z, yaw, share = 0, delay = 0 }: Entrance, isFromStart: boolean, paint?: number): Actor {
    const origin = isFromStart ? this.site.start : { x: 0, y: YARD_LEVEL, z: 0, yaw: 0 }, speed = share * this.script.speed;
    const point = turned(new Vector3(speed * (LEAD_TIME + delay), CLEARANCE, 0), yaw).add({ x, y: 0, z });
    const actor = this.#spawn(vehicle, turned(point, origin.yaw).add(origin), origin.yaw + yaw, speed);
    return this.#join({ actor, vehicle, paint }, !speed);
  }

  #enterToDrive(vehicle: Vehicle): Actor {
    const { kind } = vehicle.physics, mooring = kind === C.KIND_BOAT && this.site.findMooring();
    if (mooring) return this.#join({ actor: this.#spawn(vehicle, mooring, 0, 0, 0), vehicle }, false);
    const needsRunway = kind === C.KIND_AIRCRAFT && this.site.hasYard;
    return this.#enter(vehicle, needsRunway ? RUNWAY_START : SCENES.drive.player, !needsRunway);
  }

  #populate(): void {
    const { hasYard, road } = this.site, vehicle = this.#sample("saloon"), paints = Object.values(PAINTS);
    for (const extra of hasYard ? PARKED : []) this.#enter(this.#sample(extra.sample), extra, false, extra.paint);
    const yard = hasYard && new Route(YARD_ROUTE.map(([x, z]) => new Vector3(x, YARD_LEVEL, z)), true, YARD_SPEED);
    for (const route of [yard, road].filter((route) => !!route)) {
      for (let n = 0; n < ROUTE_VEHICLES; n++) {
        const { point, yaw } = route.place(n, ROUTE_VEHICLES);
        const actor = this.#spawn(vehicle, point.clone().setY(point.y + CLEARANCE), yaw, YARD_SPEED);
        this.#join({ actor, vehicle, route, paint: paints[this.members.length % paints.length] }, false);
      }
    }
  }

  /** How fast the scene would have time run now: slowly through its crash. */
  get rate(): number {
    const { slow } = this.script.scene, time = this.world.time - LEAD_TIME, { smoothstep, lerp } = MathUtils;
    if (!slow || this.isSteered) return 1;
    return lerp(1, SLOWEST, smoothstep(time, slow[0] - SLOWING, slow[0]) - smoothstep(time, slow[1], slow[1] + RECOVERING));
  }

  #beat(hands: Hands, steps: number): void {
    this.isSteered ||= !isIdle(hands);
    work(this.player, hands, BEAT);
    for (const { actor, route } of this.members) route?.drive(actor);
    if (steps % SNAPSHOT_STEPS === 0) this.history.record();
  }

  /** Gives what happened meanwhile. */
  advance(seconds: number, hands: Hands): Event[] {
    this.history.branch();
    for (let left = seconds; left > 0;) {
      const before = Number(this.world.info().steps), slice = Math.min(left, (BEAT_STEPS - before % BEAT_STEPS) / C.STEPS_PER_SECOND);
      this.world.advance(slice);
      left -= slice;
      const steps = Number(this.world.info().steps);
      if (steps > before && steps % BEAT_STEPS === 0) this.#beat(hands, steps);
    }
    this.history.branch();
    return this.world.drainEvents();
  }

  repair(): void {
    this.player.repair();
    this.isSteered = true;
    this.history.record();
  }
}
