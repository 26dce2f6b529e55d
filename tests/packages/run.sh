#!/usr/bin/env bash
# Releases the working tree as an archive and as a repository, and uses each as the manual says to: the commands and
# build files here are cut from docs/installing.md and docs/bindings.md. It all happens outside the checkout.
# shellcheck disable=SC2317 # the checks are called by name
set -uo pipefail
cd "$(dirname "$0")/../.." || exit 1
# shellcheck source=examples/prerequisites.sh
source examples/prerequisites.sh

TOP=$PWD
TRUCK=$TOP/examples/rigs/hauler.truck
PYTHON=/usr/bin/python3
MODULES=/usr/lib/python3/dist-packages

need_build_tools &&
    need git=git ccache=ccache pkg-config=pkg-config cmake=cmake readelf=binutils "$PYTHON=python3" \
        "$MODULES/pip=python3-pip" "$MODULES/mesonpy=python3-mesonpy" "$MODULES/numpy=python3-numpy" \
        "$MODULES/matplotlib=python3-matplotlib" "$MODULES/wheel=python3-wheel" || exit 1
need "$MODULES/distributed=python3-distributed" "$MODULES/tqdm=python3-tqdm" \
    "$MODULES/cloudpickle=python3-cloudpickle" "$MODULES/typing_extensions.py=python3-typing-extensions" ||
    echo "The examples that need those will be skipped."
need c++=g++ rustc=rustc mcs=mono-mcs mono=mono-runtime || echo "Examples without a compiler will be skipped."

WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
REPOSITORY=$WORK/repository
ARCHIVE=$WORK/rigsim.tar.gz
INSTALLED_PYTHON=$WORK/pip_from_archive/venv/bin/python
export PREFIX=$WORK/prefix PIP_NO_INDEX=1 PIP_NO_CACHE_DIR=1 PIP_NO_BUILD_ISOLATION=0 # pip takes 0 for "no isolation"
# Every build but the subproject's has these flags and is two folders below its source, so ccache compiles only
# the first. At -O0 the vehicles would take longer to drive than the compiler saves.
export CFLAGS=-O1

