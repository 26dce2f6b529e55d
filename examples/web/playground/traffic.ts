// Vehicles that follow a route. They remember nothing, so rewinding the world rewinds them too.
import { type Actor, type Terrain } from "rigsim";
import { Quaternion, Vector3 } from "three";
import { setIfAble } from "./driving.js";

const LOOK_AHEAD = 6, LOOK_AHEAD_TIME = 0.6; // m, and s at its speed on top of that
const POINT_SPACING = 4; // m, at most
const LOOP_GAP = 15; // m between the ends of a road that is a circuit, at most
const FEWEST_POINTS = 20; // of a road that is worth driving
const WRECKED = 0.02; // the damage at which a driver gives up

export class Route {
  readonly points: Vector3[];

  /** `speed` is in m/s. */
  constructor(corners: Vector3[], readonly isLoop: boolean, readonly speed: number) {
    this.points = corners.flatMap((from, i) => {
      const to = corners[i + 1] ?? (isLoop ? corners[0] : from), parts = Math.ceil(from.distanceTo(to) / POINT_SPACING);
      return Array.from({ length: parts }, (_, part) => from.clone().lerp(to, part / parts));
    });
  }

  /** The right-hand lane of the map's longest road. */
  static alongRoad(terrain: Terrain, speed: number): Route | undefined {
    const [road] = terrain.list("roads").sort((a, b) => b.pointCount - a.pointCount);
    if (!road || road.pointCount < FEWEST_POINTS) return undefined;
    const lane = terrain.list("road_points").slice(road.firstPoint, road.firstPoint + road.pointCount)
      .map(({ position, rotation, width }) =>
        new Vector3(0, 0, -width / 4).applyQuaternion(new Quaternion(...rotation)).add(new Vector3(...position)));
    return new Route(lane, lane[0].distanceTo(lane[lane.length - 1]) < LOOP_GAP, speed);
  }

  /** Of `count` places that are evenly spread along it, the n-th. */
  place(n: number, count: number): { point: Vector3; yaw: number } {
    const at = Math.floor(n * (this.points.length - 1) / count), point = this.points[at], next = this.points[at + 1];
    return { point, yaw: Math.atan2(next.z - point.z, point.x - next.x) };
  }

  drive(actor: Actor): void {
    const { points } = this, here = new Vector3(...actor.state().position);
    const distances = points.map((point) => point.distanceToSquared(here));
    const nearest = distances.reduce((best, distance, i) => (distance < distances[best] ? i : best), 0);
    const reach = LOOK_AHEAD + LOOK_AHEAD_TIME * actor.get("speed");
    const onward = [...points.slice(nearest), ...(this.isLoop ? points.slice(0, nearest) : [])];
    const aim = onward.find((point) => point.distanceTo(here) > reach), stops = !aim || actor.get("damage") > WRECKED;
    actor.driveTowards((aim ?? here).toArray(), stops ? 0 : this.speed);
    setIfAble(actor, "hazard_lights", stops);
  }
}
