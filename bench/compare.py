#!/usr/bin/env python3
"""Compare two results of `rigsim-bench --json`, taken on the same machine."""
import argparse
import json
import statistics
import sys
from pathlib import Path


def step_costs(path: Path) -> dict[tuple[str, str], float]:
    results = json.loads(path.read_text(encoding="utf-8"))["results"]
    return {(result["scene"], result["backend"]): float(result["us_per_step"]) for result in results}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("before", type=Path)
    parser.add_argument("after", type=Path)
    parser.add_argument("--at-most", type=float, metavar="RATIO", help="exit with 1 if any scene's cost grew by more")
    options = parser.parse_args()
    try:
        before, after = step_costs(options.before), step_costs(options.after)
    except (OSError, ValueError, KeyError, TypeError) as error:
        parser.error(f"these are not both results of rigsim-bench --json: {error!r}")
    ratios = {key: after[key] / cost for key, cost in before.items() if key in after and cost > 0}
    if not ratios:
        parser.error("the results have no scene in common")

    print(f"{'scene':24} {'back end':8} {'before us':>10} {'after us':>10} {'ratio':>7}")
    for key, ratio in ratios.items():
        print(f"{ascii(key[0])[1:-1]:24} {ascii(key[1])[1:-1]:8} {before[key]:10.3f} {after[key]:10.3f} {ratio:7.2f}")
    print(f"{'geometric mean':55} {statistics.geometric_mean(ratios.values()):7.2f}")
    return int(options.at_most is not None and max(ratios.values()) > options.at_most)


if __name__ == "__main__":
    sys.exit(main())