# block PAGE LANGUAGE N: the N-th block of code in that language.
block() {
    awk -v fence="\`\`\`$2" -v wanted="$3" '
        /^```$/ { inside = 0 }
        inside { print; found = 1 }
        $0 == fence && ++count == wanted { inside = 1 }
        END { exit !found }' "$TOP/docs/$1.md"
}

# follow PAGE N...: runs those blocks of shell in one go.
follow() {
    local page=$1 n script=
    shift
    for n; do
        script+=$(block "$page" sh "$n")$'\n'
    done
    bash -euc "$script"
}

unpack() {
    mkdir -p "$1"
    tar -xzf "$ARCHIVE" -C "$1" --strip-components 1
}

# drives PROGRAM shared|static: hello.c says what it said first, and is linked in that way.
drives() {
    local linked=static
    "$1" "$TRUCK" | diff - "$WORK/hello.out"
    [[ $(readelf -d "$1") != *"[libsim.so."* ]] || linked=shared
    [[ $linked == "$2" ]]
}

check_release() {
    git init -q "$REPOSITORY"
    git -C "$TOP" ls-files -z --cached --others --exclude-standard |
        tar -c -C "$TOP" --null --ignore-failed-read -T - | tar -x -C "$REPOSITORY"
    git -C "$REPOSITORY" add --all
    git -C "$REPOSITORY" -c user.name=test -c user.email=test@invalid -c commit.gpgsign=false commit -qm Release
    meson setup build "$REPOSITORY" -Dprograms=false
    meson dist -C build --no-tests --formats gztar
    cp build/meson-dist/rigsim-*.tar.gz "$ARCHIVE"
}

check_install_from_archive() {
    unpack source
    (cd source && follow installing 1)
    rm -r source
    follow installing 2
    ./hello-shared "$TRUCK" | tee "$WORK/hello.out"
    awk 'END { exit !(NR == 5 && $3 > 10) }' "$WORK/hello.out"
    drives ./hello-shared shared
    drives ./hello-static static
}

check_install_from_git() {
    local PREFIX=$WORK/static-prefix
    git clone -q "file://$REPOSITORY" source
    meson setup source/build/release source --prefix "$PREFIX" --libdir lib/deeper -Dprograms=false \
        -Ddefault_library=static
    meson install -C source/build/release
    rm -rf source
    read -ra flags < <(PKG_CONFIG_PATH=$PREFIX/lib/deeper/pkgconfig pkg-config --cflags --libs rigsim)
    cc hello.c -o hello "${flags[@]}"
    drives ./hello static
}

# cmake_hello PREFIX [REQUEST [TARGET]]: the manual's project, which asks for that and links that.
cmake_hello() {
    block installing cmake 1 | sed "s/rigsim REQUIRED/rigsim ${2:-} REQUIRED/; s/rigsim::rigsim/rigsim::${3:-rigsim}/" \
        >CMakeLists.txt
    cmake -B build -G Ninja -U rigsim_DIR -DCMAKE_PREFIX_PATH="$1" 2>&1 | tee cmake.out && cmake --build build
}

# cmake_refuses REASON PREFIX REQUEST
cmake_refuses() {
    ! cmake_hello "$2" "$3" && grep -q "$1" cmake.out
}

check_cmake_with_both() {
    local version
    version=$(PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig pkg-config --modversion rigsim)
    cmake_hello "$PREFIX"
    drives build/hello shared
    cmake_hello "$PREFIX" "$version EXACT COMPONENTS static" static
    drives build/hello static
    cmake_hello "$PREFIX" "${version%%.*} COMPONENTS shared" shared
    drives build/hello shared
    cmake_hello "$PREFIX" "0...$version"
    cmake_refuses "version: $version" "$PREFIX" "0...<$version"
    cmake_refuses "version: $version" "$PREFIX" "${version%%.*}.999"
    cmake_refuses "version: $version" "$PREFIX" "$((${version%%.*} + 1))"
}

check_cmake_with_shared_alone() {
    cp -a "$PREFIX" copy
    rm copy/lib/libsim.a
    cmake_hello "$PWD/copy"
    drives build/hello shared
    cmake_refuses "static library is not installed" "$PWD/copy" "COMPONENTS static"
}

check_cmake_with_static_alone_and_moved() {
    mv "$WORK/static-prefix" "moved prefix"
    cmake_hello "$PWD/moved prefix/lib/deeper/cmake"
    drives build/hello static
    cmake_refuses "shared library is not installed" "$PWD/moved prefix/lib/deeper/cmake" "COMPONENTS shared"
}

# The parent has an older dialect, and flags that would change the bits.
check_subproject() {
    unpack subprojects/rigsim
    block installing meson 1 >meson.build
    meson setup build --buildtype plain --wrap-mode forcefallback -Dc_std=c99 -Dc_args=-ffast-math
    ninja -C build hello-shared hello-static
    drives build/hello-shared shared
    drives build/hello-static static
    # Without optimisation the bits would agree in any case.
    grep '"command".*-c ../subprojects/' build/compile_commands.json >commands
    if grep -v -- '-ffast-math .*-fno-fast-math -ffp-contract=off' commands; then false; fi
}

# pip_drives SOURCE: installs from there, and Python drives the truck as hello.c did.
pip_drives() {
    "$PYTHON" -m venv --system-site-packages --without-pip venv
    SOURCE=$1 PATH=$PWD/venv/bin:$PATH follow installing 3
    venv/bin/python "$TOP/tests/packages/hello.py" "$TRUCK" | diff - "$WORK/hello.out"
}

check_pip_from_archive() {
    pip_drives "$ARCHIVE"
}

check_pip_from_git() {
    pip_drives "git+file://$REPOSITORY"
}

# Debian has no Gymnasium. It is plain Python, so conda-forge's runs on Debian's interpreter and NumPy.
add_gymnasium() {
    command -v micromamba && micromamba create -qy -p "$PWD/conda" -c conda-forge --override-channels --no-deps \
        "gymnasium>=1.1" farama-notifications &&
        find "$PWD/conda" -type d \( -name gymnasium -o -name farama_notifications \) -prune -printf '%h\n' \
            >"$("$INSTALLED_PYTHON" -c 'import site; print(site.getsitepackages()[0])')/gymnasium.pth"
}

check_wheel_tag() {
    grep '^Tag: py3-none-[^a]' "$WORK"/pip_from_archive/venv/lib/*/site-packages/rigsim-*.dist-info/WHEEL
}

check_python_tests() {
    add_gymnasium || echo "Without Gymnasium, its tests will be skipped."
    "$INSTALLED_PYTHON" -B -X faulthandler "$TOP/tests/packages/tally.py" "$TOP/tests/python" counts
    [[ $(<counts) == [1-9]*" 0 "* ]]
}

# example N: the N-th block of the manual builds and runs one, which prints what Python does.
example() {
    unpack source
    cd source/examples/bindings
    PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig follow bindings 1 "$1" | tee out
    "$INSTALLED_PYTHON" "$TOP/tests/packages/hello.py" "$TRUCK" --nodes | diff - out
}

check_cxx() { example 2; }
check_rust() { example 3; }
check_csharp() { example 4; }

# run NAME [COMMAND...]: runs check_NAME in a folder of its own with hello.c, unless one of the commands is missing.
# A check ends at its first failure. It leaves its counts in a file, so that it can run in the background.
run() {
    local name=$1 folder=$WORK/$1 start=$SECONDS status command
    mkdir "$folder"
    for command in "${@:2}"; do
        if ! command -v "$command" >/dev/null; then
            echo "-- $name is skipped: there is no $command"
            echo 0 0 1 >"$folder/counts"
            return
        fi
    done
    cp "$TOP/examples/hello.c" "$folder"
    (
        set -e
        cd "$folder"
        "check_$name"
    ) &>"$folder.log"
    status=$?
    if ((status == 0)); then
        echo "-- $name passes ($((SECONDS - start)) s)"
    else
        grep -v '^\[[0-9]*/' "$folder.log" | tail -n 60
        echo "-- $name FAILED"
    fi
    # Only the Python tests count their own cases.
    grep -qs '[1-9]' "$folder/counts" || echo "$((status == 0)) $((status != 0))" >"$folder/counts"
}

run release
run install_from_archive
# One core would idle through much of the rest.
run subproject &
for name in install_from_git cmake_with_both cmake_with_shared_alone cmake_with_static_alone_and_moved \
    pip_from_archive pip_from_git wheel_tag python_tests; do
    run "$name"
done
run cxx c++
run rust rustc
run csharp mcs mono
wait

awk '{ passed += $1; failed += $2; skipped += $3 }
    END {
        print passed " passed, " failed " failed" (skipped ? ", " skipped " skipped" : "")
        exit failed > 0 || passed == 0
    }' "$WORK"/*/counts
