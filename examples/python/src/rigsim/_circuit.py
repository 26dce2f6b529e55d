"""The task behind rigsim.gym: cars that each drive a route alone, all in one world."""
from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path as FilePath
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import constants
from ._convert import Doubles, Floats, Path, Records, array, real, unsigned
from ._description import Description, load
from ._errors import ArgumentError, UnsupportedError
from ._fleet import Fleet
from ._map import Map
from ._rig import Rig
from ._route import ACROSS, Route, dot, rightwards, unit
from ._world import World, rotation_from_yaw

Flags = NDArray[np.bool_]

SAMPLES = FilePath(__file__).parent / "samples"
TICK = constants.STEPS_PER_TICK / constants.STEPS_PER_SECOND  # s
CONTROLS = ["steer", "throttle", "brake"]
LOOK_AHEAD = np.array([10.0, 20.0, 40.0, 80.0])  # m along the route
FEATURES = ("speed", "slip_angle", "yaw_rate", "steering", "damage", "offset", "heading",
            *(f"bearing_{reach:g}" for reach in LOOK_AHEAD))
LIMIT = 5.0          # of every feature
USUAL_SPEED = 30.0   # m/s, which is observed as 1
CRAWL = 1.0          # m/s that slower cars count as doing, so that slip fades to 0 at rest
VERGE = 1.0          # m that a car's centre may be beyond the road's edge
LEAD_IN = 10.0       # m along a route that is no loop at which cars start, and before its end at which they finish
DROP = 0.5           # m above the route from which a car is lowered on to it
START_OFFSET = 0.25  # of the way to the road's edge, at most
START_TURN = 0.05    # rad, at most


@dataclass
class Outcome:
    """Each has a row for each car."""
    observations: Floats
    rewards: Doubles
    ended: Flags
    info: dict[str, NDArray[Any]]


def rig_of(vehicle: Path | Description | Rig | None) -> Rig:
    if isinstance(vehicle, Rig):
        return vehicle
    if isinstance(vehicle, Description):
        return Rig(vehicle)
    return Rig(load(SAMPLES / "runabout.truck" if vehicle is None else vehicle))


