#!/usr/bin/env python3
"""Compare a shared library with the stored ABI, by abidiff: stored.py LIBRARY [--store].

Only new calls, and new fields at the end of a struct, may differ. --store then takes those in.

abidiff fails the growth of a struct, and its suppression for that also hides retyped and swapped fields. So
nothing is suppressed, and every line of its report must be one that growth explains.
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
HEADERS = HERE.parents[1] / "include/rigsim"
STORED = HERE / "libsim.abi"
DESCRIBE = ["abidw", "--suppressions", str(HERE / "opaque.supp"), "--drop-private-types", "--drop-undefined-syms",
            "--exported-interfaces-only", "--no-show-locs", "--no-corpus-path", "--no-comp-dir-path",
            "--no-elf-needed", "--no-parameter-names", "--type-id-style", "hash"]
TOOL_ERROR, INCOMPATIBLE = 3, 8  # bits of abidiff's exit status
HARMLESS = re.compile(r"|Leaf changes summary: .*|Changed leaf types summary: .*"
                      r"|Removed/Changed/Added \w+ summary: 0 Removed, 0 Changed.*"
                      r"|'struct rigsim_\w+' changed:|\d+ data member insertions?:")


def describe(library: Path, headers: Path = HEADERS) -> str:
    return subprocess.run([*DESCRIBE, "--headers-dir", str(headers), str(library)],
                          capture_output=True, text=True, check=True).stdout


def beyond_growth(report: str) -> list[str]:
    """The lines of a report that fields added at the end do not explain."""
    faults, old_bits = [], 0
    for line in map(str.strip, report.splitlines()):
        if grown := re.fullmatch(r"type size changed from (\d+) to (\d+) \(in bits\)", line):
            old_bits = int(grown[1])
            if int(grown[2]) > old_bits:
                continue
        inserted = re.fullmatch(r"'[^']*', at offset (\d+) \(in bits\)", line)
        if not HARMLESS.fullmatch(line) and not (inserted and 0 < old_bits <= int(inserted[1])):
            faults.append(line)
    return faults


def find_breaks(description: str) -> str:
    """What is wrong with a library that has this description; empty if nothing is."""
    # Without debug information abidiff sees only the symbols, and passes real breaks.
    if description.count("<elf-symbol ") != description.count("elf-symbol-id="):
        return "The library lacks debug information: build it with -Ddebug=true."
    with tempfile.NamedTemporaryFile("w", suffix=".abi") as present:
        present.write(description)
        present.flush()
        done = subprocess.run(["abidiff", "--no-default-suppression", "--no-added-syms", "--leaf-changes-only",
                               str(STORED), present.name], capture_output=True, text=True)
    if done.returncode & (TOOL_ERROR | INCOMPATIBLE) or beyond_growth(done.stdout):
        return done.stdout + done.stderr or f"abidiff ended with status {done.returncode}"
    return ""


def main() -> int:
    description = describe(Path(sys.argv[1]))
    breaks = find_breaks(description)
    print(breaks or "The library has all of the stored ABI.")
    if not breaks and sys.argv[2:] == ["--store"]:
        STORED.write_text(description)
    return bool(breaks)


if __name__ == "__main__":
    sys.exit(main())
