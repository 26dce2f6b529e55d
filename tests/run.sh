#!/usr/bin/env bash
# Builds rigsim and runs its tests. Arguments go to `meson test`, as in `tests/run.sh --suite core`.
# RIGSIM_BUILD names the build folder (default: build).
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=examples/prerequisites.sh
source examples/prerequisites.sh
build=${RIGSIM_BUILD:-build}

need_build_tools
need pkg-config=pkg-config readelf=binutils
configure "$build"
meson compile -C "$build"

log=$build/meson-logs/testlog.json
rm -f "$log"
status=0
meson test -C "$build" --print-errorlogs "$@" || status=$?
python3 tests/tally.py "$log" || status=1
exit "$status"
