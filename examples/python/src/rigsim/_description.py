"""Vehicles as tables of rows, and loading them from files."""
from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from ctypes import c_float, c_uint32
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native as c
from . import constants
from ._convert import (
    ANY, Bytes, Floats, Path, Records, array, c_bytes, c_text, choose, named, options, pointer, unsigned, written,
)
from ._errors import ArgumentError, Diagnostic, LimitError, check, decode, diagnose
from ._files import Loader
from ._library import lib
from ._owner import MutableOwner, Reference

TABLES = {name: (number, c.ROWS[name]) for name, number in named("TABLE_").items()}


def checked_rows(table: str, rows: Records) -> Records:
    kind = np.dtype(choose(TABLES, table, "table")[1])
    rows = np.atleast_1d(rows)
    if rows.dtype != kind:
        raise TypeError(f"these are not rows of {table!r}: start from Description.rows or new_rows")
    if rows.ndim != 1:
        raise ArgumentError("rows must have one dimension")
    return rows.copy()


class Description(MutableOwner):
    """An editable vehicle. Rows are checked when a Rig is made from it.

    A table is named as in the headers, "beams" for RIGSIM_TABLE_BEAMS, and its rows are a structured array with the
    fields of its C struct.
    """

    diagnostics: tuple[Diagnostic, ...] = ()  # the notes and warnings from loading it

    def __init__(self) -> None:
        """Makes an empty one."""
        reference = Reference(c.rigsim_desc, lib.rigsim_desc_destroy)
        check(lib.rigsim_desc_create(None, reference.pointer))
        super().__init__(reference)

    @classmethod
    def _read(cls, call: Callable[..., tuple[Diagnostic, ...]], *arguments: object) -> Description:
        reference = Reference(c.rigsim_desc, lib.rigsim_desc_destroy)
        description = cls.__new__(cls)
        description.diagnostics = call(*arguments, reference.pointer)
        MutableOwner.__init__(description, reference)
        return description

    @classmethod
    def unpack(cls, data: Bytes) -> Description:
        """Reads what `pack` wrote."""
        data = c_bytes(data)
        return cls._read(diagnose, lib.rigsim_desc_unpack, data, len(data), None)

    def pack(self) -> bytes:
        """The whole of it, in a form that every later release reads."""
        with self._locked() as desc:
            return written(lib.rigsim_desc_pack, desc)

    def __reduce__(self) -> tuple[Any, ...]:
        return Description.unpack, (self.pack(),), {"diagnostics": self.diagnostics}

    @staticmethod
    def new_rows(table: str, count: int = 1) -> Records:
        """Rows with their defaults, for add_rows."""
        number, kind = choose(TABLES, table, "table")
        if unsigned(count, "count") > constants.MAX_ROWS:
            raise LimitError(f"a table holds at most {constants.MAX_ROWS} rows")
        row = np.empty(1, kind)
        check(lib.rigsim_row_init(number, row.ctypes, row.itemsize))
        return np.repeat(row, count)

    def rows(self, table: str) -> Records:
        """A copy of a table. Give it to set_rows after changing it."""
        number, kind = choose(TABLES, table, "table")
        with self._locked() as desc:
            rows = np.empty(lib.rigsim_desc_count(desc, number), kind)
            start, size = rows.ctypes.data, rows.itemsize
            for index in range(len(rows)):
                check(lib.rigsim_desc_get(desc, number, index, start + index * size, size))
        return rows

    def set_rows(self, table: str, rows: Records, first: int = 0) -> None:
        """Replaces as many rows as are given, from row `first` on."""
        rows, first = checked_rows(table, rows), unsigned(first, "first")
        number, start, size = TABLES[table][0], rows.ctypes.data, rows.itemsize
        with self._locked() as desc:
            count = lib.rigsim_desc_count(desc, number)
            if first + len(rows) > count:
                raise ArgumentError(f"{table!r} has {count} rows, not {first + len(rows)}")
            for index in range(len(rows)):
                check(lib.rigsim_desc_set(desc, number, first + index, start + index * size, size))

    def add_rows(self, table: str, rows: Records) -> range:
        """Appends rows, and gives their indices. If the table fills up, those that fitted stay."""
        rows = checked_rows(table, rows)
        number, start, size = TABLES[table][0], rows.ctypes.data, rows.itemsize
        with self._locked() as desc:
            first = lib.rigsim_desc_count(desc, number)
            for index in range(len(rows)):
                check(lib.rigsim_desc_add(desc, number, start + index * size, size, None), table)
        return range(first, first + len(rows))

    def text(self, field: SupportsIndex) -> str:
        """The string that a row's text field names."""
        with self._locked() as desc:
            return decode(lib.rigsim_desc_text(desc, unsigned(field, "a text field")))

    def indices(self, field: np.void | tuple[int, int]) -> NDArray[np.uint32]:
        """The indices that a row's list field names."""
        return self._list(lib.rigsim_desc_indices, field, np.uint32)

    def numbers(self, field: np.void | tuple[int, int]) -> Floats:
        """The numbers that a row's list field names."""
        return self._list(lib.rigsim_desc_numbers, field, np.float32)

    def _list(self, function: Callable[..., Any], field: Any, dtype: DTypeLike) -> NDArray[Any]:
        first, count = (unsigned(part, "a list field") for part in field)
        with self._locked() as desc:
            values = function(desc, c.rigsim_list(first, count))
            if count and not values:
                raise ArgumentError("the description has no such list")
            return np.array(values[:count] if count else [], dtype)

    def add_text(self, text: str) -> int:
        """Stores a string, and gives the value for a row's text field."""
        field = c_uint32()
        check(self._call(lib.rigsim_desc_add_text, c_text(text, "text"), field))
        return field.value

    def add_indices(self, indices: ArrayLike) -> tuple[int, int]:
        """Stores indices, and gives the value for a row's list field."""
        return self._add_list(lib.rigsim_desc_add_indices, array(indices, "indices", np.uint32, ANY), c_uint32)

    def add_numbers(self, numbers: ArrayLike) -> tuple[int, int]:
        """Stores numbers, and gives the value for a row's list field."""
        return self._add_list(lib.rigsim_desc_add_numbers, array(numbers, "numbers", np.float32, ANY), c_float)

    def _add_list(self, function: Callable[..., int], values: NDArray[Any], kind: Any) -> tuple[int, int]:
        field = c.rigsim_list()
        check(self._call(function, pointer(values, kind), len(values), field))
        return field.first, field.count

    def add_wheel(self, axle_a: int, axle_b: int, **plan: float) -> int:
        """Generates a wheel between two nodes, and gives its row. `plan` takes the fields of rigsim_wheel_plan."""
        wheel = options(c.rigsim_wheel_plan, lib.rigsim_wheel_plan_init, axle_a=axle_a, axle_b=axle_b, **plan)
        index = c_uint32()
        check(self._call(lib.rigsim_desc_add_wheel, wheel, index))
        return index.value

    def add_convex_hull(self) -> None:
        """Wraps the body in triangles, so that a rig without any can collide with others."""
        check(self._call(lib.rigsim_desc_add_convex_hull))


def load(path: Path, *, data: Bytes | None = None, config: str | None = None, parts: Mapping[str, str] | None = None,
         variables: Mapping[str, float] | None = None, common_folders: Iterable[Path] = (),
         hull_size: ArrayLike | None = None, mass_dialect: str = "detect", zip_names: str = "cp437") -> Description:
    """Reads a vehicle in any format, from `data` if that is given. The options are those of rigsim_load_options.

    Any path may be a mod's .zip or lead into one. `zip_names` is the code page of names there that are not UTF-8.
    """
    with Loader(config=config, parts=parts, variables=variables, common_folders=common_folders, hull_size=hull_size,
                mass_dialect=mass_dialect, zip_names=zip_names) as loader:
        if data is None:
            return Description._read(loader.call, lib.rigsim_load_file, loader.begin(path, "vehicle"), loader.options)
        data = c_bytes(data)
        return Description._read(loader.call, lib.rigsim_load_memory, loader.begin(path), data, len(data),
                                 loader.options)
