#!/usr/bin/env bash
# Builds rigsim, drives the sample truck, and says where the replay is.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=examples/prerequisites.sh
source examples/prerequisites.sh
build=${RIGSIM_BUILD:-build}

need_build_tools
configure "$build"
meson compile -C "$build" ./rigsim:executable

echo
"$build/rigsim" run examples/rigs/hauler.truck --seconds 24 --html "$build/replay.html" \
    --at 0:engine=1,brake=1 --at 1:brake=0,throttle=1 \
    --at 8:steer=0.25 --at 11:steer=-0.25 --at 14:steer=0 \
    --at 19:throttle=0,brake=1
echo
echo "Open the replay in a browser: $(cd "$build" && pwd)/replay.html"
