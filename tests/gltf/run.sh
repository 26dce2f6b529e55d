#!/usr/bin/env bash
# Exports the samples and three runs, and has Khronos' validator read them: tests/gltf/run.sh [COMMAND].
# COMMAND is a built rigsim, by default build/rigsim. The reference mods and maps are exported too, if they are there.
set -euo pipefail
shopt -s nullglob
rigsim=$(realpath "${1:-$(dirname "$0")/../../build/rigsim}")
cd "$(dirname "$0")/../.."
# shellcheck source=examples/prerequisites.sh
source examples/prerequisites.sh

OUT=build-gltf
RIGS=examples/rigs
CORPUS=${RIGSIM_SHARED:-../shared}/corpus

# Only a failure shows what it said.
quietly() {
    "$rigsim" "$@" &>"$OUT/log" || {
        tail -n 20 "$OUT/log"
        echo "0 passed, 1 failed"
        exit 1
    }
}

need node=nodejs npm=npm
mkdir -p "$OUT"
rm -f "$OUT"/*.glb
cp tests/gltf/package.json "$OUT"
npm install --prefix "$OUT" --no-package-lock --ignore-scripts --no-audit --no-fund --prefer-offline --silent

for file in "$RIGS"/*.{truck,trailer,load,boat,airplane,fixed,cs} "$RIGS"/*/*.{pc,terrn2} \
    "$CORPUS"/mods/*/*.{truck,trailer,airplane} "$CORPUS"/mods/*/info.json "$CORPUS"/maps/*/*.{terrn,terrn2}; do
    file=${file%/info.json}
    quietly export "$file" -o "$OUT/${file##*/}.glb"
done
quietly run "$RIGS/runabout.truck" --speed 15 "$RIGS/sprig" --place -12,0,0 --heading 180 --speed 15 --seconds 1.5 \
    --gltf "$OUT/crash.glb"
quietly run "$RIGS/aeroplane.airplane" "$RIGS/boat.boat" --place 0,0,20 --water 0.2 --seconds 1 \
    --at 0:engine=1,throttle=1,elevator=1 --gltf "$OUT/taxi.glb"
quietly run "$RIGS/sprig" --terrain "$RIGS/proving-ground" --seconds 0.5 --gltf "$OUT/lap.glb"
node tests/gltf/validate.mjs "$OUT" "$OUT"/*.glb
