#!/usr/bin/env bash
# Builds the scene for every platform, runs it, and compares each hash with the first of this run.
# Names, as in `tests/ports/run.sh wasm32`, choose among the platforms; the first is always built.
set -uo pipefail
cd "$(dirname "$0")/../.." || exit 1
# shellcheck source=examples/prerequisites.sh
source examples/prerequisites.sh
# shellcheck source=examples/web/tools.sh
source examples/web/tools.sh

REFERENCE=gcc-O3
# Builds take the time, so each platform also stands for an optimisation level, or a host's unsafe flags.
PLATFORMS=(musl clang-O3 aarch64 wasm32 windows clang-cl cortex-m7 float-flags)
OUT=build-ports
CROSS=tests/ports/cross
PACKED=$PWD/$OUT/hauler.rig
# All that the library may ask of a C library on a microcontroller, with the compiler's own helpers.
# IEEE 754 fixes every bit of sqrt and fmod.
ALLOWED_SYMBOLS='^(mem(cpy|move|set|cmp|chr)|str(len|cmp|ncmp|chr)|sqrtf?|fmodf?|__aeabi_.*|__(popcount|clz|ctz)[sd]i2)$'

# build NAME EXTRAS [OPTION...]: only the library and those programs, or else $TARGETS. It is quiet unless it fails.
build() {
    local name=$1 extras=$2 targets
    shift 2
    read -ra targets <<<"${TARGETS:-}"
    {
        configure "$OUT/$name" -Dwerror=true -Dprograms=false -Ddefault_library=static -Dextras="$extras" \
            -Dpacked_rig="$PACKED" "$@" && ninja -C "$OUT/$name" "${targets[@]}"
    } &>"$OUT/$name.log" || {
        grep -v '^\[' "$OUT/$name.log" | tail -n 40
        return 1
    }
}

# A build folder takes its cross file only once.
cross_build() {
    local file=()
    [[ -f $OUT/$1/build.ninja ]] || file=(--cross-file "$CROSS/$1.ini")
    build "$@" "${file[@]}"
}

# compare NAME BACK_END COMMAND...: the command runs the scene, which must have that back end.
compare() {
    local name=$1 backend=$2
    shift 2
    "$@" examples/rigs "$OUT/$name.snapshot" "$OUT/$REFERENCE.snapshot" | tr -d '\r' | tee "$OUT/$name.hashes" &&
        grep -q "^$backend " "$OUT/$name.hashes" &&
        (($(cut -d ' ' -f 2 "$OUT/$name.hashes" "$OUT/$REFERENCE.hashes" | sort -u | wc -l) == 1)) &&
        cmp "$OUT/$name.snapshot" "$OUT/$REFERENCE.snapshot"
}

# native NAME [OPTION...], where the name is a compiler and its optimisation.
native() {
    local compiler=${1%-O*} cache=
    ! command -v ccache >/dev/null || cache=ccache
    need "$compiler=$compiler" &&
        CC="$cache $compiler" build "$1" scene -Doptimization="${1#*-O}" "${@:2}" &&
        compare "$1" plain "$OUT/$1/tests/ports/scene"
}

check_aarch64() {
    need aarch64-linux-gnu-gcc=gcc-aarch64-linux-gnu qemu-aarch64=qemu-user \
        /usr/aarch64-linux-gnu/include/stdio.h=libc6-dev-arm64-cross &&
        cross_build aarch64 scene -Doptimization=2 -Dc_args='-ffinite-math-only -funsafe-math-optimizations' &&
        compare aarch64 neon qemu-aarch64 -L /usr/aarch64-linux-gnu "$OUT/aarch64/tests/ports/scene"
}

check_wasm32() {
    need_wasm_tools && need node=nodejs &&
        cross_build wasm32 scene &&
        compare wasm32 wasm node --no-warnings --experimental-wasi-unstable-preview1 tests/ports/wasi.mjs \
            "$OUT/wasm32/tests/ports/scene"
}

on_wine() {
    LC_ALL=C.UTF-8 WINEPREFIX="$PWD/$OUT/wine" WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= wine "$@"
}

