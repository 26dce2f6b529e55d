"""Statuses as exceptions, and reports as diagnostics."""
from collections.abc import Callable, Iterable
from ctypes import POINTER, sizeof
from dataclasses import dataclass
from typing import Any, ClassVar

from . import constants
from ._library import lib
from ._native import rigsim_diagnostic, rigsim_report

SEVERITIES = {constants.SEVERITY_NOTE: "note", constants.SEVERITY_WARNING: "warning", constants.SEVERITY_ERROR: "error"}
ERRORS_IN_MESSAGE = 5


def decode(text: bytes | None) -> str:
    return (text or b"").decode("utf-8", "replace")


@dataclass(frozen=True)
class Diagnostic:
    """A remark on a file or a description. The fields may quote the file; str() escapes them for a terminal."""
    severity: str  # "note", "warning" or "error"
    code: str      # stable, such as "too-few-fields"
    file: str      # empty for a description made in code
    line: int      # from 1; 0 for the file as a whole
    column: int    # from 1, in bytes; 0 for the line as a whole
    message: str

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        text = f"{place}{': ' if place else ''}{self.severity}: {self.message} [{self.code}]"
        return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


class Error(Exception):
    """A call failed. `status` is one of constants.ERROR_*, and `diagnostics` has all that the library said."""
    status: ClassVar[int]

    def __init__(self, message: str, diagnostics: Iterable[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = tuple(diagnostics)


class ArgumentError(Error, ValueError):
    """A number is out of range or not finite, or an array has the wrong shape."""
    status = constants.ERROR_ARGUMENT


class OutOfMemoryError(Error, MemoryError):
    status = constants.ERROR_MEMORY


class StaleHandleError(Error):
    """The object has been closed or removed, or is of another world."""
    status = constants.ERROR_STALE_HANDLE


class NotFoundError(Error, LookupError):
    """There is no such file or name."""
    status = constants.ERROR_NOT_FOUND


class InputError(Error):
    """A file, description or snapshot cannot be used."""
    status = constants.ERROR_INPUT


class LimitError(Error):
    """A limit of the library was passed."""
    status = constants.ERROR_LIMIT


class UnsupportedError(Error):
    """The rig lacks what was asked for."""
    status = constants.ERROR_UNSUPPORTED


# The package sizes every buffer itself, so one is too small only if the object has outgrown it since.
BY_STATUS = {kind.status: kind for kind in Error.__subclasses__()} | {constants.ERROR_CAPACITY: LimitError}


def check(status: int, subject: str = "", diagnostics: tuple[Diagnostic, ...] = ()) -> None:
    if status == constants.OK:
        return
    errors = [str(diagnostic) for diagnostic in diagnostics if diagnostic.severity == "error"]
    message = "\n".join(errors[:ERRORS_IN_MESSAGE]) or decode(lib.rigsim_status_text(status))
    raise BY_STATUS[status](f"{subject}: {message}" if subject else message, diagnostics)


def read_diagnostic(report: Any, index: int) -> Diagnostic:
    found = rigsim_diagnostic()
    check(lib.rigsim_report_get(report, index, found, sizeof(found)))
    return Diagnostic(SEVERITIES[found.severity], decode(found.code), decode(found.file), found.line, found.column,
                      decode(found.message))


def diagnose(function: Callable[..., int], *arguments: object) -> tuple[Diagnostic, ...]:
    """Makes a call whose last argument is a report. What that says is returned, or raised with the failure."""
    report = POINTER(rigsim_report)()
    try:
        status = function(*arguments, report)
        diagnostics = tuple(read_diagnostic(report, index) for index in range(lib.rigsim_report_count(report)))
    finally:
        lib.rigsim_report_destroy(report)
    check(status, diagnostics=diagnostics)
    return diagnostics
