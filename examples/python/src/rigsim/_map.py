"""Maps: terrains, and what stands on them."""
from __future__ import annotations

from collections.abc import Iterable
from ctypes import byref, sizeof
from typing import Any

import numpy as np

from . import _native as c
from . import constants
from ._convert import Doubles, Floats, Item, Path, choose, copied, item_of
from ._description import Description, load
from ._errors import Diagnostic, check, decode
from ._files import Loader, text_of
from ._library import lib
from ._model import Model
from ._owner import Owner, Reference

LISTS: dict[str, tuple[int, Any]] = {
    "objects": (constants.MAP_OBJECTS, c.rigsim_map_object),
    "solids": (constants.MAP_SOLIDS, c.rigsim_map_solid),
    "meshes": (constants.MAP_MESHES, c.rigsim_map_mesh),
    "surfaces": (constants.MAP_SURFACES, c.rigsim_map_surface),
    "roads": (constants.MAP_ROADS, c.rigsim_map_road),
    "road_points": (constants.MAP_ROAD_POINTS, c.rigsim_map_road_point),
    "rigs": (constants.MAP_RIGS, c.rigsim_map_rig),
    "event_boxes": (constants.MAP_EVENT_BOXES, c.rigsim_map_event_box),
    "places": (constants.MAP_PLACES, c.rigsim_map_place),
    "layers": (constants.MAP_LAYERS, c.rigsim_map_layer),
    "missing": (constants.MAP_MISSING, c.rigsim_map_missing),
}


def map_item(found: Any) -> Item:
    if not isinstance(found, c.rigsim_map_mesh):
        return item_of(found)
    return item_of(found, vertices=copied(found.vertices, found.vertex_count, 3),
                   indices=copied(found.indices, found.triangle_count, 3),
                   surfaces=copied(found.surfaces, found.triangle_count) if found.surfaces else None)


class Map(Owner):
    """For World.use_map. It never changes, so worlds share it, and what they took of it outlives its closing."""

    diagnostics: tuple[Diagnostic, ...]  # the notes and warnings from loading it
    name: str
    start: Doubles             # m: where a vehicle is to stand
    start_heading: float       # rad, for rotation_from_yaw
    gravity: float             # m/s^2 along y
    water_level: float | None  # m
    corner: Doubles            # m: x and z of the first sample
    size: float                # m along each side
    spacing: float             # m between samples

    def __init__(self, path: Path, *, common_folders: Iterable[Path] = (), zip_names: str = "cp437") -> None:
        """Reads a .terrn2, .terrn or .otc file, or the one map in a folder or a .zip."""
        reference = Reference(c.rigsim_terrain, lib.rigsim_terrain_destroy)
        with Loader(common_folders=common_folders, zip_names=zip_names) as loader:
            found = loader.begin(path, "terrain")
            self.diagnostics = loader.call(lib.rigsim_terrain_load, found, loader.options, reference.pointer)
        super().__init__(reference)
        self._path = text_of(found)
        self._options: dict[str, Any] = dict(common_folders=[*map(text_of, loader.folders)], zip_names=zip_names)
        info = self._info(reference)
        self.name, self.start, self.start_heading = decode(info.name), np.array(info.start), info.start_heading
        self.gravity, self.water_level = info.gravity, info.water_level if info.has_water else None
        self.corner, self.size, self.spacing = np.array(info.corner), info.size, info.spacing

    @staticmethod
    def _info(terrain: Reference) -> c.rigsim_terrain_info:
        info = c.rigsim_terrain_info()
        check(lib.rigsim_terrain_get_info(terrain, info, sizeof(info)))
        return info

    def heights(self) -> Floats:
        """m, as Geometry.heightfield takes them. A flat map has none."""
        terrain = self._borrow()
        info = self._info(terrain)
        return copied(info.heights, info.samples, info.samples)

    def land_use(self) -> Any:
        """For each cell, row by row along z, its place among items("surfaces")."""
        terrain = self._borrow()
        info = self._info(terrain)
        return copied(info.cell_surfaces, info.cells, info.cells)

    def items(self, kind: str) -> list[Item]:
        """One of the lists of map.h, such as "objects", "roads", "road_points" or "rigs", with its struct's fields."""
        number, struct = choose(LISTS, kind, "list")
        terrain, found, items = self._borrow(), struct(), []
        for index in range(lib.rigsim_map_count(terrain, number)):
            check(lib.rigsim_map_get(terrain, number, index, byref(found), sizeof(found)))
            items.append(map_item(found))
        return items

    def load_rig(self, path: Path) -> Description:
        """Reads the `path` of one of items("rigs"), from where the map came. World.spawn_on_map places it."""
        self._borrow()
        return load(path, **self._options)

    def model(self) -> Model:
        """Its looks: the ground, water, roads and objects."""
        with Loader(**self._options) as loader:
            loader.begin_model(self._path)
            return Model.__new__(Model)._load(loader, lib.rigsim_model_load_terrain, self._borrow())
