"""Many actors in one call."""
from __future__ import annotations

from collections.abc import Callable, Iterable
from ctypes import c_double, c_int32, c_uint64

import numpy as np
from numpy.typing import ArrayLike

from . import _native as c
from ._actor import Actor, spawn_options
from ._convert import ANY, Doubles, Records, array, options, pointer, repeated, spread
from ._errors import check
from ._keys import Key, find_key
from ._library import lib
from ._owner import expect
from ._world import World


class Fleet:
    """A list of actors of one world. Arrays have a row for each, and one row that is given serves for all.

    Subscripts are controls and signals, as for an Actor. A call goes on past an actor that fails, and then raises the
    first failure.
    """

    def __init__(self, world: World, actors: Iterable[Actor]) -> None:
        expect(world, World)
        self._world, self._actors = world, tuple(actors)
        for actor in self._actors:
            expect(actor, Actor)
        self._handles = np.array([actor._handle_in(world) for actor in self._actors], np.uint64)

    @property
    def actors(self) -> tuple[Actor, ...]:
        return self._actors

    def __len__(self) -> int:
        return len(self._handles)

    def _call(self, function: Callable[..., int], *arguments: object, subject: str = "") -> None:
        statuses = np.zeros(len(self), np.int32)
        status = self._world._call(function, pointer(self._handles, c_uint64), len(self), *arguments,
                                   pointer(statuses, c_int32))
        if status and statuses.any():
            subject = f"{subject}{' of ' if subject else ''}actor {np.flatnonzero(statuses)[0]} of the fleet"
        check(status, subject)

    def __getitem__(self, key: Key) -> Doubles:
        values = np.empty(len(self))
        self._call(lib.rigsim_fleet_get, find_key(key), 1, pointer(values, c_double), subject=repr(key))
        return values

    def __setitem__(self, key: Key, values: ArrayLike) -> None:
        given = pointer(spread(values, "a control", np.float64, len(self)), c_double)
        self._call(lib.rigsim_fleet_set, find_key(key, to_set=True), 1, given, subject=repr(key))

    def states(self) -> Records:
        """With the fields of rigsim_actor_state: position, rotation, velocity, flags and so on."""
        states = np.zeros(len(self), c.rigsim_actor_state)
        self._call(lib.rigsim_fleet_get_states, pointer(states, c.rigsim_actor_state), states.itemsize)
        return states

    def reset(self, *, position: ArrayLike | None = None, rotation: ArrayLike | None = None,
              velocity: ArrayLike | None = None, angular_velocity: ArrayLike | None = None,
              seed: ArrayLike | None = None, exact: bool = False, on_ground: bool = False) -> None:
        """As Actor.reset."""
        values = dict(position=position, rotation=rotation, velocity=velocity, angular_velocity=angular_velocity,
                      seed=seed)
        given = {name: value for name, value in values.items() if value is not None}
        places = repeated(spawn_options(exact, on_ground), len(self))
        for name, value in given.items():
            places[name] = spread(value, name, places[name].dtype, *places[name].shape)
        placed = pointer(places, c.rigsim_spawn_options) if given or exact or on_ground else None
        self._call(lib.rigsim_fleet_reset, placed, places.itemsize)

    def cast_rays(self, origins: ArrayLike, directions: ArrayLike, length: float = 1000.0, *,
                  ignored_layers: int = 0) -> Records:
        """Casts the same rays from each actor, in its description's coordinates. One origin may serve for all.

        The result has a column for each direction, and the fields of rigsim_ray_hit. A ray that meets nothing has its
        length as `distance`, and 0 as `actor` and `collider`.
        """
        aims = array(directions, "directions", np.float64, ANY, 3)
        ray = options(c.rigsim_ray, lib.rigsim_ray_init, length=length, ignored_layers=ignored_layers)
        rays = repeated(ray, len(aims))
        rays["origin"], rays["direction"] = spread(origins, "origins", np.float64, len(aims), 3), aims
        hits = np.zeros((len(self), len(rays)), c.rigsim_ray_hit)
        self._call(lib.rigsim_fleet_cast_rays, pointer(rays, c.rigsim_ray), rays.itemsize, len(rays),
                   pointer(hits, c.rigsim_ray_hit), hits.itemsize)
        return hits
