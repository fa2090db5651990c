#!/usr/bin/env bash
# Stands in for the program whose name it is called by, and notes in $box/calls what was asked of it.
set -euo pipefail
: "${box:?}" "${source:?}"
note() { echo "$*" >>"$box/calls"; }

cmake() {
    case $1 in
        --list-presets) [[ ! -e $box/old-cmake ]] ;;
        -S)
            note configure "${@:3}"
            [[ ! -e $box/configure-fails ]] || { echo "CMake Error: no luck" && exit 1; }
            touch "$2/build/${KERNELAB_PRESET:-default}/"{CMakeCache.txt,compile_commands.json}
            ;;
        --build)
            note build "${@: -1}"
            [[ ! -e $box/build-fails ]] || { printf '%s\n' "[1/2] Building a.o" "a.cpp:1: error: no luck" && exit 1; }
            mkdir -p "$2/bin"
            ln -sf "$source/tests/launcher/fakes.sh" "$2/bin/${*: -1}"
            ;;
    esac
}

nvcc() {
    case $1 in
        --version) echo "Cuda compilation tools, release $FAKE_TOOLKIT, V$FAKE_TOOLKIT.88" ;;
        --list-gpu-code) printf 'sm_%s\n' 75 80 86 90 100 120 ;;
        *) [[ -z ${FAKE_COMPLAINT:-} || $* == *-ccbin=older-g++* ]] || { echo "$FAKE_COMPLAINT" >&2 && exit 1; } ;;
    esac
}

case ${0##*/} in
    cmake) cmake "$@" ;;
    nvcc) nvcc "$@" ;;
    g++) PATH=$REAL_PATH "$COMPILER" -nostdinc "-I$box/usr/include" "$@" ;;
    id) cat "$box/user" ;;
    sudo) note sudo && "$@" ;;
    apt-cache) echo "Filename: pool/$2.deb" ;;
    apt-get) note apt-get "$@" && if [[ $* == *install* ]]; then cp -r "$box/packages/include" "$box/usr"; fi ;;
    kernelab*) printf '<%s>' "${0##*/}" "$@" && exit "${TOOL_STATUS:-0}" ;;
esac
