#!/usr/bin/env bash
# Fuzzes under ASan and UBSan: tests/fuzz/run.sh [SECONDS [TARGET...]]. By default every target has 600 s.
# Findings go to build-fuzz/findings. Once one is mended, keep it in tests/fuzz/inputs/TARGET.
set -uo pipefail
cd "$(dirname "$0")/../.." || exit 1
# shellcheck source=examples/prerequisites.sh
source examples/prerequisites.sh

TARGETS=(truck jbeam hover scenery airfoil terrain mesh png model ground_models load_then_step crash snapshot packed update)
OUT=build-fuzz
RIGS=examples/rigs

# Writes files as one input; see targets.h.
bundle() {
    local file
    for file in "$@"; do
        echo "@@ ${file##*/}"
        cat "$file"
        echo
    done
}

seed_trucks() {
    cp "$RIGS"/*.{truck,trailer,load,boat,airplane,fixed} tests/truck/every_keyword.truck "$1"
}

seed_jbeam() {
    local file
    for file in "$RIGS"/sprig/*.pc; do
        bundle "$file" "$RIGS"/sprig/*.{jbeam,json} >"$1/${file##*/}"
    done
}

seed_terrain() {
    {
        cat tests/fuzz/inputs/terrain/objects
        bundle "$RIGS"/proving-ground/{trees.png,trunk.mesh,ramp.*,gantry.odef}
    } >"$1/objects"
}

# seed TARGET FOLDER
seed() {
    mkdir -p "$2"
    [[ ! -d tests/fuzz/inputs/$1 ]] || cp "tests/fuzz/inputs/$1"/* "$2"
    case $1 in
    truck) seed_trucks "$2" ;;
    jbeam) seed_jbeam "$2" ;;
    hover) cp "$RIGS/skimmer.cs" "$2" ;;
    mesh) cp "$RIGS"/proving-ground/*.mesh "$2" ;;
    png) cp "$RIGS"/proving-ground/{trees,land-use}.png "$2" ;;
    terrain) seed_terrain "$2" ;;
    scenery) bundle "$RIGS"/airfield/*.txt >"$2/airfield" ;;
    load_then_step) seed_trucks "$2" && seed_jbeam "$2" && bundle "$RIGS/skimmer.cs" >"$2/skimmer" ;;
    snapshot | packed | update) for first in {a..r}; do printf '%s' "$first" 1234567{0..3} >"$2/$first"; done ;;
    esac
}

fuzz() {
    local target=$1 length=40000 TIMEFORMAT="$1: %U s of user and %S s of system CPU time"
    [[ $target != snapshot && $target != packed && $target != update ]] || length=129
    [[ $target != crash ]] || length=32
    seed "$target" "$OUT/corpus/$target"
    time RIGSIM_FUZZ_TARGET=$target "$OUT/tests/fuzz/fuzzer" "$OUT/corpus/$target" -max_total_time="$seconds" \
        -max_len=$length -timeout=25 -artifact_prefix="$OUT/findings/$target-" &>"$OUT/$target.log" || {
        grep -E -A 12 'broken promise|runtime error|ERROR:' "$OUT/$target.log" | head -n 20
        tail -n 3 "$OUT/$target.log" | grep 'written to'
        return 1
    }
    grep DONE "$OUT/$target.log"
}

seconds=${1:-600}
(($# > 1)) && TARGETS=("${@:2}")
need_build_tools && need clang=clang /usr/share/doc/libclang-rt-14-dev=libclang-rt-14-dev || exit 1
CC=clang configure "$OUT" -Doptimization=1 -Ddefault_library=static -Dextras=fuzzer -Db_lundef=false \
    -Db_sanitize=address,undefined -Dc_args="-g1 -fsanitize=fuzzer-no-link -fno-sanitize-recover=all" >/dev/null &&
    ninja --quiet -C "$OUT" tests/fuzz/fuzzer || exit 1
mkdir -p "$OUT/findings"
export UBSAN_OPTIONS=print_stacktrace=1
failed=0
for target in "${TARGETS[@]}"; do
    fuzz "$target" || failed=$((failed + 1))
done
echo "$((${#TARGETS[@]} - failed)) passed, $failed failed"
((failed == 0))
