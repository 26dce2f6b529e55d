"""Python's values, checked and made ready for C. ctypes alone would wrap integers and trust the sizes of arrays."""
import ctypes
import functools
import numbers
import operator
import os
from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any, SupportsIndex, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import constants
from ._errors import ArgumentError, NotFoundError, check, decode

Path: TypeAlias = "str | os.PathLike[str]"
Bytes: TypeAlias = "bytes | bytearray | memoryview"
Doubles: TypeAlias = NDArray[np.float64]
Floats: TypeAlias = NDArray[np.float32]
Records: TypeAlias = NDArray[Any]  # a structured array, with the fields of a C struct
Struct = TypeVar("Struct", bound=ctypes.Structure)
Value = TypeVar("Value")

ANY = -1  # in a shape: any length that C can count


def unsigned(value: SupportsIndex, name: str, bits: int = 32) -> int:
    number = operator.index(value)
    if not 0 <= number < 1 << bits:
        raise ArgumentError(f"{name} must be from 0 to 2**{bits} - 1")
    return number


def real(value: object, name: str) -> float:
    if not isinstance(value, (float, numbers.Real, np.bool_)):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    try:
        return float(value)
    except OverflowError:
        raise ArgumentError(f"{name} is too large") from None


def c_text(value: str, name: str) -> bytes:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    if "\0" in value:
        raise ArgumentError(f"{name} must not hold a null character")
    return value.encode("utf-8", "surrogateescape")


def c_path(path: Path) -> bytes:
    return c_text(os.fspath(path), "a path").replace(os.sep.encode(), b"/")


def c_bytes(data: Bytes) -> bytes:
    return data if type(data) is bytes else memoryview(data).tobytes()


def numeric(value: ArrayLike, name: str) -> NDArray[Any]:
    try:
        given = np.asarray(value)
    except ValueError:
        raise ArgumentError(f"{name} must have rows of one length") from None
    if given.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers of at most 64 bits, not {given.dtype}")
    return given


def array(value: ArrayLike, name: str, dtype: DTypeLike, *shape: int) -> NDArray[Any]:
    """A packed copy, which no other thread can change while C reads it."""
    given = numeric(value, name)
    if given.ndim != len(shape) or any(wanted not in (ANY, got) for wanted, got in zip(shape, given.shape)):
        raise ArgumentError(f"{name} must have the shape {str(shape).replace(str(ANY), 'n')}, not {given.shape}")
    unsigned(given.size, f"the size of {name}")
    if np.dtype(dtype).kind == "u" and given.size:
        if given.dtype.kind == "f":
            raise TypeError(f"{name} must hold integers, not {given.dtype}")
        for extreme in given.min(), given.max():
            unsigned(int(extreme), name, 8 * np.dtype(dtype).itemsize)
    return np.array(given, dtype, order="C")


def spread(value: ArrayLike, name: str, dtype: DTypeLike, *shape: int) -> NDArray[Any]:
    """The same, where one row may stand for all."""
    given = numeric(value, name)
    return array(np.broadcast_to(given, shape) if given.shape == shape[1:] else given, name, dtype, *shape)


def pointer(values: NDArray[Any], kind: Any) -> Any:
    """It keeps the array alive."""
    return values.ctypes.data_as(ctypes.POINTER(kind))


def doubles(value: ArrayLike | None, name: str, *shape: int) -> Any:
    return None if value is None else pointer(array(value, name, np.float64, *shape), ctypes.c_double)


def fill(struct: Struct, **values: Any) -> Struct:
    """Sets fields that are numbers or arrays of doubles. None leaves one as it is."""
    kinds: dict[str, Any] = {entry[0]: entry[1] for entry in struct._fields_}
    for name, value in values.items():
        if name not in kinds or name == "size":
            raise TypeError(f"there is no option {name!r}")
        if value is None:
            continue
        if kinds[name] in (ctypes.c_float, ctypes.c_double):
            setattr(struct, name, real(value, name))
        elif issubclass(kinds[name], ctypes.Array):
            setattr(struct, name, tuple(array(value, name, np.float64, len(getattr(struct, name)))))
        else:
            setattr(struct, name, unsigned(value, name, 8 * ctypes.sizeof(kinds[name])))
    return struct


def options(kind: type[Struct], init: Callable[[Struct, int], None], /, **values: Any) -> Struct:
    struct = kind()
    init(struct, ctypes.sizeof(struct))
    return fill(struct, **values)


@functools.cache
def dtype_of(kind: type[ctypes.Structure]) -> np.dtype[Any]:
    """NumPy takes longer to work this out than a fleet takes to fill the array."""
    return np.dtype(kind)


def repeated(struct: ctypes.Structure, count: int) -> Records:
    return np.frombuffer(bytearray(struct) * count, dtype_of(type(struct)))


def flags_of(*choices: tuple[bool, int]) -> int:
    return sum(flag for is_set, flag in choices if is_set)


def named(prefix: str) -> dict[str, int]:
    """The constants with this prefix, by the rest of their names in lower case."""
    return {name.removeprefix(prefix).lower(): value for name, value in vars(constants).items()
            if name.startswith(prefix)}


def choose(choices: Mapping[str, Value], name: str, what: str) -> Value:
    if name not in choices:
        raise NotFoundError(f"there is no {what} {name!r}; there are {', '.join(choices)}")
    return choices[name]


def name_of(choices: Mapping[str, int], number: int) -> str:
    return next(name for name, value in choices.items() if value == number)


def written(function: Callable[..., int], *arguments: object) -> bytes:
    """The output of a call that ends with a buffer, its capacity and the size needed."""
    size = ctypes.c_uint64()
    status = function(*arguments, None, 0, size)
    if status != constants.ERROR_CAPACITY:
        check(status)
    buffer = np.empty(size.value, np.uint8)
    check(function(*arguments, buffer.ctypes, len(buffer), size))
    return buffer[:size.value].tobytes()


def listed(function: Callable[..., int], kind: Any, *arguments: object) -> Any:
    """The output of a call that ends with an array, the size of a struct in it, its capacity and the count."""
    count = ctypes.c_uint32()
    size = [ctypes.sizeof(kind)] if issubclass(kind, ctypes.Structure) else []
    check(function(*arguments, None, *size, 0, count))
    found = (kind * count.value)()
    check(function(*arguments, found, *size, len(found), count))
    return found[:count.value]


def copied(lent: Any, *shape: int) -> NDArray[Any]:
    """A copy of an array that the library lends. It may be null if it is empty."""
    result = np.zeros(shape, lent._type_)
    ctypes.memmove(result.ctypes.data, lent, result.nbytes)
    return result


class Item(SimpleNamespace):
    """A copy of a C struct, with the same fields. Text is a str, and a vector is an array."""


def item_of(struct: ctypes.Structure, **lent: object) -> Item:
    """`lent` has copies of the arrays that it points to."""
    values = {entry[0]: getattr(struct, entry[0]) for entry in struct._fields_ if not entry[0].startswith("reserved")}
    for name, value in values.items():
        if isinstance(value, ctypes.Array):
            values[name] = np.array(value)
        elif isinstance(value, bytes):
            values[name] = decode(value)
    return Item(**values | lent)
