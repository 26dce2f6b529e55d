#!/usr/bin/env python3
"""Write the C API as TypeScript, with C that holds its layouts to the compiler's: write_api.py API.ts CHECKS.c."""
import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "python"))
from generate import evaluate  # noqa: E402
from headers import Api, Declaration, read_api  # noqa: E402

NOTICE = "// Written by examples/web/write_api.py from the headers, which say what it all means. Do not edit."
# Each is named as a DataView names it, and is aligned to its size. Pointers have 32 bits.
SCALARS = {"uint8_t": "Uint8", "int8_t": "Int8", "uint16_t": "Uint16", "int16_t": "Int16", "uint32_t": "Uint32",
           "int32_t": "Int32", "uint64_t": "BigUint64", "int64_t": "BigInt64", "float": "Float32", "double": "Float64"}
POINTER, TEXT = "Uint32", "text"


@dataclass
class Layout:
    size: int
    alignment: int
    offsets: dict[str, int]


def camel(name: str) -> str:
    return re.sub(r"_(.)", lambda found: found[1].upper(), name)


def type_name(struct: str) -> str:
    return camel(struct.removeprefix("rigsim"))


def storage(api: Api, one: Declaration) -> str:
    """How one item is held: as a scalar, as text, or as the struct of that name."""
    if one.kind == "const char *" and one.parameters is None:
        return TEXT
    if one.parameters is not None or "*" in one.kind:
        return POINTER
    base = one.kind.removeprefix("const ")
    return type_name(base) if base in api.structs else SCALARS.get(base) or storage(api, api.aliases[base])


def script_type(held: str) -> str:
    if held in SCALARS.values():
        return "bigint" if "Big" in held else "number"
    return "string" if held == TEXT else held


def length_of(api: Api, one: Declaration) -> int:
    return int(evaluate(api, one.length)) if one.length else 0


def lay_out(api: Api) -> dict[str, Layout]:
    sizes = {name: int(re.sub(r"\D", "", name)) // 8 for name in SCALARS.values()}
    layouts = {name: Layout(size, size, {}) for name, size in (sizes | {TEXT: sizes[POINTER]}).items()}
    for struct, members in api.structs.items():
        whole = layouts[type_name(struct)] = Layout(0, 1, {})
        for one in members:
            item = layouts[storage(api, one)]
            whole.offsets[one.name] = whole.size + -whole.size % item.alignment
            whole.size = whole.offsets[one.name] + item.size * max(length_of(api, one), 1)
            whole.alignment = max(whole.alignment, item.alignment)
        whole.size += -whole.size % whole.alignment
    return layouts


def field_type(api: Api, one: Declaration) -> str:
    item, length = script_type(storage(api, one)), length_of(api, one)
    return item if not length else f"[{', '.join([item] * length)}]" if length <= 4 else f"{item}[]"


def structs(api: Api, layouts: dict[str, Layout]) -> list[str]:
    lines, table = [], {}
    for struct, members in api.structs.items():
        name, layout = type_name(struct), layouts[type_name(struct)]
        shown = [one for one in members if not one.name.startswith("reserved")]
        if members:
            lines += [f"/** `{struct}` */", f"export interface {name} {{",
                      *(f"  {camel(one.name)}: {field_type(api, one)};" for one in shown), "}"]
            table[name] = {camel(one.name): [layout.offsets[one.name], storage(api, one), length_of(api, one)]
                           for one in shown}
    sizes = {name: layout.size for name, layout in layouts.items() if layout.size}
    return [*lines, "export interface Structs {", *(f"  {name}: {name};" for name in table), "}",
            f"export const SIZES = {json.dumps(sizes)};",
            "/** Each field's offset, how its items are held, and their count if it is an array. */",
            "export const FIELDS: Record<string, Record<string, [number, string, number]>> = {",
            *(f"  {name}: {json.dumps(fields)}," for name, fields in table.items()), "};"]


def calls(api: Api) -> list[str]:
    def passed(one: Declaration) -> str:
        return "void" if one.kind == "void" else "bigint" if "Big" in storage(api, one) and not one.length else "number"

    lines = ["/** Pointers are offsets into the module's memory. */", "export interface Calls {"]
    for call in api.functions:
        parameters = ", ".join(f"{one.name}_: {passed(one)}" for one in call.parameters or [])
        lines.append(f"  {call.name}({parameters}): {passed(Declaration(call.name, call.kind))};")
    return [*lines, "}"]


def names(api: Api, prefix: str) -> dict[str, int | float]:
    return {name.removeprefix(prefix).lower(): evaluate(api, name) for name in api.constants if name.startswith(prefix)}


def constants(api: Api) -> list[str]:
    named = {"CONTROLS": "RIGSIM_CONTROL_", "SIGNALS": "RIGSIM_SIGNAL_", "TABLES": "RIGSIM_TABLE_"}
    rows = {table.removeprefix("RIGSIM_TABLE_").lower(): type_name(row) for table, row in api.tables.items()}
    return ["/** The headers' constants, without `RIGSIM_`. */", "export const C = {",
            *(f"  {name.removeprefix('RIGSIM_')}: {evaluate(api, name)!r}," for name in api.constants), "} as const;",
            *(f"export const {name} = {json.dumps(names(api, prefix))};" for name, prefix in named.items()),
            f"export const ROWS = {json.dumps(rows)} as const;"]


def checks(api: Api, layouts: dict[str, Layout]) -> list[str]:
    lines = ["#include <stddef.h>", *(f"#include <rigsim/{name}>" for name in api.texts)]
    for struct in (name for name, members in api.structs.items() if members):
        layout = layouts[type_name(struct)]
        facts = [f"offsetof({struct}, {name}) == {offset}" for name, offset in layout.offsets.items()]
        lines += [f'_Static_assert({fact}, "");' for fact in (f"sizeof({struct}) == {layout.size}", *facts)]
    return lines


def main() -> None:
    api = read_api()
    layouts = lay_out(api)
    outputs = [*constants(api), *structs(api, layouts), *calls(api)], checks(api, layouts)
    for path, lines in zip(sys.argv[1:], outputs, strict=True):
        Path(path).write_text("\n".join([NOTICE, *lines, ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
