#!/usr/bin/env bash
# Builds the library as WebAssembly, and puts it in a folder with the page and the sample vehicles:
#     examples/web/build.sh [FOLDER]
# RIGSIM_BUILD may name a wasm32 build folder that is there already.
set -euo pipefail
site=$(realpath -m "${1:-$(dirname "$0")/../../build-web/site}")
cd "$(dirname "$0")/../.."
# shellcheck source=examples/prerequisites.sh
source examples/prerequisites.sh
build=${RIGSIM_BUILD:-build-web/wasm32}

need_build_tools
need clang=clang wasm-ld=lld llvm-ar-14=llvm-14 /usr/include/wasm32-wasi=wasi-libc \
    /usr/share/doc/libclang-rt-14-dev-wasm32=libclang-rt-14-dev-wasm32
[[ -f $build/build.ninja ]] ||
    meson setup "$build" --cross-file tests/ports/cross/wasm32.ini -Dprograms=false -Ddefault_library=static
ninja -C "$build" libsim.a

# A reactor has no main. It exports every public call, and with the stack first an overflow traps.
mkdir -p "$site"
clang --target=wasm32-wasi -mexec-model=reactor -std=c11 -O2 -Wall -Wextra -Iinclude examples/web/files.c \
    -Wl,--whole-archive "$build/libsim.a" -Wl,--no-whole-archive \
    -Wl,--export-dynamic,--export=malloc,--export=free,--export-table \
    -Wl,--stack-first,-z,stack-size=1048576,--strip-all -o "$site/rigsim.wasm"
cp -R examples/web/index.html examples/rigs "$site"
(cd examples && find rigs -type f | sort) >"$site/rigs.txt"

echo "Serve it with: python3 -m http.server --bind 127.0.0.1 --directory '$site'"
echo "and open http://127.0.0.1:8000/"
