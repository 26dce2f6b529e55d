#!/usr/bin/env python3
"""Run clang-tidy on each of the project's C and C++ files once: tidy.py BUILD [PATH...].

BUILD is a folder with a compile_commands.json.
A kernel is compiled once for each vector width, and clang-tidy would check it as often. This keeps the
widest. Paths narrow the check to those files or folders.
"""
import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

Entry = dict[str, str]


def kernel_width(entry: Entry) -> int:
    found = re.search(r"RS_KERNEL_WIDTH=(\d+)", entry["command"])
    return int(found[1]) if found else 0


def one_entry_per_file(build: Path, wanted: list[Path]) -> dict[Path, Entry]:
    entries = sorted(json.loads((build / "compile_commands.json").read_text()), key=kernel_width)
    by_file = {Path(entry["directory"], entry["file"]).resolve(): entry for entry in entries}
    return {file: entry for file, entry in by_file.items()
            if not file.is_relative_to(Path(entry["directory"]).resolve()) and any(map(file.is_relative_to, wanted))}


def is_tidy(database: str, file: Path) -> bool:
    done = subprocess.run(["clang-tidy", "-p", database, "--quiet", str(file)], capture_output=True, text=True)
    if done.returncode:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    build, *wanted = (Path(word).resolve() for word in sys.argv[1:])
    entries = one_entry_per_file(build, wanted or [Path.cwd()])
    with tempfile.TemporaryDirectory() as database, ThreadPoolExecutor(os.cpu_count()) as pool:
        Path(database, "compile_commands.json").write_text(json.dumps(list(entries.values())))
        results = list(pool.map(lambda file: is_tidy(database, file), entries))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
