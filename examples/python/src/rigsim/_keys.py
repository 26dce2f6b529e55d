"""Controls and signals by name."""
import itertools
from collections.abc import Iterable, Iterator, Mapping
from ctypes import sizeof
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, TypeAlias

from . import constants
from ._convert import unsigned
from ._errors import ArgumentError, NotFoundError, decode
from ._library import lib
from ._native import rigsim_key_index, rigsim_key_info

Key: TypeAlias = "str | tuple[str, int]"  # a name, or a name and an index


@dataclass(frozen=True)
class KeyInfo:
    name: str
    number: int       # as in constants.CONTROL_* and SIGNAL_*
    is_control: bool  # otherwise a signal, which can only be read
    flags: int        # constants.KEY_*
    min: float        # these three are a control's
    max: float
    initial: float
    unit: str
    summary: str


def read_keys() -> Iterator[KeyInfo]:
    info = rigsim_key_info()
    for n in itertools.count():
        if lib.rigsim_key_at(n, info, sizeof(info)) != constants.OK:
            return
        yield KeyInfo(decode(info.name), info.key, bool(info.flags & constants.KEY_CONTROL), info.flags, info.min,
                      info.max, info.initial, decode(info.unit), decode(info.summary))


KEYS = MappingProxyType({info.name: info for info in read_keys()})


def keys() -> Mapping[str, KeyInfo]:
    """Every control and signal. Rig.key_count tells which of them a rig has."""
    return KEYS


def find_key(key: Key, to_set: bool = False) -> rigsim_key_index:
    name, index = key if isinstance(key, tuple) and len(key) == 2 else (key, 0)
    if not isinstance(name, str):
        raise TypeError("a key is a name, or a name and an index")
    if name not in KEYS:
        raise NotFoundError(f"there is no control or signal {name!r}; rigsim.keys() lists them")
    if to_set and not KEYS[name].is_control:
        raise ArgumentError(f"{name!r} is a signal, which can only be read")
    return rigsim_key_index(KEYS[name].number, unsigned(index, "index"))


def find_keys(wanted: Iterable[Key], to_set: bool = False) -> Any:
    found = [find_key(key, to_set) for key in wanted]
    return (rigsim_key_index * len(found))(*found)


def every_control(rig: Any) -> Any:
    found = [rigsim_key_index(info.number, index) for info in KEYS.values() if info.is_control
             for index in range(lib.rigsim_rig_key_count(rig, info.number))]
    return (rigsim_key_index * len(found))(*found)
