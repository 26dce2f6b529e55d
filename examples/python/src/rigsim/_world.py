"""Actors, their surroundings and time."""
from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from ctypes import POINTER, c_char_p, c_double, c_uint32, c_uint64, sizeof
from dataclasses import asdict, fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native as c
from . import constants
from ._actor import Actor, spawn_options
from ._collider import Collider, Geometry
from ._convert import (
    Bytes, Doubles, Path, c_bytes, c_text, choose, doubles, fill, flags_of, listed, named, options, pointer, real,
    unsigned, written,
)
from ._errors import ArgumentError, Diagnostic, check, decode, diagnose
from ._files import Loader
from ._library import lib
from ._map import Map
from ._owner import Member, MutableOwner, Reference, expect
from ._queries import ray_options, target_flags
from ._records import AirSample, Contact, Event, RayHit, Updraught, WaterSample, WaveTrain
from ._rig import Rig
from ._scenery import Scenery, Site, mesh_source
from ._workers import Workers

BACKENDS = named("BACKEND_")
SHAPES = {name: number for name, number in named("SHAPE_").items() if number != constants.SHAPE_GEOMETRY}
EVENT_KINDS = {number: name for name, number in named("EVENT_").items()}
TERRAIN_PARTS = {name: bit for name, bit in named("TERRAIN_").items() if name != "colliders"}
EVENTS_A_CALL = 64
MAX_ADVANCE_SECONDS = 3600


def structs(kind: Any, records: Iterable[Any]) -> Any:
    filled = [fill(kind(), **asdict(record)) for record in records]
    return (kind * len(filled))(*filled)


def backends() -> list[str]:
    """Those that a World can have on this processor. All give the same bits."""
    return [name for name, number in BACKENDS.items() if lib.rigsim_backend_available(number)]


def rotation_from_yaw(yaw: float) -> Doubles:
    """The quaternion of a turn to the left, in radians, with the same bits on every machine."""
    rotation = np.empty(4)
    check(lib.rigsim_rotation_from_yaw(real(yaw, "yaw"), pointer(rotation, c_double)))
    return rotation


