# shellcheck shell=bash
# Shared by the scripts that must work on a fresh Debian machine. Source it from the top of the tree.

# Takes NEED=PACKAGE pairs, where NEED is a command or an absolute path, and installs the packages of those
# that are missing. Where it may not, it says what to install and fails.
need() {
    local pair thing missing=() as_root=()
    for pair in "$@"; do
        thing=${pair%%=*}
        [[ $thing == /* && -e $thing ]] || command -v "$thing" >/dev/null || missing+=("${pair#*=}")
    done
    ((${#missing[@]})) || return 0

    ((EUID == 0)) || as_root=(sudo -n)
    if command -v apt-get >/dev/null && "${as_root[@]}" true 2>/dev/null; then
        echo "Installing ${missing[*]}" >&2
        "${as_root[@]}" apt-get update -qq >&2 &&
            "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
                apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2 &&
            return 0
    fi
    echo "Some tools are missing. On Debian, install them with:" >&2
    echo "    sudo apt-get install ${missing[*]}" >&2
    return 1
}

# What a build takes.
need_build_tools() {
    local c_library=()
    # The compiler's package only recommends the C library's headers.
    if [[ $OSTYPE == linux* ]] && ! "${CC:-cc}" -E -include stdio.h - </dev/null &>/dev/null; then
        c_library=(/usr/include/stdio.h=libc6-dev)
    fi
    need "${CC:-cc}=gcc" "${c_library[@]}" meson=meson ninja=ninja-build python3=python3
}

# configure FOLDER [OPTION...]: sets a build folder up, or gives the options to one that is there.
configure() {
    local folder=$1
    shift
    if [[ ! -f $folder/build.ninja ]]; then
        meson setup "$folder" "$@"
    elif (($#)); then
        meson configure "$folder" "$@"
    fi
}
