"""Rigs alive in a world."""
from __future__ import annotations

from collections.abc import Callable
from ctypes import POINTER, c_double, c_uint64, sizeof
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native as c
from . import constants
from ._convert import (
    Bytes, Floats, Item, Records, array, c_bytes, choose, doubles, flags_of, item_of, listed, name_of, named, options,
    pointer, real, unsigned, written,
)
from ._errors import Diagnostic, LimitError, check, diagnose
from ._keys import Key, find_key
from ._library import lib
from ._owner import Member, Reference, expect
from ._records import ActorState, Link
from ._rig import Rig

if TYPE_CHECKING:
    from ._world import World  # noqa: F401

DATAGRAM_BYTES = 1200
MODES = named("MODE_")
LOADS = named("NODE_LOAD_")
LINKS = named("LINK_")
PLACES = {name: number for name, number in named("PLACE_").items() if number != constants.PLACE_HOST_AXES}


def spawn_options(exact: bool, on_ground: bool, **values: object) -> c.rigsim_spawn_options:
    flags = flags_of((exact, constants.SPAWN_EXACT), (on_ground, constants.SPAWN_ON_GROUND))
    return options(c.rigsim_spawn_options, lib.rigsim_spawn_options_init, flags=flags, **values)


def optional_node(node: int | None) -> int:
    return constants.NONE if node is None else unsigned(node, "node")


