"""The package's own copy of the C library."""
import ctypes
from collections.abc import Mapping
from importlib import resources
from typing import Any

from ._native import SIGNATURES

ENDINGS = (".so", ".dylib", ".dll")


def open_library(name: str, signatures: Mapping[str, list[Any]]) -> ctypes.CDLL:
    for ending in ENDINGS:
        path = resources.files(__package__) / (name + ending)
        if path.is_file():
            library = ctypes.CDLL(str(path))
            for call, (result, *arguments) in signatures.items():
                function = getattr(library, call)
                function.restype, function.argtypes = result, arguments
            return library
    raise ImportError("this copy of rigsim has no library: install it with pip, from the top of its source")


lib = open_library("libsim", SIGNATURES)
