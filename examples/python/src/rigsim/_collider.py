"""What nodes meet, other than actors."""
from __future__ import annotations

from collections.abc import Callable
from ctypes import Structure, c_double, c_float, c_uint8, c_uint32, sizeof
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _native as c
from . import constants
from ._convert import ANY, Doubles, array, choose, doubles, fill, options, pointer, spread
from ._errors import check
from ._library import lib
from ._owner import Member, Owner, Reference
from ._records import ColliderState

if TYPE_CHECKING:
    from ._world import World  # noqa: F401


class Geometry(Owner):
    """A shape for World.add_collider. It never changes, so worlds share it. Its colliders outlive its closing."""

    def __init__(self) -> None:
        raise TypeError("use Geometry.mesh or Geometry.heightfield")

    @classmethod
    def _create(cls, function: Callable[..., int], data: Structure) -> Geometry:
        reference = Reference(c.rigsim_geometry, lib.rigsim_geometry_release)
        check(function(data, None, reference.pointer))
        geometry = cls.__new__(cls)
        Owner.__init__(geometry, reference)
        return geometry

    @classmethod
    def mesh(cls, vertices: ArrayLike, triangles: ArrayLike, *, surfaces: ArrayLike | None = None) -> Geometry:
        """Each triangle is three indices, anticlockwise from outside. `surfaces` has a surface's number for each."""
        points = array(vertices, "vertices", np.float32, ANY, 3)
        corners = array(triangles, "triangles", np.uint32, ANY, 3)
        data = options(c.rigsim_mesh_data, lib.rigsim_mesh_data_init, vertex_count=len(points),
                       triangle_count=len(corners))
        data.vertices, data.indices = points.ctypes.data, pointer(corners, c_uint32)
        if surfaces is not None:
            data.surfaces = pointer(array(surfaces, "surfaces", np.uint8, len(corners)), c_uint8)
        return cls._create(lib.rigsim_geometry_create_mesh, data)

    @classmethod
    def heightfield(cls, heights: ArrayLike, spacing: ArrayLike = 1.0, *, surfaces: ArrayLike | None = None,
                    alternate: bool = False) -> Geometry:
        """heights[j, i] is at x = i spacing[0] and z = j spacing[1]. `surfaces` has a number for each cell.

        With `alternate`, the cells of every other row are split along their other diagonal.
        """
        samples = array(heights, "heights", np.float32, ANY, ANY)
        rows, columns = samples.shape
        data = options(c.rigsim_heightfield_data, lib.rigsim_heightfield_data_init, rows=rows, columns=columns,
                       spacing=spread(spacing, "spacing", np.float64, 2),
                       flags=constants.HEIGHTFIELD_ALTERNATE if alternate else 0)
        data.heights = pointer(samples, c_float)
        if surfaces is not None:
            cells = max(rows - 1, 0), max(columns - 1, 0)
            data.surfaces = pointer(array(surfaces, "surfaces", np.uint8, *cells), c_uint8)
        return cls._create(lib.rigsim_geometry_create_heightfield, data)


class Collider(Member["World"]):
    """Made by World.add_collider. Contact changes its motion only if it has mass."""

    def state(self) -> ColliderState:
        found = c.rigsim_collider_options()
        self._call(lib.rigsim_collider_get, found, sizeof(found))
        return ColliderState(np.array(found.position), np.array(found.rotation), np.array(found.velocity),
                             np.array(found.angular_velocity))

    def move(self, *, position: ArrayLike | None = None, rotation: ArrayLike | None = None,
             velocity: ArrayLike | None = None, angular_velocity: ArrayLike | None = None) -> None:
        """What is not given stays as it is."""
        self._call(lib.rigsim_collider_move, doubles(position, "position", 3), doubles(rotation, "rotation", 4),
                   doubles(velocity, "velocity", 3), doubles(angular_velocity, "angular_velocity", 3))

    def set(self, *, half_extents: ArrayLike | None = None, radius: float | None = None, surface: str | None = None,
            layers: int | None = None, ignored_layers: int | None = None, mass: float | None = None,
            inertia: ArrayLike | None = None) -> None:
        """Changes what is given, which is as for World.add_collider."""
        found = c.rigsim_collider_options()
        with self.world._locked():
            self._call(lib.rigsim_collider_get, found, sizeof(found))
            number = None if surface is None else choose(self.world.surfaces(), surface, "surface")
            self._call(lib.rigsim_collider_set, fill(found, half_extents=half_extents, radius=radius, surface=number,
                                                     layers=layers, ignored_layers=ignored_layers, mass=mass,
                                                     inertia=inertia))

    def take_impulse(self) -> tuple[Doubles, Doubles]:
        """What actors have done to it since the last call: N s, and N m s about its position."""
        linear, angular = np.empty(3), np.empty(3)
        self._call(lib.rigsim_collider_take_impulse, pointer(linear, c_double), pointer(angular, c_double))
        return linear, angular

    def remove(self) -> None:
        self._call(lib.rigsim_collider_remove)
