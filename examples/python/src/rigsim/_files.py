"""Where files come from: the disk, and mods' .zip files, which are never unpacked to it."""
from __future__ import annotations

import os
import re
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from ctypes import c_char_p, c_void_p, cast
from typing import Any

from numpy.typing import ArrayLike

from . import _native as c
from . import constants
from ._convert import Path, c_path, c_text, choose, name_of, named, options, real
from ._errors import Diagnostic, Error, InputError, LimitError, NotFoundError, diagnose
from ._library import lib

CONTENTS = named("CONTENT_")
MASS_DIALECTS = named("MASS_")
CALLBACKS: dict[str, Any] = {entry[0]: entry[1] for entry in c.rigsim_files._fields_}
ContentVisitor: Any = c.SIGNATURES["rigsim_find_contents"][3]
UTF8_NAME = 0x800  # among a zip entry's flags
MAX_UNPACKED_BYTES = constants.MAX_MODEL_BYTES  # in one load


def failure(kind: type[Error], path: str, code: str, message: str) -> Error:
    diagnostic = Diagnostic("error", code, path, 0, 0, message)
    return kind(str(diagnostic), [diagnostic])


def text_of(path: bytes) -> str:
    return path.decode("utf-8", "surrogateescape")


def parts_of(name: str) -> tuple[str, ...]:
    """Windows' tools write backslashes, and macOS's take accents apart."""
    return tuple(part for part in re.split(r"[/\\]", unicodedata.normalize("NFC", name)) if part not in ("", "."))


def archive_of(path: str) -> str | None:
    """The .zip file that a path is, or leads into."""
    starts = (path[:found.end()] for found in re.finditer(r"(?i)\.zip(?=$|[/\\])", path))
    return next((start for start in starts if os.path.isfile(start)), None)


class Archive:
    """Its files and folders, without hidden ones and macOS's records."""

    def __init__(self, file: zipfile.ZipFile, code_page: str) -> None:
        self.file = file
        self.entries: dict[tuple[str, ...], zipfile.ZipInfo] = {}
        self.folders: dict[tuple[str, ...], dict[str, bool]] = defaultdict(dict)  # whether each name is a folder's
        for entry in file.infolist():
            name = entry.filename if self.is_unicode(entry) else self.recode(entry.filename, code_page)
            parts = parts_of(name)
            if name.endswith(("/", "\\")) or any(part[0] == "." or part == "__MACOSX" for part in parts):
                continue
            self.entries[parts] = entry
            for depth, part in enumerate(parts):
                self.folders[parts[:depth]][part] = depth + 1 < len(parts)

    @staticmethod
    def is_unicode(entry: zipfile.ZipInfo) -> bool:
        """From Python 3.12, a Unicode name in the entry's extra field replaces the stored one."""
        return bool(entry.flag_bits & UTF8_NAME) or parts_of(entry.filename) != parts_of(entry.orig_filename)

    @staticmethod
    def recode(name: str, code_page: str) -> str:
        """Many tools write UTF-8 without saying so."""
        try:
            return name.encode("cp437").decode("utf-8")
        except UnicodeDecodeError:
            return name.encode("cp437").decode(code_page, "replace")


