#!/usr/bin/env python3
"""Write the package's declarations from the public headers. Run it after changing one: generate.py [FOLDER]."""
import re
import sys
from pathlib import Path

from headers import Api, Declaration, read_api

HERE = Path(__file__).resolve().parent
NOTICE = "# Written by examples/python/generate.py from the headers. Do not edit."
LINE_WIDTH = 120
SCALARS = {f"{sign}int{bits}_t": f"c_{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)}
SCALARS |= {"float": "c_float", "double": "c_double", "char": "c_char", "void": "None"}
SPECIAL_POINTERS = {"None": "c_void_p", "c_char": "c_char_p"}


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


def evaluate(api: Api, expression: str) -> int | float:
    bare = re.sub(r"\b(0x[\da-f]+|[\d.]+(?:e-?\d+)?)(?:ull|u|f)?\b", r"\1", expression)
    named = {name: evaluate(api, api.constants[name]) for name in re.findall(r"RIGSIM_\w+", bare)}
    value: int | float = eval(bare, {"__builtins__": {}}, named)
    return value


def value_type(api: Api, kind: str) -> str:
    [base] = [word for word in re.findall(r"\w+", kind) if word != "const"]
    result: str = base if base in api.structs else SCALARS.get(base) or stored_type(api, api.aliases[base])
    for _ in range(kind.count("*")):
        result = SPECIAL_POINTERS.get(result, f"POINTER({result})")
    return result


def signature(api: Api, call: Declaration) -> list[str]:
    """The result, and then the arguments, among which an array is a pointer."""
    return [value_type(api, call.kind), *(value_type(api, one.kind + "*") if one.length else stored_type(api, one)
                                          for one in call.parameters or [])]


def stored_type(api: Api, one: Declaration) -> str:
    if one.parameters is not None:
        return f"CFUNCTYPE({', '.join(signature(api, one))})"
    return value_type(api, one.kind) + (f" * {evaluate(api, one.length)}" if one.length else "")


def native_module(api: Api) -> list[str]:
    lines = []
    for name, members in api.structs.items():
        fields = [f'("{one.name}", {stored_type(api, one)})' for one in members]
        # Without slots, setting a field that does not exist would pass unnoticed.
        lines += ["", "", f"class {name}(Structure):", "    __slots__ = ()"]
        lines += wrapped("_fields_ = [", fields, "]", "    ") if fields else []
    lines += ["", "", "# The struct of each table's rows.", "ROWS: dict[str, type[Structure]] = {"]
    lines += [f'    "{table.removeprefix("RIGSIM_TABLE_").lower()}": {row},' for table, row in api.tables.items()]
    lines += ["}", "", "# The result of each call, and then its arguments.", "SIGNATURES: dict[str, list[Any]] = {"]
    for call in api.functions:
        lines += wrapped(f'"{call.name}": [', signature(api, call), "],", "    ")
    used = sorted(set(re.findall(r'(?<!")\b(?:c_\w+|CFUNCTYPE|POINTER|Structure)\b', "\n".join(lines))))
    return [NOTICE, '"""The structs and calls of the C API."""', *wrapped("from ctypes import (", used, ")", ""),
            "from typing import Any", *lines, "}"]


def constants_module(api: Api) -> list[str]:
    lines = [NOTICE, '"""The constants of the C API, without RIGSIM_. The headers say what they mean."""',
             "from typing import Final", ""]
    return lines + [f"{name.removeprefix('RIGSIM_')}: Final = {evaluate(api, value)!r}"
                    for name, value in api.constants.items()]


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else HERE / "src/rigsim"
    api = read_api()
    for name, lines in ("_native.py", native_module(api)), ("constants.py", constants_module(api)):
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
