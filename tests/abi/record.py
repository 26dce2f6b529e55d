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

sys.path.append(str(Path(__file__).resolve().parents[2] / "examples/python"))
from headers import Api, Declaration, read_api  # noqa: E402

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[1]
RECORD = HERE / "frozen.inc"
HEADING = "// What released programs rely on. record.py adds lines; none is ever changed or taken away.\n"
# These are parts of other structs, or go in arrays without their size, so they cannot grow.
FIXED = {"allocator", "damper", "files", "key_index", "list", "part_choice", "scenery_tile", "source", "stroke",
         "variable_value", "vertex", "water_sample", "wave_train"}
VERBS = ["check", "info", "run", "measure", "keys", "pack", "export"]
SAMPLES = ["hauler.truck", "sprig", "skimmer.cs", "airfield"]
SCALAR_BYTES = {"char": 1, "int8_t": 1, "int16_t": 2, "int32_t": 4, "int64_t": 8, "float": 4, "double": 8}

# As bytes and pointers, which holds on any platform because no struct has padding.
Size = tuple[int, int]


def function_type(call: Declaration, pointer: str = "") -> str:
    arguments = [f"{one.kind}{'' if one.kind.endswith('*') else ' '}*" if one.length else type_name(one)
                 for one in call.parameters or []]
    return f"{call.kind}{'' if call.kind.endswith('*') else ' '}{pointer}({', '.join(arguments) or 'void'})"


def type_name(one: Declaration) -> str:
    if one.parameters is not None:
        return function_type(one, "(*)")
    return f"{one.kind}[{one.length}]" if one.length else one.kind


def size_of(api: Api, one: Declaration) -> Size:
    if one.parameters is not None or "*" in one.kind:
        item = 0, 1
    elif one.kind in api.structs:
        item = total_size(api, api.structs[one.kind])
    elif one.kind in api.aliases:
        item = size_of(api, api.aliases[one.kind])
    else:
        item = SCALAR_BYTES[one.kind.removeprefix("u")], 0
    count = int(api.constants.get(one.length, one.length) or "1", 0)
    return item[0] * count, item[1] * count


def total_size(api: Api, fields: list[Declaration]) -> Size:
    sizes = [size_of(api, one) for one in fields]
    return sum(size[0] for size in sizes), sum(size[1] for size in sizes)


def layout_lines(api: Api, name: str, fields: list[Declaration]) -> Iterator[str]:
    for i, one in enumerate(fields):
        offset = total_size(api, fields[:i])
        yield f"FIELD({name}, {one.name}, {offset[0]}, {offset[1]}, {type_name(one)})"
    size = total_size(api, fields)
    rule = "FIXED" if name.removeprefix("rigsim_") in FIXED else "GROWS"
    yield f"{rule}({name}, {size[0]}, {size[1]})"


def header_lines() -> Iterator[str]:
    api = read_api()
    yield from (f"CONSTANT({name}, {value})" for name, value in api.constants.items())
    yield from (f"TYPE({name}, {type_name(one)})" for name, one in api.aliases.items())
    for name, fields in api.structs.items():
        yield from layout_lines(api, name, fields) if fields else []
    yield from (f"CALL({call.name}, {function_type(call)})" for call in api.functions)
    yield from (f"OPTIONS({call.name.removesuffix('_init')})" for call in api.functions
                if call.name.endswith("_init") and call.kind == "void")
    yield from (f"TABLE({table}, {row})" for table, row in api.tables.items())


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
    asked += [["measure", rigs / "crate.load"]]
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
