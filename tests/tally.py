#!/usr/bin/env python3
"""Count the cases in Meson's testlog.json, where Meson itself counts programs: tally.py LOG."""
import json
import sys
from collections import Counter
from pathlib import Path


def count_cases(output: str, result: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for line in output.splitlines():
        if line.startswith("not ok"):
            counts["failed"] += 1
        elif line.startswith("ok"):
            counts["skipped" if "# SKIP" in line else "passed"] += 1
    # A program that crashes, leaks or runs out of time may never say "not ok".
    if result not in ("OK", "SKIP") and not counts["failed"]:
        counts["failed"] = 1
    return counts or Counter(["passed" if result == "OK" else "skipped"])


def main() -> int:
    log = Path(sys.argv[1])
    total: Counter[str] = Counter()
    for line in log.read_text(encoding="utf-8").splitlines() if log.exists() else []:
        program = json.loads(line)
        total += count_cases(program["stdout"], program["result"])
    print(f"{total['passed']} passed, {total['failed']} failed, {total['skipped']} skipped")
    return 1 if total["failed"] or not total else 0


if __name__ == "__main__":
    sys.exit(main())
