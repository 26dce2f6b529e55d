"""Looks: models that are read from a vehicle's files, and skins that are made of a program's own meshes."""
from __future__ import annotations

from collections.abc import Callable
from ctypes import byref, sizeof, string_at
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native as c
from . import constants
from ._actor import Actor
from ._convert import ANY, Floats, Item, Path, Records, array, choose, copied, doubles, item_of, named, options, pointer
from ._errors import Diagnostic, check
from ._files import Loader
from ._library import lib
from ._owner import Owner, Reference, expect
from ._rig import Rig

LISTS: dict[str, tuple[int, Any, str]] = {
    "textures": (constants.MODEL_TEXTURES, c.rigsim_model_texture, "texture_count"),
    "materials": (constants.MODEL_MATERIALS, c.rigsim_model_material, "material_count"),
    "meshes": (constants.MODEL_MESHES, c.rigsim_model_mesh, "mesh_count"),
    "pieces": (constants.MODEL_PIECES, c.rigsim_model_piece, "piece_count"),
}
SKIN_KINDS = named("SKIN_")


class Model(Owner):
    """Pieces, each of which is a mesh with a material and a matrix; see model.h. It serves every actor of its rig."""

    diagnostics: tuple[Diagnostic, ...]  # of what was missing or damaged

    def __init__(self, rig: Rig, path: Path | None = None, **load_options: Any) -> None:
        """The path and options are those that the vehicle was loaded with. Without a path, all is generated."""
        expect(rig, Rig)
        with Loader(**load_options) as loader:
            self._load(loader, lib.rigsim_model_load, rig._borrow(),
                       None if path is None else loader.begin_model(path, "vehicle"))

    def _load(self, loader: Loader, function: Callable[..., int], *arguments: object) -> Model:
        reference = Reference(c.rigsim_model, lib.rigsim_model_destroy)
        self.diagnostics = loader.call(function, *arguments, loader.options, reference.pointer)
        super().__init__(reference)
        self._info = c.rigsim_model_info()
        check(lib.rigsim_model_get_info(reference, self._info, sizeof(self._info)))
        return self

    def vertices(self) -> Records:
        """At rest, with the fields of rigsim_vertex: position, normal and texture."""
        with self._held():
            return copied(self._info.vertices, self._info.vertex_count)

    def indices(self) -> Any:
        """Three to a triangle. A mesh's count from its `first_vertex`."""
        with self._held():
            return copied(self._info.indices, self._info.index_count)

    def items(self, kind: str) -> list[Item]:
        """Its "textures", "materials", "meshes" or "pieces", with the fields of their structs."""
        number, struct, count = choose(LISTS, kind, "list")
        model, found, items = self._borrow(), struct(), []
        for index in range(getattr(self._info, count)):
            check(lib.rigsim_model_get(model, number, index, byref(found), sizeof(found)))
            lent = dict(bytes=string_at(found.bytes, found.size)) if kind == "textures" else {}
            items.append(item_of(found, **lent))
        return items

    def pose(self, actor: Actor, transform: ArrayLike | None = None) -> tuple[Records, Records]:
        """The placements that move its pieces, and the vertices that bend, which replace the first of `vertices`."""
        expect(actor, Actor)
        placements = np.zeros(self._info.placement_count, c.rigsim_placement)
        vertices = np.zeros(self._info.bending_count, c.rigsim_vertex)
        actor._call(lib.rigsim_actor_read_model, self._borrow(), doubles(transform, "transform", 3, 4),
                    pointer(placements, c.rigsim_placement), placements.itemsize, len(placements),
                    pointer(vertices, c.rigsim_vertex), len(vertices))
        return placements, vertices


class Skin(Owner):
    """A mesh that is bound to a rig's nodes, and bends with them; see rigsim_skin_options."""

    def __init__(self, rig: Rig, positions: ArrayLike, normals: ArrayLike | None = None, *, kind: str = "body",
                 row: int = 0, transform: ArrayLike | None = None) -> None:
        expect(rig, Rig)
        points = array(positions, "positions", np.float32, ANY, 3)
        given = options(c.rigsim_skin_options, lib.rigsim_skin_options_init, vertex_count=len(points), row=row,
                        kind=choose(SKIN_KINDS, kind, "kind of skin"))
        directions = None if normals is None else array(normals, "normals", np.float32, len(points), 3)
        given.positions, given.normals = points.ctypes.data, None if directions is None else directions.ctypes.data
        given.transform = doubles(transform, "transform", 3, 4)
        reference = Reference(c.rigsim_skin, lib.rigsim_skin_destroy)
        check(lib.rigsim_skin_create(rig._borrow(), given, reference.pointer))
        super().__init__(reference)
        self._count = len(points)

    def pose(self, actor: Actor, transform: ArrayLike | None = None) -> tuple[Floats, Floats]:
        """Its positions and normals on an actor."""
        expect(actor, Actor)
        positions, normals = np.zeros((2, self._count, 3), np.float32)
        actor._call(lib.rigsim_actor_read_skin, self._borrow(), doubles(transform, "transform", 3, 4),
                    positions.ctypes, normals.ctypes, 0, self._count)
        return positions, normals

    def bindings(self) -> Records:
        """For skinning in a shader, with the fields of rigsim_skin_binding."""
        found = np.zeros(self._count, c.rigsim_skin_binding)
        check(lib.rigsim_skin_read_bindings(self._borrow(), pointer(found, c.rigsim_skin_binding), found.itemsize,
                                            len(found)))
        return found
