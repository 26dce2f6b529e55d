#!/usr/bin/env bash
# Runs the tests with gcov, prints the library's line coverage, and fails if it is under the floor.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=examples/prerequisites.sh
source examples/prerequisites.sh
FLOOR=90 # per cent
OUT=build-coverage

need_build_tools
need gcovr=gcovr
configure "$OUT" -Db_coverage=true -Doptimization=1 -Ddefault_library=static
find "$OUT" -name '*.gcda' -delete
RIGSIM_BUILD=$OUT tests/run.sh
# Threads race on the counters, which can leave a branch with a negative count.
gcovr --gcov-ignore-parse-errors --root . --filter src/ --filter parsers/ --sort-uncovered --print-summary --fail-under-line "$FLOOR" "$OUT"
