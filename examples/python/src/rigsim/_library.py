"""The package's own copy of the C library."""
import ctypes
from importlib import resources

from ._native import SIGNATURES

FILE_NAMES = ("libsim.so", "libsim.dylib", "libsim.dll")


def open_library() -> ctypes.CDLL:
    for name in FILE_NAMES:
        path = resources.files(__package__) / name
        if path.is_file():
            library = ctypes.CDLL(str(path))
            for call, (result, *arguments) in SIGNATURES.items():
                function = getattr(library, call)
                function.restype, function.argtypes = result, arguments
            return library
    raise ImportError("this copy of rigsim has no library: install it with pip, from the top of its source")


lib = open_library()
