"""The package's build back end: meson-python's, with the wheel tagged for any Python 3.

meson-python takes every native file in a package for an extension module, and so ties the wheel to one interpreter.
Ours are only opened by ctypes.
"""
import re
from pathlib import Path
from typing import Any

import mesonpy
from wheel.wheelfile import WheelFile


def __getattr__(hook: str) -> Any:
    return getattr(mesonpy, hook)


def build_wheel(wheel_directory: str, config_settings: Any = None, metadata_directory: str | None = None) -> str:
    built = Path(wheel_directory, mesonpy.build_wheel(wheel_directory, config_settings, metadata_directory))
    name, version, *_, platform = built.stem.split("-")
    tag = f"py3-none-{platform}"
    retagged = built.with_name(f"{name}-{version}-{tag}.whl")
    if retagged == built:
        return built.name
    with WheelFile(built) as old, WheelFile(retagged, "w") as new:
        for entry in old.infolist():
            data = old.read(entry)
            if entry.filename.endswith(".dist-info/WHEEL"):
                data = re.sub(rb"(?m)^Tag: .*", f"Tag: {tag}".encode(), data)
            if not entry.filename.endswith(".dist-info/RECORD"):  # which is written afresh
                new.writestr(entry, data)
    built.unlink()
    return retagged.name
