#!/usr/bin/env bash
# Builds the npm package and the playground. It then uses the package from an empty folder, and drives the playground
# and the command's replay page in headless Chromium. `tests/web/run.sh FOLDER` also leaves pictures there.
# RIGSIM_PARTS may choose among the parts below, and RIGSIM_COMMAND may name a built command.
set -euo pipefail
pictures=${1:+$(realpath -m "$1")}
cd "$(dirname "$0")/../.."
# shellcheck source=examples/prerequisites.sh
source examples/prerequisites.sh
read -ra parts <<<"${RIGSIM_PARTS:-package scenes playground replay}"
OUT=$PWD/build-web
export RIGSIM_SOURCE=$PWD RIGSIM_SITE=$OUT/site

quietly() {
    "$@" &>"$OUT/build.log" || {
        grep -v '^\[' "$OUT/build.log" | tail -n 40
        echo "0 passed, 1 failed"
        exit 1
    }
}

# Of the test's own, outside the tree, so that Node finds nothing but what is installed there.
install_package() {
    local three
    three=$(node --print 'require("./examples/web/package.json").devDependencies.three')
    npm pack ./examples/web/package --pack-destination "$USER_FOLDER"
    npm install --prefix "$USER_FOLDER" --prefer-offline --ignore-scripts --no-audit --no-fund \
        "$USER_FOLDER"/rigsim-*.tgz "three@$three"
    cp tests/web/package_test.mjs "$USER_FOLDER"
}

run() {
    case $1 in
    package) (cd "$USER_FOLDER" && node --test-reporter=tap package_test.mjs) ;;
    *) node --test-reporter=tap "tests/web/$1_test.mjs" ;;
    esac
}

mkdir -p "$OUT"
need chromium=chromium
if [[ ! ${RIGSIM_COMMAND:-} ]]; then
    need_build_tools
    quietly configure build
    quietly ninja -C build rigsim
    export RIGSIM_COMMAND=$PWD/build/rigsim
fi
# Compiling the library is most of the work, and tests/ports/run.sh may have done it.
build="build-ports/wasm32"
[[ -f $build/build.ninja ]] || build="build-web/wasm32"
RIGSIM_BUILD=$build quietly examples/web/build.sh "$RIGSIM_SITE"
USER_FOLDER=$(mktemp -d)
trap 'rm -rf "$USER_FOLDER"' EXIT
[[ ${parts[*]} != *package* ]] || quietly install_package

[[ ! $pictures ]] || node tests/web/pictures.mjs "$pictures"
for name in "${parts[@]}"; do
    run "$name" || echo "not ok - $name did not end well"
done | tee "$OUT/tests.log" | grep -Ev '^(# |TAP |1\.\.|  (---|\.\.\.|duration_ms|type))'
failed=$(grep -c '^not ok' "$OUT/tests.log" || true)
echo "$(grep -c '^ok' "$OUT/tests.log") passed, $failed failed"
((failed == 0))