class World(MutableOwner):
    """It starts with a concrete plane at y = 0, unless `ground` is false. Closing it ends its actors and colliders.

    `workers` threads share the actors that do not touch each other. Their number never changes a result.
    """

    def __init__(self, *, gravity: ArrayLike | None = None, ground: bool = True, sleep: bool = True,
                 self_collision: bool = True, actor_collision: bool = True, event_capacity: int | None = None,
                 contact_capacity: int | None = None, backend: str = "best", workers: int = 1) -> None:
        flags = flags_of((not ground, constants.WORLD_NO_GROUND), (not sleep, constants.WORLD_NO_SLEEP),
                         (not self_collision, constants.WORLD_NO_SELF_COLLISION),
                         (not actor_collision, constants.WORLD_NO_ACTOR_COLLISION))
        given = options(c.rigsim_world_options, lib.rigsim_world_options_init, flags=flags, gravity=gravity,
                        event_capacity=event_capacity, contact_capacity=contact_capacity,
                        backend=choose(BACKENDS, backend, "back end"), workers=workers)
        self._workers = pool = Workers(given)

        def destroy(world: Any) -> None:
            lib.rigsim_world_destroy(world)
            pool.end()

        reference = Reference(c.rigsim_world, destroy)
        check(lib.rigsim_world_create(given, reference.pointer))
        super().__init__(reference)

    # ---- time. Long runs go a second at a time, so that Ctrl-C and close() are noticed.

    def step(self, steps: int = 1) -> None:
        """Takes exactly this many steps of 0.5 ms."""
        seconds, rest = divmod(unsigned(steps, "steps"), constants.STEPS_PER_SECOND)
        self._workers.check()
        with self._lock:
            for _ in range(seconds):
                check(self._call(lib.rigsim_world_step, constants.STEPS_PER_SECOND))
            check(self._call(lib.rigsim_world_step, rest))

    def advance(self, seconds: float) -> None:
        """Takes the whole steps that fit, and carries the rest to the next call."""
        seconds = real(seconds, "seconds")
        if not 0 <= seconds <= MAX_ADVANCE_SECONDS:
            raise ArgumentError(f"seconds must be from 0 to {MAX_ADVANCE_SECONDS}")
        self._workers.check()
        with self._lock:
            for _ in range(int(seconds)):
                check(self._call(lib.rigsim_world_advance, 1.0))
            check(self._call(lib.rigsim_world_advance, seconds % 1))

    @property
    def steps(self) -> int:
        """How many it has taken."""
        info = c.rigsim_world_info()
        check(self._call(lib.rigsim_world_get_info, info, sizeof(info)))
        return int(info.steps)

    @property
    def time(self) -> float:
        """Those steps, in seconds."""
        return self.steps / constants.STEPS_PER_SECOND

    # ---- actors

    def spawn(self, rig: Rig, *, position: ArrayLike | None = None, rotation: ArrayLike | None = None,
              velocity: ArrayLike | None = None, angular_velocity: ArrayLike | None = None, seed: int | None = None,
              exact: bool = False, on_ground: bool = False) -> Actor:
        """Puts the rig's origin at `position`, and then, unless `exact`, its lowest node level with that.

        With `on_ground` it is stood on the colliders there, and leant with their slope.
        """
        expect(rig, Rig)
        given = spawn_options(exact, on_ground, position=position, rotation=rotation, velocity=velocity,
                              angular_velocity=angular_velocity, seed=seed)
        handle = c_uint64()
        check(self._call(lib.rigsim_actor_spawn, rig._borrow(), given, handle))
        return Actor(self, handle.value)

    def _list(self, function: Callable[..., int], kind: Any = c_uint64) -> Any:
        with self._locked() as world:
            return listed(function, kind, world)

    def actors(self) -> list[Actor]:
        return [Actor(self, handle) for handle in self._list(lib.rigsim_world_list_actors)]

    def drain_events(self) -> list[Event]:
        """What has happened since the last call, oldest first."""
        events: list[Event] = []
        batch, count = (c.rigsim_event * EVENTS_A_CALL)(), c_uint32(EVENTS_A_CALL)
        with self._locked() as world:
            while count.value == EVENTS_A_CALL:
                check(lib.rigsim_world_drain_events(world, batch, sizeof(c.rigsim_event), len(batch), count))
                events += [self._event(found) for found in batch[:count.value]]
        return events

    def _event(self, found: c.rigsim_event) -> Event:
        return Event(EVENT_KINDS[found.kind], found.step, Actor(self, found.actor), self._member(found.other),
                     np.array(found.position), found.index, found.other_index, found.surface, found.value, found.speed)

    def _member(self, handle: int) -> Actor | Collider | None:
        """None for 0, and for what has been removed: a handle does not tell its kind."""
        if self._call(lib.rigsim_actor_get_rig, handle, POINTER(c.rigsim_rig)()) == constants.OK:
            return Actor(self, handle)
        found = c.rigsim_collider_options()
        if self._call(lib.rigsim_collider_get, handle, found, sizeof(found)) == constants.OK:
            return Collider(self, handle)
        return None

    # ---- snapshots

    def hash(self) -> int:
        """Of all the state that stepping changes."""
        value = c_uint64()
        check(self._call(lib.rigsim_world_hash, value))
        return value.value

    def save(self, *, with_rigs: bool = False) -> bytes:
        """All that stepping changes, and the wind and water, but not colliders' shapes or surfaces.

        `with_rigs` packs the rigs inside, for a save that must outlive their files.
        """
        with self._locked() as world:
            return written(lib.rigsim_world_save_with_rigs if with_rigs else lib.rigsim_world_save, world)

    def restore(self, snapshot: Bytes, rigs: Iterable[Rig] = ()) -> tuple[Diagnostic, ...]:
        """Makes its actors the snapshot's, with the same handles, and returns any warnings.

        `rigs` are those that no actor of it has now.
        """
        snapshot, references = c_bytes(snapshot), []
        for rig in rigs:
            expect(rig, Rig)
            references.append(rig._borrow())
        pointers = (POINTER(c.rigsim_rig) * len(references))(*(reference.pointer for reference in references))
        with self._locked() as world:
            return diagnose(lib.rigsim_world_restore, world, snapshot, len(snapshot), pointers, len(pointers))

    # ---- maps

    def use_map(self, map: Map, *, parts: Iterable[str] = ("all",), surface: str = "gravel",
                layers: int = 0) -> Collider | None:
        """Takes a map's "ground", "land_use", "objects", "roads", "trees", "surfaces", "gravity" and "water".

        `surface` is of ground for which it names none. Removing the collider that this gives removes them all.
        """
        expect(map, Map)
        if isinstance(parts, str):
            raise TypeError("parts must be a list of names")
        given = options(c.rigsim_terrain_options, lib.rigsim_terrain_options_init, parts=0, layers=layers,
                        surface=choose(self.surfaces(), surface, "surface"))
        for part in parts:
            given.parts |= choose(TERRAIN_PARTS, part, "part of a map")
        land = c_uint64()
        check(self._call(lib.rigsim_world_use_terrain, map._borrow(), given, land))
        return Collider(self, land.value) if land.value else None

    def spawn_on_map(self, rig: Rig, map: Map, index: int) -> Actor:
        """Puts a rig where the map has this one of its items("rigs")."""
        expect(rig, Rig)
        expect(map, Map)
        handle = c_uint64()
        check(self._call(lib.rigsim_actor_spawn_on_map, rig._borrow(), map._borrow(), unsigned(index, "index"), 0,
                         handle))
        return Actor(self, handle.value)

    def load_surfaces(self, path: Path, *, zip_names: str = "cp437") -> tuple[Diagnostic, ...]:
        """Reads a ground-model .cfg file on top of its surfaces, and returns any warnings."""
        with Loader(zip_names=zip_names) as loader, self._locked() as world:
            return loader.call(lib.rigsim_world_load_surfaces, world, loader.begin(path, "surfaces"), loader.options)

    def add_scenery(self, scenery: Scenery, *, paving: str = "asphalt", layers: int = 0,
                    cloud_base: float | None = None,
                    meshes: Mapping[str, tuple[ArrayLike, ArrayLike]] | None = None) -> Site:
        """Lays it on the colliders that are there. `meshes` has the vertices and triangles of objects, by name."""
        given = options(c.rigsim_site_options, lib.rigsim_site_options_init, layers=layers, cloud_base=cloud_base,
                        paving=choose(self.surfaces(), paving, "surface"))
        if meshes is not None:
            given.meshes = mesh_source(meshes)
        return Site(self, scenery, given)

    # ---- contact

    def add_collider(self, shape: str | Geometry, *, position: ArrayLike | None = None,
                     rotation: ArrayLike | None = None, velocity: ArrayLike | None = None,
                     angular_velocity: ArrayLike | None = None, half_extents: ArrayLike | None = None,
                     radius: float | None = None, surface: str = "concrete", layers: int = 0, ignored_layers: int = 0,
                     conveyor: bool = False, mass: float = 0.0, inertia: ArrayLike | None = None,
                     spins: bool = True) -> Collider:
        """`shape` is "plane", "box", "sphere", "capsule" or a Geometry; see rigsim_collider_options.

        With a `mass`, actors push it, and turn it if it `spins`. Its gravity and other contact are the program's.
        """
        flags = flags_of((conveyor, constants.COLLIDER_CONVEYOR), (not spins, constants.COLLIDER_NO_SPIN))
        given = options(c.rigsim_collider_options, lib.rigsim_collider_options_init, position=position,
                        rotation=rotation, velocity=velocity, angular_velocity=angular_velocity,
                        half_extents=half_extents, radius=radius, surface=choose(self.surfaces(), surface, "surface"),
                        layers=layers, ignored_layers=ignored_layers, flags=flags, mass=mass, inertia=inertia)
        if isinstance(shape, Geometry):
            geometry = shape._borrow()
            given.shape, given.geometry = constants.SHAPE_GEOMETRY, geometry.pointer
        else:
            given.shape = choose(SHAPES, shape, "shape")
        handle = c_uint64()
        check(self._call(lib.rigsim_collider_add, given, handle))
        return Collider(self, handle.value)

    def colliders(self) -> list[Collider]:
        """The ground is the first, until it is removed."""
        return [Collider(self, handle) for handle in self._list(lib.rigsim_world_list_colliders)]

    def surfaces(self) -> dict[str, int]:
        """The number of each surface, by name."""
        numbers: dict[str, int] = {}
        name = c_char_p()
        with self._locked() as world:
            for number in range(constants.MAX_SURFACES):
                if lib.rigsim_surface_get(world, number, None, 0, name) != constants.OK:
                    break
                numbers[decode(name.value)] = number
        return numbers

    def set_surface(self, name: str, **values: float) -> int:
        """Adds a surface, or changes the given values of one. They are fields of rigsim_surface. Gives its number."""
        text, number = c_text(name, "name"), c_uint32()
        surface = options(c.rigsim_surface, lib.rigsim_surface_init)
        with self._locked() as world:
            if lib.rigsim_surface_find(world, text, number) == constants.OK:
                check(lib.rigsim_surface_get(world, number, surface, sizeof(surface), None))
            check(lib.rigsim_surface_set(world, text, fill(surface, **values), number))
        return number.value

    def cast_ray(self, origin: ArrayLike, direction: ArrayLike, length: float = 1000.0, *,
                 radius: float = 0.0, ignored: Actor | Collider | None = None, ignored_layers: int = 0,
                 actors: bool = True, colliders: bool = True) -> RayHit | None:
        """Where the ray, or a sphere of `radius` along it, first enters a collider or crosses an actor's skin."""
        ray = ray_options(actors, colliders, origin=origin, direction=direction, length=length, radius=radius,
                          ignored_layers=ignored_layers)
        if ignored is not None:
            expect(ignored, Member)
            ray.ignored = ignored._handle_in(self)
        hit = c.rigsim_ray_hit()
        status = self._call(lib.rigsim_world_cast_ray, ray, hit, sizeof(hit))
        if status == constants.ERROR_NOT_FOUND:
            return None
        check(status)
        target: Actor | Collider = Actor(self, hit.actor) if hit.actor else Collider(self, hit.collider)
        return RayHit(target, hit.distance, np.array(hit.position), np.array(hit.normal), hit.surface, hit.index)

    def overlap(self, shape: str, *, position: ArrayLike | None = None, rotation: ArrayLike | None = None,
                half_extents: ArrayLike | None = None, radius: float | None = None, layers: int = 0,
                ignored_layers: int = 0, actors: bool = True, colliders: bool = True) -> list[Actor | Collider]:
        """What a "box", "sphere" or "capsule" would touch if it were added so, actors first."""
        given = options(c.rigsim_collider_options, lib.rigsim_collider_options_init, position=position,
                        shape=choose(SHAPES, shape, "shape"), rotation=rotation, half_extents=half_extents,
                        radius=radius, layers=layers, ignored_layers=ignored_layers)
        with self._locked() as world:
            handles = listed(lib.rigsim_world_overlap, c_uint64, world, given, target_flags(actors, colliders))
            return [member for member in map(self._member, handles) if member]

    def contacts(self) -> list[Contact]:
        """The places where things touch now. It is slow, and meant for debugging."""
        with self._locked():
            return [Contact(Actor(self, found.actor), self._member(found.other), np.array(found.position),
                            np.array(found.normal), found.depth)
                    for found in self._list(lib.rigsim_world_read_contacts, c.rigsim_contact)]

    # ---- water and air

    def set_water(self, level: float = 0.0, *, sea_state: float = 0.0, sea_state_growth: float = 0.0,
                  calm_centre: ArrayLike | None = None, trains: Iterable[WaveTrain] = ()) -> None:
        """A sheet of water at y = `level`, whose waves `sea_state` scales; see rigsim_water_options."""
        waves = structs(c.rigsim_wave_train, trains)
        given = options(c.rigsim_water_options, lib.rigsim_water_options_init, level=level, sea_state=sea_state,
                        sea_state_growth=sea_state_growth, calm_centre=calm_centre, train_count=len(waves))
        given.trains = waves
        check(self._call(lib.rigsim_world_set_water, given))

    def remove_water(self) -> None:
        check(self._call(lib.rigsim_world_remove_water))

    def sample_water(self, position: ArrayLike) -> WaterSample | None:
        """The water over or under a position; None in a dry world."""
        found = c.rigsim_water_sample()
        status = self._call(lib.rigsim_world_sample_water, doubles(position, "position", 3), found, sizeof(found))
        if status == constants.ERROR_NOT_FOUND:
            return None
        check(status)
        return WaterSample(found.height, np.array(found.velocity))

    def set_wind(self, velocity: ArrayLike) -> None:
        """m/s, for all the air."""
        check(self._call(lib.rigsim_world_set_wind, doubles(velocity, "velocity", 3)))

    def set_updraughts(self, updraughts: Iterable[Updraught]) -> None:
        """Replaces those that it has."""
        columns = structs(c.rigsim_updraught, updraughts)
        check(self._call(lib.rigsim_world_set_updraughts, columns, sizeof(c.rigsim_updraught), len(columns)))

    def updraughts(self) -> list[Updraught]:
        return [Updraught(**{field.name: getattr(found, field.name) for field in fields(Updraught)})
                for found in self._list(lib.rigsim_world_list_updraughts, c.rigsim_updraught)]

    def sample_air(self, position: ArrayLike) -> AirSample:
        found = c.rigsim_air_sample()
        check(self._call(lib.rigsim_world_sample_air, doubles(position, "position", 3), found, sizeof(found)))
        return AirSample(np.array(found.velocity), found.density)