# The static library marks no export, and AVX2 needs no more alignment than the stack has.
is_fit_for_windows() {
    local tool=x86_64-w64-mingw32-objdump
    "$tool" -h "$1/libsim.a" >"$OUT/sections" && ! grep -F .drectve "$OUT/sections" &&
        "$tool" -d "$1"/src/libkernels256.a.p/*.obj >"$OUT/avx2.s" && ! grep -E 'vmov(aps|apd|dqa) ' "$OUT/avx2.s"
}

command_takes_any_path() {
    local folder=$OUT/Машины-車
    rm -rf "$folder" && mkdir "$folder" && cp -r examples/rigs/sprig "$folder" &&
        on_wine "$1" pack "$folder/sprig" -o "$folder/купе.rig" && test -s "$folder/купе.rig"
}

check_windows() {
    need x86_64-w64-mingw32-gcc=gcc-mingw-w64-x86-64-win32 wine=wine /usr/lib/wine/wine64=wine64 &&
        TARGETS='tests/ports/scene.exe rigsim.exe' cross_build windows scene -Doptimization=1 -Dprograms=true &&
        is_fit_for_windows "$OUT/windows" &&
        command_takes_any_path "$OUT/windows/rigsim.exe" &&
        compare windows sse2 on_wine "$OUT/windows/tests/ports/scene.exe"
}

check_clang-cl() {
    need /usr/lib/llvm-14/bin/clang-cl=clang-tools-14 /usr/lib/llvm-14/bin/lld-link=lld-14 llvm-lib-14=llvm-14 \
        /usr/include/wine=libwine-dev wine=wine /usr/lib/wine/wine64=wine64 &&
        PATH=$PATH:/usr/lib/llvm-14/bin cross_build clang-cl scene -Doptimization=0 -Ddefault_library=shared &&
        WINEPATH=$PWD/$OUT/clang-cl compare clang-cl sse2 on_wine "$OUT/clang-cl/tests/ports/scene.exe"
}

# Without __SSE2__ the library takes this for a processor that it does not know, and sets its mode through fenv.h.
check_musl() {
    need musl-gcc=musl-tools &&
        cross_build musl scene -Doptimization=0 -Dc_args=-U__SSE2__ &&
        compare musl plain "$OUT/musl/tests/ports/scene" && grep -q '^flushing ' "$OUT/musl.hashes"
}

# A build without Meson has nothing to override these, and must refuse them.
check_float-flags() {
    local compiler flags
    need clang=clang || return
    for compiler in gcc clang; do
        "$compiler" -std=c11 -fsyntax-only -Isrc -Iinclude src/base/vec.c || return
        for flags in -ffast-math -ffinite-math-only -funsafe-math-optimizations -freciprocal-math -fno-signed-zeros \
            '-ffast-math -fno-finite-math-only'; do
            # shellcheck disable=SC2086 # one of them is two words
            if "$compiler" -std=c11 -fsyntax-only -Isrc -Iinclude $flags src/base/vec.c 2>/dev/null; then
                echo "$compiler accepts $flags"
                return 1
            fi
        done
    done
}

needs_only_allowed_symbols() {
    arm-none-eabi-ld -r --whole-archive "$1" -o "$OUT/whole.o" &&
        arm-none-eabi-nm --undefined-only --just-symbols "$OUT/whole.o" >"$OUT/symbols" &&
        ! grep -Ev "$ALLOWED_SYMBOLS" "$OUT/symbols"
}

check_cortex-m7() {
    local firmware=examples/firmware/firmware
    need arm-none-eabi-gcc=gcc-arm-none-eabi /usr/lib/picolibc/arm-none-eabi=picolibc-arm-none-eabi \
        qemu-system-arm=qemu-system-arm &&
        "$OUT/$REFERENCE/tests/ports/pack" examples/rigs/hauler.truck "$PACKED" &&
        rm -f "$OUT"/*/"$firmware".p/main.c.o && # Ninja does not know that it holds the rig
        build "$REFERENCE" scene,firmware &&
        cross_build cortex-m7 firmware &&
        needs_only_allowed_symbols "$OUT/cortex-m7/libsim.a" &&
        arm-none-eabi-size "$OUT/cortex-m7/$firmware" &&
        timeout 600 qemu-system-arm -M mps2-an500 -nographic -semihosting-config enable=on,target=native \
            -kernel "$OUT/cortex-m7/$firmware" </dev/null 2>&1 | tee "$OUT/cortex-m7.out" &&
        "$OUT/$REFERENCE/$firmware" >"$OUT/native.out" &&
        diff <(grep ^hash "$OUT/native.out") <(grep ^hash "$OUT/cortex-m7.out")
}

check() {
    case $1 in
    gcc-O?) native "$1" ;;
    clang-O?) native "$1" -Dc_args=-ffast-math ;;
    *) "check_$1" ;;
    esac
}

(($#)) || set -- "${PLATFORMS[@]}"
need_build_tools || exit 1
mkdir -p "$OUT"
rm -f "$OUT"/*.hashes "$OUT"/*.snapshot
passed=0 failed=0
for name in "$REFERENCE" "$@"; do
    start=$SECONDS
    echo "-- $name"
    if check "$name"; then
        passed=$((passed + 1))
        echo "-- $name agrees ($((SECONDS - start)) s)"
    else
        failed=$((failed + 1))
        echo "-- $name FAILED"
    fi
done
echo "$passed passed, $failed failed"
((failed == 0))
