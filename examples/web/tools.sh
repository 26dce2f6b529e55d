# shellcheck shell=bash
# What building and checking the web's sources takes. Source it from the top of the tree, after prerequisites.sh.
LAYOUT_CHECKS=build-web/layouts.c

# Any version of clang will do. Its run-time library must be of that version, and so must its LLVM.
need_wasm_tools() {
    need clang=clang || return
    local version clang=(clang --target=wasm32-wasi)
    version=$(clang -dumpversion | cut -d . -f 1)
    need "$("${clang[@]}" -print-prog-name=wasm-ld)=lld-$version" "$(clang -print-prog-name=llvm-ar)=llvm-$version" \
        "$("${clang[@]}" -print-libgcc-file-name)=libclang-rt-$version-dev-wasm32" || return
    "${clang[@]}" -E -include stdio.h - </dev/null &>/dev/null || need /usr/include/wasm32-wasi=wasi-libc
}

# Installs what the lock file names, and writes the package's declarations from the headers.
prepare_sources() {
    need node=nodejs npm=npm python3=python3 || return
    [[ examples/web/node_modules/.package-lock.json -nt examples/web/package-lock.json ]] ||
        (cd examples/web && npm ci --prefer-offline --loglevel=error) || return
    mkdir -p "$(dirname "$LAYOUT_CHECKS")"
    python3 -B examples/web/write_api.py examples/web/package/src/api.ts "$LAYOUT_CHECKS"
}
