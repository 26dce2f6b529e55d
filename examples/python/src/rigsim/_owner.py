"""Who frees the library's objects, and when.

A C object belongs to one Reference, and ends with it. Each call holds the Reference while it runs, and close() only
lets go of it. So no thread, signal handler or finaliser can free what a call is using. Any order of ending is safe,
because the library counts its own references to rigs and geometry.
"""
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import POINTER, Structure
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ._errors import StaleHandleError, check

Self = TypeVar("Self", bound="Owner")
Home = TypeVar("Home", bound="MutableOwner")


class Reference:
    """A pointer, null until a call fills it. ctypes accepts this object in its place."""

    def __init__(self, kind: type[Structure], release: Callable[[Any], None]) -> None:
        self.pointer: Any = POINTER(kind)()
        self.release = release

    @property
    def _as_parameter_(self) -> Any:
        return self.pointer

    def __del__(self) -> None:
        # Another finaliser in the same cycle of garbage can still reach this object.
        pointer, self.pointer = self.pointer, None
        self.release(pointer)


class Owner:
    """An object that holds memory until it is closed, leaves a `with` block or is collected."""
    _reference: Reference | None = None

    def __init__(self, reference: Reference) -> None:
        self._reference = reference

    def _borrow(self) -> Reference:
        reference = self._reference
        if reference is None or not reference.pointer:
            raise StaleHandleError(f"the {type(self).__name__.lower()} is closed")
        return reference

    @contextmanager
    def _held(self) -> Iterator[Reference]:
        """For as long as what it lends is being read."""
        reference = self._borrow()
        yield reference

    def close(self) -> None:
        """Frees it, once calls that are under way have ended. Closing twice is harmless."""
        self._reference = None

    def __enter__(self: Self) -> Self:
        self._borrow()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled; descriptions, rigs and saves can")


class MutableOwner(Owner):
    """One that calls change. ctypes releases the interpreter's lock, so it needs a lock of its own."""

    def __init__(self, reference: Reference) -> None:
        self._lock = threading.RLock()
        super().__init__(reference)

    @contextmanager
    def _locked(self) -> Iterator[Reference]:
        with self._lock:
            yield self._borrow()

    def _call(self, function: Callable[..., int], *arguments: object) -> int:
        with self._lock:
            return function(self._borrow(), *arguments)


def expect(value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"expected {kind.__name__}, not {type(value).__name__}")


@dataclass(frozen=True)
class Member(Generic[Home]):
    """A handle to something in a world. It keeps the world from being collected, but not from being closed."""
    world: Home
    handle: int

    def _call(self, function: Callable[..., int], *arguments: object, subject: str = "") -> None:
        check(self.world._call(function, self.handle, *arguments), subject)

    def _handle_in(self, world: MutableOwner) -> int:
        # Each world counts for itself, so a handle of another could name the wrong thing here.
        if self.world is not world:
            raise StaleHandleError(f"the {type(self).__name__.lower()} is of another world")
        return self.handle
