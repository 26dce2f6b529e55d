#!/usr/bin/env python3
"""Rewrite the tables of docs/controls.md from the library's own: key_tables.py BUILD."""
import json
import subprocess
import sys
from itertools import groupby
from pathlib import Path
from typing import Any

PAGE = Path(__file__).resolve().parents[2] / "docs/controls.md"
MARK = "<!-- tests/source/key_tables.py writes the rest. -->\n"
KEYS_PER_TOPIC, FIRST_SIGNAL = 0x40, 0x1000
TOPICS = ["Every vehicle (`keys.h`)", "Powertrain (`powertrain.h`)", "Machinery (`machinery.h`)", "Air (`aero.h`)",
          "Water (`water.h`)", "Contact (`collision.h`)", "Lights and props (`view.h`)", "Structure (`structure.h`)",
          "Hover craft (`hover.h`)"]


def row(key: dict[str, Any]) -> str:
    values = key["unit"]
    if key["kind"] == "control":
        values = f"{key['min']:.0f}" if key["min"] == int(key["min"]) else str(key["min"])
        values += f" to {key['max']:,.0f} {key['unit']}".rstrip()
        values += f", at first {key['initial']}" if key["initial"] else ""
    return f"| `{key['name']}{'.N' if key['indexed'] else ''}` | {values} | {key['summary']} |\n"


def page(build: Path) -> str:
    keys = json.loads(subprocess.run([build / "rigsim", "keys", "--json"], capture_output=True, check=True).stdout)
    text = PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK
    for topic, title in enumerate(TOPICS):
        text += f"\n## {title}\n"
        own = [key for key in keys if key["key"] % FIRST_SIGNAL // KEYS_PER_TOPIC == topic]
        for kind, group in groupby(own, lambda key: str(key["kind"])):
            text += f"\n| {'Control | Range' if kind == 'control' else 'Signal | Unit'} | Meaning |\n|---|---|---|\n"
            text += "".join(map(row, group))
    return text


if __name__ == "__main__":
    PAGE.write_text(page(Path(sys.argv[1])), encoding="utf-8")
