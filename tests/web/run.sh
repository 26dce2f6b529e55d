#!/usr/bin/env bash
# Builds the web page, serves it on loopback, and drives it in headless Chromium.
# `tests/web/run.sh FOLDER` also takes off in the aeroplane, and leaves pictures in that folder.
set -euo pipefail
pictures=()
(($# == 0)) || pictures=("$(realpath "$1")")
cd "$(dirname "$0")/../.."
# shellcheck source=examples/prerequisites.sh
source examples/prerequisites.sh

# Compiling the library is most of the work, and tests/ports/run.sh may have done it.
build="build-ports/wasm32"
[[ -f $build/build.ninja ]] || build="build-web/wasm32"

mkdir -p build-web
need chromium=chromium node=nodejs
if ! RIGSIM_BUILD=$build examples/web/build.sh build-web/site &>build-web/build.log; then
    grep -v '^\[' build-web/build.log | tail -n 40
    echo "0 passed, 1 failed"
    exit 1
fi
node tests/web/page_test.mjs build-web/site "${pictures[@]}"
