#!/usr/bin/env python3
"""Add to frozen.inc what the headers and the command now offer: record.py BUILD.

It only ever adds lines. frozen_test.c and record_test.py hold the project to every one of them.
"""
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[1]
RECORD = HERE / "frozen.inc"
HEADING = "// What released programs rely on. record.py adds lines; none is ever changed or taken away.\n"
# These are parts of other structs, or go in arrays without their size, so they cannot grow.
FIXED = {"allocator", "damper", "files", "key_index", "list", "part_choice", "scenery_tile", "source", "stroke",
         "variable_value", "vertex", "water_sample", "wave_train"}
VERBS = ["check", "info", "run", "keys", "pack"]
SAMPLES = ["hauler.truck", "sprig", "skimmer.cs", "airfield"]

# As bytes and pointers, which holds on any platform because no struct has padding.
Size = tuple[int, int]


def header_text() -> str:
    return "".join(path.read_text(encoding="utf-8") for path in sorted((SOURCE / "include/rigsim").iterdir()))


def statements(text: str) -> list[str]:
    return [" ".join(found.split()) for found in re.findall(r"((?:[^;{}]|\{[^{}]*\})+);", text)]


def argument_types(arguments: str) -> str:
    return ", ".join(re.sub(r"(?<=[ *])\w+(\[\w+\])?$", lambda name: "*" if name[1] else "", part).strip()
                     for part in arguments.split(", "))


def declared(text: str) -> Iterator[tuple[str, str]]:
    """The name and the type of each thing in one declaration."""
    if call := re.fullmatch(r"(.*?)\(\*(\w+)\)\((.*)\)", text):
        yield call[2], f"{call[1]}(*)({argument_types(call[3])})"
        return
    first, *others = text.split(", ")
    base = re.sub(r"\w+(\[\w+\])?$", "", first)
    for declarator in [first.removeprefix(base), *others]:
        name, bracket, length = declarator.partition("[")
        yield name, base.strip() + bracket + length


class Layouts:
    def __init__(self, text: str) -> None:
        self.aliases = dict(pair for line in re.findall(r"(?m)^typedef (?!struct)([^;]*);", text)
                            for pair in declared(" ".join(line.split())))
        self.structs = {name: [pair for line in statements(body) for pair in declared(line)]
                        for name, body in re.findall(r"typedef struct (\w+) \{([^}]*)\}", text)}

    def size(self, kind: str) -> Size:
        if array := re.fullmatch(r"(.*)\[(\d+)\]", kind):
            return self.total([array[1]] * int(array[2]))
        if kind in self.structs:
            return self.total([field for _, field in self.structs[kind]])
        if kind in self.aliases:
            return self.size(self.aliases[kind])
        return (0, 1) if "*" in kind else (8 if kind in ("double", "uint64_t", "int64_t") else 4, 0)

    def total(self, kinds: list[str]) -> Size:
        sizes = [self.size(kind) for kind in kinds]
        return sum(size[0] for size in sizes), sum(size[1] for size in sizes)

    def lines(self) -> Iterator[str]:
        yield from (f"TYPE({name}, {kind})" for name, kind in self.aliases.items())
        for name, fields in self.structs.items():
            for i, (field, kind) in enumerate(fields):
                offset = self.total([kind for _, kind in fields[:i]])
                yield f"FIELD({name}, {field}, {offset[0]}, {offset[1]}, {kind})"
            size = self.size(name)
            rule = "FIXED" if name.removeprefix("rigsim_") in FIXED else "GROWS"
            yield f"{rule}({name}, {size[0]}, {size[1]})"


def header_lines() -> Iterator[str]:
    commented = header_text()
    text = re.sub(r" *//.*", "", commented)
    yield from (f"CONSTANT({name}, {value})" for name, value in re.findall(r"(?m)^ +(RIGSIM_\w+) = (.*),$", text))
    for name, value in re.findall(r"(?m)^#define (RIGSIM_(?!API|LINKAGE)\w+) +(\S.*)", text):
        yield f"CONSTANT({name}, {value})"
    yield from Layouts(text).lines()
    for result, name, arguments in re.findall(r"(?m)^RIGSIM_API ([^(]*?)(\w+)\(([^;]*)\);", text):
        yield f"CALL({name}, {result}({argument_types(' '.join(arguments.split()))}))"
    yield from (f"OPTIONS({name})" for name in re.findall(r"void (rigsim_\w+)_init\(", text))
    for table, row in re.findall(r"(RIGSIM_TABLE_\w+) = .*?(rigsim_\w+)", commented):
        yield f"TABLE({table}, {row})"


def diagnostic_codes() -> set[str]:
    """Those that the manual lists and the library has."""
    manual = "".join(path.read_text(encoding="utf-8") for path in (SOURCE / "docs").glob("*.md"))
    library = "".join(path.read_text(encoding="utf-8") for folder in ("src", "parsers")
                      for path in (SOURCE / folder).rglob("*.[ch]"))
    quoted = set(re.findall(r'"([a-z]+(?:-[a-z0-9]+)+|corrupt|truncated|mismatch)"', library))
    return quoted & set(re.findall(r"`([a-z0-9-]+)`", manual))


def json_paths(value: object, path: str) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from json_paths(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from json_paths(inner, path)


def command_lines(build: Path) -> Iterator[str]:
    def rigsim(*words: str | Path) -> str:
        return subprocess.run([build / "rigsim", *words], capture_output=True, text=True, check=True).stdout

    for key in json.loads(rigsim("keys", "--json")):
        limits = ", ".join(str(key.get(limit, 0)) for limit in ("min", "max", "initial"))
        yield f'KEY({key["key"]:#x}, "{key["name"]}", "{key["unit"]}", {limits})'
    for verb in VERBS:
        for options in re.findall(r"(?m)^ +(-[\w-]+(?:, -[\w-]+)?)", rigsim(verb, "--help")):
            yield from (f'TEXT(option, "{verb} {option}")' for option in options.split(", "))
    rigs = SOURCE / "examples/rigs"
    run: list[str | Path] = ["run", rigs / SAMPLES[0], "--seconds", "0.1"]
    asked: list[list[str | Path]] = [["keys", rigs / SAMPLES[0]], run]
    asked += [["info", rigs / name] for name in SAMPLES]
    for words in asked:
        yield from (f'TEXT(json, "{path}")' for path in json_paths(json.loads(rigsim(*words, "--json")), str(words[0])))
    columns = rigsim(*run, "--csv", "-").splitlines()[0].split(",")
    yield from (f'TEXT(column, "{number} {name}")' for number, name in enumerate(columns))


def present_lines(build: Path) -> list[str]:
    codes = [f'TEXT(code, "{code}")' for code in sorted(diagnostic_codes())]
    return list(dict.fromkeys([*header_lines(), *command_lines(build), *codes]))


def main() -> None:
    text = RECORD.read_text(encoding="utf-8") if RECORD.exists() else HEADING
    known = set(text.splitlines())
    added = [line for line in present_lines(Path(sys.argv[1])) if line not in known]
    RECORD.write_text(text + "".join(f"{line}\n" for line in added), encoding="utf-8")
    print(f"{len(added)} lines added")


if __name__ == "__main__":
    main()
