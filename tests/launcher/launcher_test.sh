#!/usr/bin/env bash
# ./lab on a make-believe machine, whose cmake, apt-get and sudo are fakes.sh. Nothing is built or installed.
# shellcheck source=tests/launcher/support.sh
. "$(dirname -- "$0")/support.sh"

course="$box/Ada's course"
mkdir -p "$course" "$box"/{bin,usr/include,packages/include}
cp "$source/lab" "$course"
install -D -t "$course/common/packaging" "$source/common/packaging/install_clang.sh"
# shellcheck disable=SC2016 # the stand-in reads these
echo '[[ -e $box/cccl ]] || { [[ $# == 0 && ! -e $box/offline ]] && touch "$box/cccl"; }' >"$course/common/packaging/install_cccl.sh"
touch "$box/calls"
echo 0 >"$box/user"
for program in bash cat cp cut dirname env flock grep ln mkdir nproc readlink rm sed sleep tail touch; do
    ln -s "$(command -v "$program")" "$box/bin"
done
for program in apt-cache apt-get clang-22 cmake g++ id ninja sudo; do ln -s "$source/tests/launcher/fakes.sh" "$box/bin/$program"; done
grep -oE '"[^ "]+\.h(pp)? ' "$source/lab" | tr -d '" ' | while read -r header; do
    install -D /dev/null "$box/packages/include/$header"
done

with_packages() { cp -r "$box/packages/include" "$box/usr"; }
machine=(env -i "PATH=$box/bin" "REAL_PATH=$PATH" "box=$box" "source=$source" "COMPILER=$COMPILER")

# Sets $status, $said and $calls.
observe() {
    : >"$box/calls"
    status=0
    said=$("$@" 2>&1) || status=$?
    calls=$(<"$box/calls")
}
lab() { observe "${machine[@]}" "$course/lab" "$@" </dev/null; }
lab_answered() { observe script -qec "$(printf '%q ' "${machine[@]}" "$course/lab" list)" /dev/null <<<"$1"; }

test_passes_arguments_and_status_in_a_path_with_a_space() {
    with_packages
    machine+=(TOOL_STATUS=1)
    lab search --formula 'x * y' ''
    expect_part "$said" '<kernelab-standalone><search><--formula><x * y><>'
    expect_equal "$status" 1
    expect_no_part "$calls" apt-get
    expect_equal "$(readlink -e "$course/compile_commands.json")" "$(readlink -e "$course")/build/default/compile_commands.json"
}

test_configures_once_and_builds_the_small_tool_for_a_check() {
    with_packages
    lab check
    lab check 3
    expect_equal "$calls" 'build kernelab-quick'
    expect_equal "$said" '<kernelab-quick><check><3>'
}

test_configures_again_after_a_move_or_a_new_library() {
    with_packages
    rm "$box/usr/include/httplib.h"
    lab list
    mv "$course" "$box/moved"
    course=$box/moved
    lab list
    expect_part "$calls" configure
    with_packages
    lab list
    expect_part "$calls" configure
}

test_installs_no_baseline_but_notices_a_new_one() {
    with_packages
    rm -r "$box/usr/include/"{opencv4,CLI}
    lab list
    expect_no_part "$calls" opencv
    rm -rf "$box/usr/include/opencv4"
    lab list
    with_packages
    lab bench 8
    expect_part "$calls" configure
}

test_installs_what_is_missing_as_root() {
    with_packages
    rm "$box/usr/include/CLI/CLI.hpp"
    lab list
    expect_part "$calls" 'install --no-install-recommends libcli11-dev bubblewrap'
    expect_no_part "$calls" sudo
    expect_equal "$status" 0
}

test_installs_clang_alone_and_configures_again_for_another() {
    with_packages
    mv "$box/bin/clang-22" "$box/own-clang"
    lab list
    expect_part "$calls" 'install --no-install-recommends clang-22'
    expect_no_part "$calls" bubblewrap
    expect_equal "$status" 0
    machine+=("KERNELAB_CLANG=$box/own-clang")
    lab list
    expect_part "$calls" configure
    expect_no_part "$calls" apt-get
}

