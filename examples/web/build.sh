#!/usr/bin/env bash
# Builds the library as WebAssembly, the npm package round it, and the playground as a static folder:
#     examples/web/build.sh [FOLDER]
# RIGSIM_BUILD may name a wasm32 build folder that is there already.
set -euo pipefail
site=$(realpath -m "${1:-$(dirname "$0")/../../build-web/site}")
cd "$(dirname "$0")/../.."
# shellcheck source=examples/prerequisites.sh
source examples/prerequisites.sh
# shellcheck source=examples/web/tools.sh
source examples/web/tools.sh
build=${RIGSIM_BUILD:-build-web/wasm32}
web=examples/web
dist=$web/package/dist

need_build_tools
need_wasm_tools
prepare_sources
[[ -f $build/build.ninja ]] ||
    meson setup "$build" --cross-file tests/ports/cross/wasm32.ini -Dprograms=false -Ddefault_library=static
ninja -C "$build" libsim.a

rm -rf "$dist"
"$web/node_modules/.bin/tsc" --project "$web/package"
cp LICENSE "$web/package"
# A reactor has no main. It exports every public call, and with the stack first an overflow traps.
clang --target=wasm32-wasi -mexec-model=reactor -std=c11 -O2 -Wall -Wextra -Iinclude "$web/files.c" "$LAYOUT_CHECKS" \
    -Wl,--whole-archive "$build/libsim.a" -Wl,--no-whole-archive \
    -Wl,--export-dynamic,--export=malloc,--export=free,--export-table \
    -Wl,--stack-first,-z,stack-size=1048576,--strip-all -o "$dist/rigsim.wasm"

mkdir -p "$site"
"$web/node_modules/.bin/esbuild" "playground=$web/playground/main.ts" "playground=$web/playground/style.css" \
    --bundle --minify --format=esm --target=es2022 --log-level=warning --outdir="$site"
cp "$web/index.html" "$dist/rigsim.wasm" "$site"
python3 -m zipfile --create "$site/samples.zip" examples/rigs/*
tail -n +1 LICENSE "$web"/node_modules/{three,@zip.js/zip.js}/LICENSE >"$site/licences.txt"

echo "Serve it with: python3 -m http.server --bind 127.0.0.1 --directory '$site'"
echo "and open http://127.0.0.1:8000/"
echo "Pack the npm package with: npm pack ./$web/package"