class Actor(Member["World"]):
    """Made by World.spawn. Nodes and beams have the description's numbers.

    Subscripts are controls and signals: actor["throttle"] = 1, actor["speed"], actor["wheel_speed", 2].
    """

    def __getitem__(self, key: Key) -> float:
        found, value = find_key(key), c_double()
        self._call(lib.rigsim_actor_get, found.key, found.index, value, subject=repr(key))
        return value.value

    def __setitem__(self, key: Key, value: float) -> None:
        found = find_key(key, to_set=True)
        self._call(lib.rigsim_actor_set, found.key, found.index, real(value, "a control"), subject=repr(key))

    def _lent_rig(self) -> Any:
        """It is valid while the world is locked."""
        rig = POINTER(c.rigsim_rig)()
        self._call(lib.rigsim_actor_get_rig, rig)
        return rig

    def _count(self, table: int) -> int:
        with self.world._locked():
            return int(lib.rigsim_desc_count(lib.rigsim_rig_desc(self._lent_rig()), table))

    def rig(self) -> Rig:
        """A new reference to its rig."""
        reference = Reference(c.rigsim_rig, lib.rigsim_rig_release)
        with self.world._locked():
            rig = self._lent_rig()
            lib.rigsim_rig_retain(rig)
            reference.pointer = rig
        return Rig.__new__(Rig)._adopt(reference)

    def state(self) -> ActorState:
        found = c.rigsim_actor_state()
        self._call(lib.rigsim_actor_get_state, found, sizeof(found))
        return ActorState(
            np.array(found.position), np.array(found.rotation), np.array(found.velocity),
            np.array(found.angular_velocity), np.array(found.origin), np.array(found.bounds_min),
            np.array(found.bounds_max), name_of(MODES, found.mode),
            asleep=bool(found.flags & constants.ACTOR_ASLEEP), blown_up=bool(found.flags & constants.ACTOR_BLOWN_UP))

    def node(self, node: int) -> Item:
        """One node's position, velocity and mass, in doubles."""
        found = c.rigsim_node_state()
        self._call(lib.rigsim_actor_get_node, unsigned(node, "node"), found, sizeof(found))
        return item_of(found)

    def positions(self, transform: ArrayLike | None = None) -> Floats:
        """m, with a row for each node. `transform` is a 3 x 4 matrix, applied before rounding to float32."""
        return self._read(lib.rigsim_actor_read_positions, transform)

    def smooth_positions(self, transform: ArrayLike | None = None) -> Floats:
        """The same for drawing: between the last two steps, by the time that World.advance has left over."""
        return self._read(lib.rigsim_actor_read_smooth_positions, transform)

    def velocities(self, transform: ArrayLike | None = None) -> Floats:
        """m/s, likewise."""
        return self._read(lib.rigsim_actor_read_velocities, transform)

    def _read(self, function: Callable[..., int], transform: ArrayLike | None) -> Floats:
        vectors = np.empty((self._count(constants.TABLE_NODES), 3), np.float32)
        self._call(function, doubles(transform, "transform", 3, 4), vectors.ctypes, 0, len(vectors))
        return vectors

    def set_positions(self, positions: ArrayLike, transform: ArrayLike | None = None) -> None:
        """The reverse of `positions`; `transform` takes these coordinates to the world's."""
        self._write(lib.rigsim_actor_write_positions, positions, "positions", transform)

    def set_velocities(self, velocities: ArrayLike, transform: ArrayLike | None = None) -> None:
        self._write(lib.rigsim_actor_write_velocities, velocities, "velocities", transform)

    def _write(self, function: Callable[..., int], values: ArrayLike, name: str, transform: ArrayLike | None) -> None:
        vectors = array(values, name, np.float32, self._count(constants.TABLE_NODES), 3)
        self._call(function, doubles(transform, "transform", 3, 4), vectors.ctypes, 0, len(vectors))

    def beams(self) -> Records:
        """The state of each beam, with the fields of rigsim_beam_state: flags, stress, rest_length and strength."""
        states = np.empty(self._count(constants.TABLE_BEAMS), c.rigsim_beam_state)
        self._call(lib.rigsim_actor_read_beams, pointer(states, c.rigsim_beam_state), states.itemsize, len(states))
        return states

    def panels(self, transform: ArrayLike | None = None) -> Records:
        """Three vertices for each row of "panels", with the fields of rigsim_vertex."""
        vertices = np.zeros((self._count(constants.TABLE_PANELS), 3), c.rigsim_vertex)
        self._call(lib.rigsim_actor_read_panels, doubles(transform, "transform", 3, 4), vertices.ctypes,
                   vertices.itemsize, vertices.size)
        return vertices

    def placements(self, kind: str, transform: ArrayLike | None = None, *, host_axes: bool = False) -> Records:
        """The matrix and level of each of its "wheels", "props", "flares", "cameras" and so on; see view.h."""
        number = choose(PLACES, kind, "kind of placement")
        with self.world._locked():
            found = np.zeros(lib.rigsim_rig_placement_count(self._lent_rig(), number), c.rigsim_placement)
            self._call(lib.rigsim_actor_read_placements, number | flags_of((host_axes, constants.PLACE_HOST_AXES)),
                       doubles(transform, "transform", 3, 4), pointer(found, c.rigsim_placement), found.itemsize,
                       len(found))
        return found

    def reset(self, *, position: ArrayLike | None = None, rotation: ArrayLike | None = None,
              velocity: ArrayLike | None = None, angular_velocity: ArrayLike | None = None, seed: int | None = None,
              exact: bool = False, on_ground: bool = False) -> None:
        """Makes it as World.spawn would with these arguments; with none, as at its spawn or last reset."""
        values = dict(position=position, rotation=rotation, velocity=velocity, angular_velocity=angular_velocity,
                      seed=seed)
        is_placed = exact or on_ground or any(value is not None for value in values.values())
        self._call(lib.rigsim_actor_reset, spawn_options(exact, on_ground, **values) if is_placed else None)

    def teleport(self, *, position: ArrayLike, rotation: ArrayLike | None = None, velocity: ArrayLike | None = None,
                 angular_velocity: ArrayLike | None = None, exact: bool = False, on_ground: bool = False) -> None:
        """Places it as World.spawn would, but with its damage and its controls."""
        self._call(lib.rigsim_actor_teleport, spawn_options(exact, on_ground, position=position, rotation=rotation,
                                                            velocity=velocity, angular_velocity=angular_velocity))

    def repair(self) -> None:
        """Mends it where it stands."""
        self._call(lib.rigsim_actor_repair)

    def remove(self) -> None:
        self._call(lib.rigsim_actor_destroy)

    def set_mode(self, mode: str) -> None:
        """One of "dynamic", "kinematic" (it keeps its shape and velocity) and "disabled"."""
        self._call(lib.rigsim_actor_set_mode, choose(MODES, mode, "mode"))

    def set_node_load(self, load: str, vector: ArrayLike | None = None, *, node: int | None = None) -> None:
        """A lasting "force" in N on a node or on the whole, a "pull" or a "pin" of a node to a point, or "none"."""
        self._call(lib.rigsim_actor_set_node_load, optional_node(node), choose(LOADS, load, "load"),
                   doubles(vector, "vector", 3))

    def apply_impulse(self, impulse: ArrayLike, *, node: int | None = None) -> None:
        """N s, to a node or to the whole."""
        self._call(lib.rigsim_actor_apply_impulse, optional_node(node), doubles(impulse, "impulse", 3))

    def set_hook(self, hook: int, other: Actor | None, *, node: int | None = None) -> None:
        """Puts a hook on a node of `other`, by default the nearest that suits it. With None it lets go."""
        if other is not None:
            expect(other, Actor)
        self._call(lib.rigsim_actor_set_hook, unsigned(hook, "hook"),
                   0 if other is None else other._handle_in(self.world), optional_node(node))

    def links(self) -> list[Link]:
        """Its own hooks, ties, ropes and slide nodes that are holding on."""
        return self._links(lib.rigsim_actor_list_links)

    def holders(self) -> list[Link]:
        """Those by which other actors hold it. In each, `row` is the holder's and `node` is its own."""
        return self._links(lib.rigsim_actor_list_holders)

    def _links(self, function: Callable[..., int]) -> list[Link]:
        with self.world._locked() as world:
            return [Link(name_of(LINKS, found.kind), Actor(self.world, found.other), found.row, found.node,
                         found.other_node) for found in listed(function, c.rigsim_link, world, self.handle)]

    def couple(self, trailer: Actor) -> None:
        """Teleports a trailer to straight behind it, and locks their hitch."""
        expect(trailer, Actor)
        self._call(lib.rigsim_actor_couple, trailer._handle_in(self.world), subject="a hitch")

    def drive_towards(self, point: ArrayLike, speed: float) -> None:
        """Sets its controls as a driver would who is heading there at `speed` m/s. Call it ten times a second."""
        self._call(lib.rigsim_actor_drive_towards, doubles(point, "point", 3), real(speed, "speed"))

    def hash(self) -> int:
        """Of all its state."""
        value = c_uint64()
        self._call(lib.rigsim_actor_hash, value)
        return value.value

    def save(self) -> bytes:
        with self.world._locked() as world:
            return written(lib.rigsim_actor_save, world, self.handle)

    def restore(self, snapshot: Bytes) -> tuple[Diagnostic, ...]:
        """Takes the saved state of any actor of the same vehicle, and returns any warnings."""
        snapshot = c_bytes(snapshot)
        with self.world._locked() as world:
            return diagnose(lib.rigsim_actor_restore, world, self.handle, snapshot, len(snapshot))

    def save_update(self, number: int, budget: int = DATAGRAM_BYTES) -> bytes:
        """A network update of at most `budget` bytes. Count `number` up by one for each that is sent."""
        number, budget, size = unsigned(number, "number"), unsigned(budget, "budget"), c_uint64()
        with self.world._locked() as world:
            status = lib.rigsim_actor_save_update(world, self.handle, number, None, 0, size)
            check(constants.OK if status == constants.ERROR_CAPACITY else status)
            buffer = np.empty(min(budget, size.value), np.uint8)
            status = lib.rigsim_actor_save_update(world, self.handle, number, buffer.ctypes, len(buffer), size)
        if status == constants.ERROR_CAPACITY:
            raise LimitError(f"this update needs a budget of at least {size.value} bytes")
        check(status)
        return buffer[:size.value].tobytes()

    def follow_update(self, update: Bytes) -> tuple[Diagnostic, ...]:
        """Makes it a puppet of the actor that saved this, and returns any warnings. Its mode must be "kinematic"."""
        update = c_bytes(update)
        with self.world._locked() as world:
            return diagnose(lib.rigsim_actor_follow_update, world, self.handle, update, len(update))
