"""Read the public headers, for the programs that write bindings and records from them.

The headers keep to a small part of C. Whatever else this meets is an error, never left out.
"""
import re
from dataclasses import dataclass, field
from pathlib import Path

HEADERS = Path(__file__).resolve().parents[2] / "include/rigsim"
NOT_CONSTANTS = {"RIGSIM_API", "RIGSIM_LINKAGE"}


@dataclass
class Declaration:
    name: str
    kind: str  # as C writes it, such as "const char *": of an array's items, or of a function's result
    length: str = ""  # of an array
    parameters: "list[Declaration] | None" = None  # of a function, or of a pointer to one


def split_statements(text: str) -> list[str]:
    """Cuts at each semicolon that is outside braces."""
    return [" ".join(found.split()) for found in re.findall(r"((?:[^;{}]|\{[^{}]*\})+);", text)]


def declare(text: str) -> list[Declaration]:
    """Each thing in one declaration."""
    if call := re.fullmatch(r"([^(]*?)(?:\(\*(\w+)\)|(\w+))\((.*)\)", text):
        parameters = [] if call[4] == "void" else [declare(part.strip())[0] for part in call[4].split(",")]
        return [Declaration(call[2] or call[3], call[1].strip(), parameters=parameters)]
    whole = re.fullmatch(r"((?:const )?\w+) (.*)", text)
    declarators = whole[2].split(", ") if whole else []
    parts = [re.fullmatch(r"((?:\*|const )*)(\w+)(?:\[(\w+)\])?", part) for part in declarators]
    if not whole or not all(parts):
        raise ValueError(f"cannot read: {text}")
    return [Declaration(part[2], f"{whole[1]} {part[1]}".strip(), part[3] or "") for part in parts if part]


@dataclass
class Api:
    """All that rigsim.h declares, each kind in the order in which a compiler meets it."""
    constants: dict[str, str] = field(default_factory=dict)  # to their C expressions
    aliases: dict[str, Declaration] = field(default_factory=dict)
    structs: dict[str, list[Declaration]] = field(default_factory=dict)  # an opaque one has no fields
    functions: list[Declaration] = field(default_factory=list)
    tables: dict[str, str] = field(default_factory=dict)  # RIGSIM_TABLE_*, to the struct of its rows
    texts: dict[str, str] = field(default_factory=dict)  # of each header, by name

    def read_header(self, name: str) -> None:
        if name in self.texts:
            return
        text = self.texts[name] = (HEADERS / name).read_text(encoding="utf-8")
        for included in re.findall(r'#include "(.+)"', text):
            self.read_header(included)
        # Only its comment ties a table to the struct of its rows.
        self.tables.update(re.findall(r"(RIGSIM_TABLE_\w+) = \w+, *// .*?(rigsim_\w+)", text))
        text = re.sub(r" *//.*", "", text)
        for constant, value in re.findall(r"(?m)^#define (\w+) +(\S.*)", text):
            if constant not in NOT_CONSTANTS:
                self.constants[constant] = value
        for statement in split_statements(re.sub(r"(?m)^#.*", "", text)):
            self.read_statement(statement)

    def read_statement(self, text: str) -> None:
        if found := re.fullmatch(r"enum \{(.*?),? \}", text):
            for name, value in (entry.split("=") for entry in found[1].split(",")):
                self.constants[name.strip()] = value.strip()
        elif found := re.fullmatch(r"typedef struct (\w+) (?:\{(.*)\} )?\1", text):
            self.structs[found[1]] = [one for line in split_statements(found[2] or "") for one in declare(line)]
        elif found := re.fullmatch(r"typedef (.*)", text):
            self.aliases.update((one.name, one) for one in declare(found[1]))
        elif found := re.fullmatch(r"RIGSIM_API (.*\))", text):
            self.functions += declare(found[1])
        else:
            raise ValueError(f"cannot read: {text}")


def read_api() -> Api:
    """What rigsim.h brings in, and then any header that it leaves to be included by name."""
    api = Api()
    for name in "rigsim.h", *sorted(path.name for path in HEADERS.glob("*.h")):
        api.read_header(name)
    return api
