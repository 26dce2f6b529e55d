#!/usr/bin/env python3
"""Write the package's declarations from the public headers. Run it after changing one: generate.py [FOLDER].

The headers keep to a small part of C, which this reads. Whatever else it meets is an error, never left out.
"""
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
HEADERS = HERE.parents[1] / "include/rigsim"
NOTICE = "# Written by examples/python/generate.py from the headers. Do not edit."
LINE_WIDTH = 120
SCALARS = {f"{sign}int{bits}_t": f"c_{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)}
SCALARS |= {"float": "c_float", "double": "c_double", "char": "c_char", "void": "None"}
SPECIAL_POINTERS = {"None": "c_void_p", "c_char": "c_char_p"}
NOT_CONSTANTS = {"RIGSIM_API", "RIGSIM_LINKAGE"}


def wrapped(opening: str, items: list[str], closing: str, indent: str) -> list[str]:
    """The items with commas between them, on as few lines as hold them."""
    whole = f"{indent}{opening}{', '.join(items)}{closing}"
    if len(whole) <= LINE_WIDTH:
        return [whole]
    lines = [f"{indent}   "]
    for item in items:
        if len(lines[-1]) + len(item) + len(" ,") > LINE_WIDTH:
            lines.append(f"{indent}   ")
        lines[-1] += f" {item},"
    return [indent + opening, *lines, indent + closing]


def split_statements(text: str) -> list[str]:
    """Cuts at each semicolon that is outside braces."""
    return [" ".join(found.split()) for found in re.findall(r"((?:[^;{}]|\{[^{}]*\})+);", text)]


@dataclass
class Api:
    types: dict[str, str] = field(default_factory=lambda: dict(SCALARS))  # C name: Python expression
    constants: dict[str, int | float] = field(default_factory=dict)
    structs: dict[str, list[str]] = field(default_factory=dict)
    functions: dict[str, list[str]] = field(default_factory=dict)  # the result, then the arguments
    tables: dict[str, str] = field(default_factory=dict)
    headers: set[str] = field(default_factory=set)

    def read_header(self, name: str) -> None:
        if name in self.headers:
            return
        self.headers.add(name)
        text = (HEADERS / name).read_text(encoding="utf-8")
        for included in re.findall(r'#include "(.+)"', text):
            self.read_header(included)
        # Only its comment ties a table to the struct of its rows.
        self.tables.update(re.findall(r"RIGSIM_TABLE_(\w+) = \w+, *// (rigsim_\w+)", text))
        text = re.sub(r"//.*", "", text)
        for constant, value in re.findall(r"(?m)^#define (\w+) +(\S.*)", text):
            if constant not in NOT_CONSTANTS:
                self.constants[constant] = self.evaluate(value)
        for statement in split_statements(re.sub(r"(?m)^#.*", "", text)):
            self.read_statement(statement)

    def read_statement(self, text: str) -> None:
        if found := re.fullmatch(r"enum \{(.*?),? \}", text):
            for name, value in (entry.split("=") for entry in found[1].split(",")):
                self.constants[name.strip()] = self.evaluate(value)
        elif found := re.fullmatch(r"typedef struct (\w+) (?:\{(.*)\} )?\1", text):
            self.types[found[1]] = found[1]
            self.structs[found[1]] = [f'("{name}", {kind})' for line in split_statements(found[2] or "")
                                      for name, kind in self.declare(line)]
        elif found := re.fullmatch(r"typedef (.*)", text):
            self.types.update(self.declare(found[1]))
        elif found := re.fullmatch(r"RIGSIM_API ([^(]*)\((.*)\)", text):
            [(name, result)] = self.declare(found[1])
            self.functions[name] = [result, *self.arguments(found[2])]
        else:
            raise ValueError(f"cannot read: {text}")

    def evaluate(self, expression: str) -> int | float:
        bare = re.sub(r"\b(0x[\da-f]+|[\d.]+(?:e-?\d+)?)(?:ull|u|f)?\b", r"\1", expression.strip())
        value: int | float = eval(bare, {"__builtins__": {}}, self.constants)
        return value

    def declare(self, text: str, is_argument: bool = False) -> list[tuple[str, str]]:
        """The name and the ctypes type of each thing in one declaration."""
        text = re.sub(r"\bconst\b", "", text).strip()
        if found := re.fullmatch(r"([^(]*)\(\*(\w+)\)\((.*)\)", text):
            [(name, result)] = self.declare(found[1] + found[2])
            return [(name, f"CFUNCTYPE({', '.join([result, *self.arguments(found[3])])})")]
        base, declarators = text.split(maxsplit=1)
        return [self.derive(self.types[base], part.replace(" ", ""), is_argument) for part in declarators.split(",")]

    def derive(self, kind: str, declarator: str, is_argument: bool) -> tuple[str, str]:
        found = re.fullmatch(r"(\**)(\w+)(?:\[(\w+)\])?", declarator)
        if not found:
            raise ValueError(f"cannot read: {declarator}")
        stars, name, length = found.groups()
        if length and is_argument:
            stars, length = stars + "*", None
        for _ in stars:
            kind = SPECIAL_POINTERS.get(kind, f"POINTER({kind})")
        return name, f"{kind} * {self.evaluate(length)}" if length else kind

    def arguments(self, text: str) -> list[str]:
        return [] if text == "void" else [self.declare(part, is_argument=True)[0][1] for part in text.split(",")]


def native_module(api: Api) -> list[str]:
    lines = []
    for name, fields in api.structs.items():
        # Without slots, setting a field that does not exist would pass unnoticed.
        lines += ["", "", f"class {name}(Structure):", "    __slots__ = ()"]
        lines += wrapped("_fields_ = [", fields, "]", "    ") if fields else []
    lines += ["", "", "# The struct of each table's rows.", "ROWS: dict[str, type[Structure]] = {"]
    lines += [f'    "{table.lower()}": {row},' for table, row in api.tables.items()]
    lines += ["}", "", "# The result of each call, and then its arguments.", "SIGNATURES: dict[str, list[Any]] = {"]
    for name, kinds in api.functions.items():
        lines += wrapped(f'"{name}": [', kinds, "],", "    ")
    used = sorted(set(re.findall(r'(?<!")\b(?:c_\w+|CFUNCTYPE|POINTER|Structure)\b', "\n".join(lines))))
    return [NOTICE, '"""The structs and calls of the C API."""', *wrapped("from ctypes import (", used, ")", ""),
            "from typing import Any", *lines, "}"]


def constants_module(api: Api) -> list[str]:
    lines = [NOTICE, '"""The constants of the C API, without RIGSIM_. The headers say what they mean."""',
             "from typing import Final", ""]
    return lines + [f"{name.removeprefix('RIGSIM_')}: Final = {value!r}" for name, value in api.constants.items()]


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else HERE / "src/rigsim"
    api = Api()
    api.read_header("rigsim.h")
    for name, lines in ("_native.py", native_module(api)), ("constants.py", constants_module(api)):
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
