"""Many actors in one call."""
from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from ctypes import addressof, c_double, c_int32, c_uint64
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native as c
from ._actor import Actor, spawn_options
from ._convert import ANY, Doubles, Records, array, dtype_of, numeric, pointer, repeated, spread
from ._errors import StaleHandleError, check
from ._keys import Key, every_control, find_keys
from ._library import lib
from ._owner import expect
from ._queries import ray_options
from ._world import World

Rows = NDArray[np.intp]  # places in a fleet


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
        self._all = np.arange(len(self._actors))

    @property
    def actors(self) -> tuple[Actor, ...]:
        return self._actors

    def __len__(self) -> int:
        return len(self._handles)

    def _call(self, function: Callable[..., int], rows: Rows, *arguments: object, subject: str = "") -> None:
        statuses = np.zeros(len(rows), np.int32)
        status = self._world._call(function, pointer(self._handles[rows], c_uint64), len(rows), *arguments,
                                   pointer(statuses, c_int32))
        if status and statuses.any():
            subject = f"{subject}{' of ' if subject else ''}actor {rows[np.flatnonzero(statuses)[0]]} of the fleet"
        check(status, subject)

    def _get(self, rows: Rows, keys: Any, subject: str = "") -> Doubles:
        values = np.empty((len(rows), len(keys)))
        self._call(lib.rigsim_fleet_get, rows, keys, len(keys), pointer(values, c_double), subject=subject)
        return values

    def _set(self, rows: Rows, keys: Any, values: Doubles, subject: str = "") -> None:
        self._call(lib.rigsim_fleet_set, rows, keys, len(keys), pointer(values, c_double), subject=subject)

    def __getitem__(self, key: Key) -> Doubles:
        return self.read([key])[:, 0]

    def __setitem__(self, key: Key, values: ArrayLike) -> None:
        self._set(self._all, find_keys([key], to_set=True), spread(values, "a control", np.float64, len(self)),
                  repr(key))

    def read(self, keys: Iterable[Key]) -> Doubles:
        """Many signals and controls in one call, with a column for each: ["speed", ("wheel_load", 0)]."""
        keys = key_list(keys)
        return self._get(self._all, find_keys(keys), " or ".join(map(repr, keys)))

    def write(self, keys: Iterable[Key], values: ArrayLike) -> None:
        """Sets many controls, likewise."""
        keys = key_list(keys)
        self._set(self._all, find_keys(keys, to_set=True), spread(values, "values", np.float64, len(self), len(keys)),
                  " or ".join(map(repr, keys)))

    def states(self) -> Records:
        """With the fields of rigsim_actor_state: position, rotation, velocity, flags and so on."""
        states = np.zeros(len(self), dtype_of(c.rigsim_actor_state))
        self._call(lib.rigsim_fleet_get_states, self._all, pointer(states, c.rigsim_actor_state), states.itemsize)
        return states

    def reset(self, *, mask: ArrayLike | None = None, keep_controls: bool = False, position: ArrayLike | None = None,
              rotation: ArrayLike | None = None, velocity: ArrayLike | None = None,
              angular_velocity: ArrayLike | None = None, seed: ArrayLike | None = None, exact: bool = False,
              on_ground: bool = False) -> None:
        """As Actor.reset, for those whose `mask` is true. The other arrays still have a row for every actor.

        With `keep_controls`, each is then given the controls that it had, its collision layers among them.
        """
        rows = self._all if mask is None else self._masked(mask)
        values = dict(position=position, rotation=rotation, velocity=velocity, angular_velocity=angular_velocity,
                      seed=seed)
        given = {name: value for name, value in values.items() if value is not None}
        places = repeated(spawn_options(exact, on_ground), len(self))
        for name, value in given.items():
            places[name] = spread(value, name, places[name].dtype, *places[name].shape)
        placed = pointer(places[rows], c.rigsim_spawn_options) if given or exact or on_ground else None
        with self._world._locked():
            groups = self._controls(rows) if keep_controls else []
            kept = [(alike, keys, self._get(alike, keys)) for alike, keys in groups]
            try:
                self._call(lib.rigsim_fleet_reset, rows, placed, places.itemsize)
            finally:
                for controls in kept:
                    self._set(*controls)

    def _masked(self, mask: ArrayLike) -> Rows:
        if numeric(mask, "mask").dtype != bool:  # a list of places would be taken for one
            raise TypeError("mask must hold booleans")
        return np.flatnonzero(spread(mask, "mask", bool, len(self)))

    def _controls(self, rows: Rows) -> list[tuple[Rows, Any]]:
        """For each rig, those that are of it, and its controls."""
        groups = defaultdict(list)
        for row in rows:
            with suppress(StaleHandleError):  # the reset reports it
                groups[addressof(self._actors[row]._lent_rig().contents)].append(row)
        return [(np.array(alike), every_control(self._actors[alike[0]]._lent_rig())) for alike in groups.values()]

    def cast_rays(self, origins: ArrayLike, directions: ArrayLike, length: float = 1000.0, *, radius: float = 0.0,
                  ignored_layers: int = 0, actors: bool = True, colliders: bool = True) -> Records:
        """Casts the same rays from each actor, in its description's coordinates. One origin may serve for all.

        The result has a column for each direction, and the fields of rigsim_ray_hit. A ray that meets nothing has its
        length as `distance`, and 0 as `actor` and `collider`. The options are those of World.cast_ray.
        """
        aims = array(directions, "directions", np.float64, ANY, 3)
        rays = repeated(ray_options(actors, colliders, length=length, radius=radius, ignored_layers=ignored_layers),
                        len(aims))
        rays["origin"], rays["direction"] = spread(origins, "origins", np.float64, len(aims), 3), aims
        hits = np.zeros((len(self), len(rays)), dtype_of(c.rigsim_ray_hit))
        self._call(lib.rigsim_fleet_cast_rays, self._all, pointer(rays, c.rigsim_ray), rays.itemsize, len(rays),
                   pointer(hits, c.rigsim_ray_hit), hits.itemsize)
        return hits


def key_list(keys: Iterable[Key]) -> list[Key]:
    if isinstance(keys, str):
        raise TypeError("keys must be a list of keys")
    return list(keys)