class Circuit:
    """docs/learning.md describes its options, observations and rewards."""

    def __init__(self, count: int, *, vehicle: Path | Description | Rig | None = None, map: Path | Map | None = None,
                 route: Route | None = None, rays: int = 32, ray_length: float = 50.0, action_seconds: float = 0.05,
                 damage_cost: float = 1000.0, failure_cost: float = 50.0, workers: int = 1) -> None:
        ticks = real(action_seconds, "action_seconds") / TICK
        if not (math.isfinite(ticks) and ticks > 0.5 and math.isclose(ticks, round(ticks))):
            raise ArgumentError(f"action_seconds must be a multiple of {TICK} s")
        self.ray_length, self.damage_cost, self.failure_cost = (
            real(ray_length, "ray_length"), real(damage_cost, "damage_cost"), real(failure_cost, "failure_cost"))
        if not (unsigned(count, "the number of cars") and self.ray_length > 0
                and math.isfinite(self.ray_length + self.damage_cost + self.failure_cost)):
            raise ArgumentError("there must be a car, a ray_length above 0 and finite costs")
        self._steps = round(ticks) * constants.STEPS_PER_TICK
        rig = rig_of(vehicle)
        if not rig.wheel_count:
            raise UnsupportedError("the vehicle has no wheels")
        land = map if isinstance(map, Map) else Map(SAMPLES / "proving-ground" if map is None else map)
        self.route = Route.of_map(land) if route is None else route
        self.world = World(ground=False, sleep=False, actor_collision=False, event_capacity=1, workers=workers)
        self.world.use_map(land)
        self.cars = Fleet(self.world, [self.world.spawn(rig, exact=True) for _ in range(count)])
        self._fit(rig, unsigned(rays, "rays"))
        self._places, self._starts, self._damage = np.zeros((3, count))

    def _fit(self, rig: Rig, rays: int) -> None:
        """A file may put its vehicle anywhere, and point it any way."""
        first = self.cars.actors[0]
        self._centre, self._heading = first.state().position, first["heading"]
        bearings = self._heading + (np.linspace(-0.5, 0.5, rays) * np.pi if rays > 1 else np.zeros(rays))
        self._aims = np.column_stack([np.sin(bearings), np.zeros(rays), -np.cos(bearings)])
        self._signals = ["steering" if rig.key_count("steering") else "steer", "damage"]
        self.observation_size = len(FEATURES) + rays

    def reset(self, mask: Flags, generators: Sequence[np.random.Generator], start: float | None = None) -> None:
        """Starts those cars afresh, each by its own generator, and `start` metres along the route if that is given."""
        if start is not None and not math.isfinite(real(start, "start")):
            raise ArgumentError("start must be finite")
        cars, count = np.flatnonzero(mask), len(self.cars)
        along, aside, turn, luck = np.reshape([generators[car].uniform((0, -1, -1, 0), 1) for car in cars], (-1, 4)).T
        if start is None:
            places = along * self.route.length if self.route.is_loop else np.full(len(cars), LEAD_IN)
        else:
            places = np.full(len(cars), float(start))
        positions, rotations, seeds = np.zeros((count, 3)), np.zeros((count, 4)), np.zeros(count, np.uint32)
        (positions[cars], rotations[cars]), seeds[cars] = self._poses(places, aside, turn), luck * 2**32
        self.cars.reset(mask=mask, keep_controls=True, position=positions, rotation=rotations, seed=seeds,
                        on_ground=True)
        fresh = Fleet(self.world, [self.cars.actors[car] for car in cars])
        fresh.write(["engine", *CONTROLS], (1, 0, 0, 0))
        self._starts[cars] = self._places[cars] = self.route.follow(places, fresh.states()["position"][:, ACROSS])[0]
        self._damage[cars] = 0

    def _poses(self, places: Doubles, aside: Doubles, turn: Doubles) -> tuple[Doubles, Doubles]:
        """The spawns that put the cars' centres on the road, and point them along it."""
        (dx, dz), (x, z) = self.route.tangent(places).T, self.route.point(places).T
        offsets = aside * START_OFFSET * self.route.width(places) / 2
        yaws = self._heading - np.array([*map(math.atan2, dx, -dz)]) + turn * START_TURN
        rotations = np.reshape([*map(rotation_from_yaw, yaws)], (-1, 4))
        (_, y, _, w), (cx, _, cz) = rotations.T, self._centre
        cos, sin = w * w - y * y, 2 * w * y
        return np.column_stack([x - offsets * dz - (cos * cx + sin * cz), self.route.height(places) + DROP,
                                z + offsets * dx - (cos * cz - sin * cx)]), rotations

    def drive(self, actions: ArrayLike) -> None:
        """Holds each car's steering and pedal for one action's time."""
        given = array(actions, "the actions", np.float64, len(self.cars), 2)
        if not np.isfinite(given).all():
            car = np.flatnonzero(~np.isfinite(given).all(axis=1))[0]
            raise ArgumentError(f"the action of car {car} is not finite: {given[car]}")
        steer, pedal = given.T
        self.cars.write(CONTROLS, np.column_stack([steer, np.maximum(pedal, 0), np.maximum(-pedal, 0)]))
        self.world.step(self._steps)

    def _motion(self, states: Records) -> tuple[Doubles, Doubles, Doubles]:
        """Their level headings, forward speeds and slip angles. Each as a signal would fit every car's pose again."""
        (x, y, z, w), (a, b) = states["rotation"].T, (math.sin(self._heading), -math.cos(self._heading))
        ahead = unit(np.column_stack([a * (1 - 2 * (y * y + z * z)) + 2 * b * (x * z + w * y),
                                      b * (1 - 2 * (x * x + y * y)) + 2 * a * (x * z - w * y)]))
        velocity = states["velocity"][:, ACROSS]
        speed = dot(ahead, velocity)
        return ahead, speed, np.arctan2(rightwards(ahead, velocity), np.maximum(np.abs(speed), CRAWL))

    def look(self, moved: Flags) -> Outcome:
        """What the cars see now, and what those that have `moved` since the last look have earned."""
        states = self.cars.states()
        ahead, speed, slip = self._motion(states)
        steering, damage = np.array(self.cars.read(self._signals).T, order="C")
        blown_up = states["flags"] & constants.ACTOR_BLOWN_UP != 0
        points = states["position"][:, ACROSS]
        places, offsets = self.route.follow(self._places, points)
        places = np.where(moved & ~blown_up, places, self._places)
        edges = self.route.width(places) / 2
        targets = unit(self.route.point(places[:, None] + LOOK_AHEAD) - points[:, None])
        tangents = self.route.tangent(places)
        features = np.column_stack([
            speed / USUAL_SPEED, slip, -states["angular_velocity"][:, 1], steering, damage, offsets / edges,
            np.arctan2(rightwards(tangents, ahead), dot(tangents, ahead)), rightwards(ahead[:, None], targets)])
        ranges = self.cars.cast_rays(self._centre, self._aims, self.ray_length, actors=False)["distance"]
        observations = np.hstack([np.clip(features, -LIMIT, LIMIT), ranges / self.ray_length]).astype(np.float32)

        x, _, z, _ = states["rotation"].T
        failed = blown_up | (np.abs(offsets) > edges + VERGE) | (x * x + z * z > 0.5)  # the last: past its side
        goals = self._starts + self.route.length if self.route.is_loop else self.route.length - LEAD_IN
        finished = (places >= goals) & ~failed
        rewards = places - self._places - self.damage_cost * (damage - self._damage) - self.failure_cost * failed
        self._places, self._damage = places, damage.copy()
        info = dict(distance=places - self._starts, position=states["position"].copy(), speed=speed, damage=damage,
                    is_success=finished, blown_up=blown_up)
        return Outcome(observations, np.where(moved, rewards, 0.0), moved & (failed | finished), info)
