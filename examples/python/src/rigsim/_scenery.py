"""Sceneries: lists of objects by longitude and latitude; see scenery.h."""
from __future__ import annotations

from collections.abc import Iterable, Mapping
from ctypes import c_double, c_uint32, sizeof
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native as c
from . import constants
from ._convert import ANY, Doubles, Item, Path, array, c_text, fill, flags_of, item_of, options, pointer, real, unsigned
from ._errors import Diagnostic, check, decode
from ._files import Loader
from ._library import lib
from ._owner import Owner, Reference, expect

if TYPE_CHECKING:
    from ._world import World

MeshSource: Any = {entry[0]: entry[1] for entry in c.rigsim_site_options._fields_}["meshes"]


class Scenery(Owner):
    """For World.add_scenery."""

    diagnostics: tuple[Diagnostic, ...]  # the notes and warnings from loading it
    origin: Doubles                      # degrees: the longitude and latitude of x = z = 0
    central_meridian: float              # degrees

    def __init__(self, path: Path, *, origin: ArrayLike | None = None, central_meridian: float | None = None,
                 tiles: Iterable[tuple[str, ArrayLike, float]] = (), common_folders: Iterable[Path] = (),
                 zip_names: str = "cp437") -> None:
        """Reads an object file, or the objects.txt of a folder or a .zip. A tile is a name, a corner and a size."""
        laid = [fill(c.rigsim_scenery_tile(size=real(size, "a tile's size"), name=c_text(name, "a tile's name")),
                     corner=corner) for name, corner, size in tiles]
        flags = flags_of((origin is not None, constants.SCENERY_ORIGIN),
                         (central_meridian is not None, constants.SCENERY_MERIDIAN))
        given = options(c.rigsim_scenery_options, lib.rigsim_scenery_options_init, flags=flags, origin=origin,
                        central_meridian=central_meridian, tile_count=len(laid))
        given.tiles = (c.rigsim_scenery_tile * len(laid))(*laid) if laid else None
        reference = Reference(c.rigsim_scenery, lib.rigsim_scenery_destroy)
        with Loader(common_folders=common_folders, zip_names=zip_names) as loader:
            self.diagnostics = loader.call(lib.rigsim_scenery_load, loader.begin(path, "scenery"), loader.options,
                                           given, reference.pointer)
        super().__init__(reference)
        info = c.rigsim_scenery_info()
        check(lib.rigsim_scenery_get_info(reference, info, sizeof(info)))
        self.origin, self.central_meridian = np.array(info.origin), info.central_meridian
        self._count: int = info.object_count

    def objects(self) -> list[Item]:
        """With the fields of rigsim_scenery_object."""
        scenery, found, items = self._borrow(), c.rigsim_scenery_object(), []
        for index in range(self._count):
            check(lib.rigsim_scenery_get_object(scenery, index, found, sizeof(found)))
            items.append(item_of(found))
        return items


def mesh_source(meshes: Mapping[str, tuple[ArrayLike, ArrayLike]]) -> Any:
    """They are checked first, because the callback cannot raise."""
    ready = {name: (array(vertices, "vertices", np.float32, ANY, 3), array(triangles, "triangles", np.uint32, ANY, 3))
             for name, (vertices, triangles) in dict(meshes).items()}

    def give(_: object, wanted: Any, mesh: Any) -> bool:
        name = decode(wanted.contents.name)
        if name in ready:
            vertices, triangles = ready[name]
            fill(mesh.contents, vertex_count=len(vertices), triangle_count=len(triangles))
            mesh.contents.vertices, mesh.contents.indices = vertices.ctypes.data, pointer(triangles, c_uint32)
        return name in ready
    return MeshSource(give)


class Site(Owner):
    """A scenery as it stands in one world, made by World.add_scenery. Its colliders outlive its closing."""

    def __init__(self, world: World, scenery: Scenery, given: c.rigsim_site_options) -> None:
        expect(scenery, Scenery)
        reference = Reference(c.rigsim_site, lib.rigsim_site_destroy)
        check(world._call(lib.rigsim_world_add_scenery, scenery._borrow(), given, reference.pointer))
        super().__init__(reference)
        self._world = world

    def pose(self, index: int) -> tuple[Doubles, Doubles]:
        """The position and rotation that an object has now, with floats on the water and windsocks down the wind."""
        position, rotation = np.empty(3), np.empty(4)
        check(self._world._call(lib.rigsim_site_get_pose, self._borrow(), unsigned(index, "index"),
                                pointer(position, c_double), pointer(rotation, c_double)))
        return position, rotation

    def update(self) -> None:
        """Moves the colliders of floats and buoys to where they are now. Call it between steps, if there are waves."""
        check(self._world._call(lib.rigsim_site_update, self._borrow()))