class Loader:
    """The options of one load, and the archives that it has entered. The arguments are those of rigsim.load."""

    def __init__(self, *, config: str | None = None, parts: Mapping[str, str] | None = None,
                 variables: Mapping[str, float] | None = None, common_folders: Iterable[Path] = (),
                 hull_size: ArrayLike | None = None, mass_dialect: str = "detect", zip_names: str = "cp437") -> None:
        if isinstance(common_folders, str):
            raise TypeError("common_folders must be a list of paths")
        try:
            b"a".decode(zip_names, "replace")
        except LookupError:
            raise NotFoundError(f"there is no code page {zip_names!r}") from None
        self.code_page, self.folders = zip_names, [c_path(folder) for folder in common_folders]
        choices = [c.rigsim_part_choice(c_text(slot, "a slot"), c_text(part, "a part"))
                   for slot, part in dict(parts or {}).items()]
        values = [c.rigsim_variable_value(c_text(name, "a variable"), real(value, name))
                  for name, value in dict(variables or {}).items()]
        self.options = options(
            c.rigsim_load_options, lib.rigsim_load_options_init, hull_size=hull_size,
            mass_dialect=choose(MASS_DIALECTS, mass_dialect, "mass dialect"), part_count=len(choices),
            variable_count=len(values))
        self.options.config = None if config is None else c_text(config, "config")
        self.options.parts = (c.rigsim_part_choice * len(choices))(*choices)
        self.options.variables = (c.rigsim_variable_value * len(values))(*values)
        self.open_files = ExitStack()
        self.archives: dict[str, Archive] = {}
        self.lent: dict[int | None, bytes] = {}  # by address
        self.unpacked = 0  # bytes
        self.fault: BaseException | None = None
        self.is_lenient = False  # a file that cannot be read is the library's to skip, and no fault

    def __enter__(self) -> Loader:
        return self

    def __exit__(self, *exception: object) -> None:
        self.options.files = c.rigsim_files()
        self.open_files.close()

    def begin(self, path: Path, kind: str | None = None) -> bytes:
        """The path for the library. An archive, or a map's folder, stands for the one thing of this kind in it."""
        given = c_path(path)
        name = text_of(given)
        self.options.common_folders = (c_char_p * len(self.folders))(*self.folders)
        self.options.common_folder_count = len(self.folders)
        if any([self.enter(text_of(one))[0] for one in (given, *self.folders)]):
            self.options.files = c.rigsim_files(CALLBACKS["read"](self.guarded(self.read)),
                                                CALLBACKS["release"](self.release),
                                                CALLBACKS["list"](self.guarded(self.visit_folder)))
        if kind is None or not (name in self.archives or kind == "terrain" and os.path.isdir(name)):
            return given
        found = [one for one, its_kind in self.contents(name).items() if its_kind == kind]
        if not found:
            raise failure(NotFoundError, name, "nothing-in-archive",
                          f"this holds no {kind}; rigsim.find_contents lists what it has")
        if len(found) > 1:
            raise failure(InputError, name, "several-in-archive", f"give one of these in its place: {', '.join(found)}")
        return c_path(found[0])

    def begin_model(self, path: Path, kind: str | None = None) -> bytes:
        """All of an archive is one mod, wherever in it the vehicle or the map lies, so it is the last common folder."""
        archive = archive_of(text_of(c_path(path)))
        self.folders += [c_path(archive)] if archive else []
        found = self.begin(path, kind)
        self.is_lenient = True
        return found

    def call(self, function: Callable[..., int], *arguments: object) -> tuple[Diagnostic, ...]:
        """As diagnose. After a fault the library could only add that files are missing, which would mislead."""
        try:
            return diagnose(function, *arguments)
        finally:
            if self.fault:
                raise self.fault from None

    def contents(self, folder: str) -> dict[str, str]:
        found: dict[str, str] = {}
        visit = ContentVisitor(lambda _, path, kind: found.update({text_of(path): name_of(CONTENTS, kind)}))
        # The stroke tells an archive's top folder from the archive.
        self.call(lib.rigsim_find_contents, c_path(folder) + b"/" * (folder in self.archives), self.options, visit,
                  None)
        return found

    def enter(self, path: str) -> tuple[Archive | None, tuple[str, ...]]:
        """The archive that a path leads into, if any, and the rest of the path."""
        name = archive_of(path)
        if name is None:
            return None, ()
        if name not in self.archives:
            try:
                self.archives[name] = Archive(self.open_files.enter_context(zipfile.ZipFile(name)), self.code_page)
            except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
                raise failure(InputError, name, "damaged-archive", f"this cannot be opened: {error}") from None
        return self.archives[name], parts_of(path[len(name):])

    # ---- the callbacks of rigsim_files. One set serves both, since a mod's common parts may be on the disk.

    def guarded(self, callback: Callable[..., int]) -> Callable[..., int]:
        """An exception cannot pass through the library, so it is kept until that has returned."""
        def call(_: object, path: bytes, *arguments: object) -> int:
            try:
                return constants.ERROR_INPUT if self.fault else callback(text_of(path), *arguments)
            except BaseException as error:
                if not (self.is_lenient and isinstance(error, Error)):
                    self.fault = error
                return constants.ERROR_INPUT
        return call

    def read(self, path: str, address: Any, size: Any) -> int:
        archive, parts = self.enter(path)
        if not (parts in archive.entries if archive else os.path.isfile(path)):
            return constants.ERROR_NOT_FOUND
        length = archive.entries[parts].file_size if archive else os.path.getsize(path)
        if length > constants.MAX_BINARY_BYTES:
            raise failure(LimitError, path, "file-too-large", f"this is over {constants.MAX_BINARY_BYTES >> 20} MiB")
        self.unpacked += length
        if self.unpacked > MAX_UNPACKED_BYTES:
            raise failure(LimitError, path, "archive-too-large", f"over {MAX_UNPACKED_BYTES >> 20} MiB is unpacked")
        try:
            with archive.file.open(archive.entries[parts]) if archive else open(path, "rb") as file:
                data = file.read(length + 1)
        except Exception as error:  # each method of compression has its own kinds
            raise failure(InputError, path, "damaged-archive" if archive else "unreadable-file",
                          f"this cannot be read: {error}") from None
        # The spare bytes give each loan an address of its own: Python shares its shortest strings.
        loan = data + b"\0\0"
        address[0], size[0] = cast(loan, c_void_p).value, len(data)  # type: ignore[arg-type]
        self.lent[address[0]] = loan
        return constants.OK

    def release(self, _: object, address: int | None, size: int) -> None:
        self.lent.pop(address, None)

    def visit_folder(self, path: str, visit: Any, context: int | None) -> int:
        archive, parts = self.enter(path)
        if not (parts in archive.folders if archive else os.path.isdir(path or ".")):
            return constants.ERROR_NOT_FOUND
        for name, is_folder in archive.folders[parts].items() if archive else entries_on_disk(path or "."):
            visit(context, c_text(name, "a name"), is_folder)
        return constants.OK


def entries_on_disk(folder: str) -> Iterator[tuple[str, bool]]:
    """Without links, which could lead out of a mod."""
    with os.scandir(folder) as entries:
        yield from ((entry.name, entry.is_dir()) for entry in entries if not entry.is_symlink())


def find_contents(path: Path, *, zip_names: str = "cp437") -> dict[str, str]:
    """What a mod's folder or .zip holds: each path, with its kind, such as "vehicle", "terrain" or "scenery"."""
    with Loader(zip_names=zip_names) as loader:
        return loader.contents(text_of(loader.begin(path)))