test_says_how_to_get_clang_and_installs_none_over_a_named_one() {
    with_packages
    echo 1000 >"$box/user"
    rm "$box/bin/"{sudo,clang-22}
    lab list
    expect_equal "$status:$calls" 2:
    expect_part "$said" $'missing: clang-22\nOn Debian or Ubuntu:\n    sudo apt-get update\n    sudo bash '
    echo 0 >"$box/user"
    machine+=(KERNELAB_CLANG=/nowhere/clang)
    lab list
    expect_equal "$status:$calls" 2:
    expect_part "$said" "KERNELAB_CLANG is '/nowhere/clang'"
}

test_brings_cccl_and_goes_on_without_it() {
    with_packages
    touch "$box/offline"
    lab list
    expect_equal "$status" 0
    lab list
    expect_equal "$calls" 'build kernelab-quick'
    rm -r "$box/offline" "$course/build"
    lab list
    [[ -e $box/cccl ]] || fail "CCCL was not installed"
}

test_installs_no_cccl_whose_checksum_is_wrong() {
    mkdir "$box/network"
    # shellcheck disable=SC2016 # the stand-in reads these
    printf '%s\n' '#!/bin/bash' 'echo another file >"${*: -2:1}"' >"$box/network/curl"
    chmod +x "$box/network/curl"
    observe env "PATH=$box/network:$PATH" bash "$source/common/packaging/install_cccl.sh" "$box/copy"
    expect_part "$status $said" 'has the wrong checksum'
    expect_equal "$status:$(ls -A "$box/copy"):$(ls -A "$box/copy/include")" 1:include:
}

test_advises_a_user_without_sudo() {
    echo 1000 >"$box/user"
    rm "$box/bin/"{sudo,g++}
    lab list
    expect_equal "$status:$calls" 2:
    expect_part "$said" 'sudo apt-get install g++ libabsl-dev libarchive-dev'
    expect_part "$said" "Ada\\'s\\ course/environment.yml"
}

test_uses_sudo_only_after_a_yes_at_a_terminal() {
    needs script
    echo 1000 >"$box/user"
    lab list
    expect_equal "$status:$calls" 2:
    lab_answered ''
    expect_equal "$status:$calls" 2:
    lab_answered y
    expect_part "$calls" $'sudo\napt-get'
    expect_equal "$status" 0
}

test_finds_the_libraries_of_a_conda_environment() {
    echo 1000 >"$box/user"
    machine+=("CONDA_PREFIX=$box/packages")
    lab list
    expect_part "$said" '<kernelab-quick><list>'
}

test_serves_an_old_cmake_without_ninja() {
    with_packages
    touch "$box/old-cmake"
    mv "$box/bin/ninja" "$box/bin/make"
    lab list
    expect_part "$calls" '-DKERNELAB_BACKEND=auto -G Unix Makefiles'
    expect_no_part "$calls" --preset
}

test_shows_why_a_build_failed_and_runs_no_stale_tool() {
    with_packages
    lab list
    touch "$box/build-fails"
    lab list
    expect_equal "$status" 2
    expect_part "$said" 'a.cpp:1: error: no luck'
    expect_no_part "$said" '<kernelab-quick>'
    rm "$box/build-fails"
    lab list
    expect_equal "$status" 0
}

test_shows_why_cmake_failed_and_tries_again_next_time() {
    with_packages
    touch "$box/configure-fails"
    lab list
    expect_equal "$status" 2
    expect_part "$said" 'CMake Error: no luck'
    rm "$box/configure-fails"
    lab list
    expect_equal "$status" 0
}

test_refuses_a_preset_that_is_a_path_and_a_build_folder_that_it_cannot_make() {
    touch "$course/build"
    lab list
    expect_part "$status $said" 'cannot write to'
    machine+=(KERNELAB_PRESET=../..)
    lab list
    expect_equal "$status:$calls" 2:
    expect_part "$said" KERNELAB_PRESET
}

test_neither_tab_nor_the_list_of_packages_builds() {
    lab __complete ch
    expect_equal "$status:$said:$calls" 0::
    lab --debian-packages
    expect_part "$said" $'\nlibcli11-dev\n'
    expect_equal "$calls:$(ls -m "$course")" ':common, lab'
    lab doctor
    lab __complete ch
    expect_equal "$said:$calls" '<kernelab><__complete><ch>:'
}

"$1"
