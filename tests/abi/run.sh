#!/usr/bin/env bash
# Holds the shared library against the stored ABI. With --store, it then takes in what has been added.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=examples/prerequisites.sh
source examples/prerequisites.sh

if [[ $(uname -sm) != "Linux x86_64" ]]; then
    echo "The stored ABI is that of Linux on x86-64."
    echo "0 passed, 0 failed, 1 skipped"
    exit 0
fi
need_build_tools
need abidiff=abigail-tools
configure build-abi -Doptimization=0 -Ddebug=true -Ddefault_library=shared -Dprograms=false >/dev/null
ninja --quiet -C build-abi
python3 -B tests/abi/stored.py build-abi/libsim.so "$@"
python3 -B tests/abi/stored_test.py
