#!/usr/bin/env python3
"""Turn the replay page into a C header: embed.py PAGE OUTPUT.

The page's scripts and style sheet are pulled into it. It is then cut at each {{name}}, where the command
writes its data, into arrays called page_before_NAME; the last is page_before_end.
"""
import re
import sys
from pathlib import Path

BYTES_PER_LINE = 24


def inline(page: Path) -> str:
    def contents(match: re.Match[str]) -> str:
        return (page.parent / match[1]).read_text(encoding="utf-8")

    text = page.read_text(encoding="utf-8")
    text = re.sub(r'<script src="([^"]+)"></script>', lambda m: f"<script>\n{contents(m)}</script>", text)
    return re.sub(r'<link rel="stylesheet" href="([^"]+)">', lambda m: f"<style>\n{contents(m)}</style>", text)


def c_array(name: str, text: str) -> str:
    """As bytes, because C promises only 4,095 characters in a string."""
    data = text.encode()
    lines = (",".join(map(str, data[at:at + BYTES_PER_LINE])) for at in range(0, len(data), BYTES_PER_LINE))
    return f"static const unsigned char page_before_{name}[] = {{\n" + ",\n".join(lines) + "\n};\n"


def main() -> None:
    page, output = map(Path, sys.argv[1:])
    parts = [*re.split(r"\{\{(\w+)\}\}", inline(page)), "end"]
    output.write_text("".join(c_array(name, text) for text, name in zip(parts[::2], parts[1::2])))


if __name__ == "__main__":
    main()
