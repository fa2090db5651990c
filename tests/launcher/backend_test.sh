#!/usr/bin/env bash
# The choice of back end, with a fake driver and a fake nvcc.
# shellcheck source=tests/launcher/support.sh
source "$(dirname -- "$0")/support.sh"

unset CUDAARCHS CUDAHOSTCXX CUDA_VISIBLE_DEVICES
export LD_LIBRARY_PATH=$BUILD/fake_driver${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
export FAKE_GPUS=86 FAKE_DRIVER=13000 FAKE_TOOLKIT=13.0
ln -s "$source/tests/launcher/fakes.sh" "$box/nvcc"

# Backend.cmake alone. A fake nvcc would not get through CMake's own tests of it, so those are left out.
cat >"$box/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.22)
project(choice CXX)
macro(kernelab_enable_cuda)
endmacro()
macro(kernelab_publish)
endmacro()
set(CMAKE_MODULE_PATH "$box")
include("$source/common/cmake/Backend.cmake")
END
echo 'add_library(CUDA::cudart_static INTERFACE IMPORTED)' >"$box/FindCUDAToolkit.cmake"

# Sets status, and said: CMake's words in one line.
configure() {
    status=0
    said=$(cmake -S "$box" -B "$box/build" "-DCMAKE_CXX_COMPILER=$COMPILER" "-DKERNELAB_NVCC=$box/nvcc" \
        "-DKERNELAB_BACKEND=$1" 2>&1) || status=$?
    said=$(tr -s '\n ' ' ' <<<"$said")
}

expect_gpu() {
    configure "$1"
    expect_part "$status $said" "Kernelab back end: gpu (nvcc , $2)"
    expect_equal "$status" 0
}

expect_simulator() {
    configure auto
    expect_part "$said" "Kernelab back end: cpu, the simulator ($1)"
    expect_equal "$status" 0
}

expect_obstacle() {
    expect_simulator "$1"
    configure gpu
    expect_part "$said" "The gpu back end cannot be built: $1. For the simulator, set KERNELAB_PRESET=cpu"
    expect_equal "$status" 1
}

test_a_gpu_that_the_toolkit_does_not_know() {
    local range="CUDA 13.0 builds only for sm_75 to sm_120"
    FAKE_GPUS=61 expect_obstacle "the first GPU is sm_61, and $range. Install an older toolkit, such as CUDA 12.9"
    FAKE_GPUS=130 expect_obstacle "the first GPU is sm_130, and $range. Install a newer toolkit"
    FAKE_GPUS=35 expect_simulator "the first GPU is sm_35, and $range. No toolkit from CUDA 12 on supports it"
}

test_several_gpus() {
    FAKE_GPUS="90 86 90" expect_gpu auto "sm 90;86"
    FAKE_GPUS="86 61" expect_gpu auto "sm 86. It cannot build for GPU 1, so only those before it are used"
    local cause="the first GPU is sm_61, and CUDA 13.0 builds only for sm_75 to sm_120. To use the other GPUs"
    FAKE_GPUS="61 86 75" expect_obstacle "$cause, export CUDA_VISIBLE_DEVICES=1,2"
    FAKE_GPUS="61 86" CUDA_VISIBLE_DEVICES=3,0 expect_simulator "$cause, export CUDA_VISIBLE_DEVICES=0"
}

test_an_old_toolkit_or_driver() {
    FAKE_TOOLKIT=11.8 expect_obstacle "the toolkit is CUDA 11.8, which has no C++20. Install CUDA 12 or later"
    FAKE_DRIVER=12040 expect_obstacle "the driver runs CUDA 12.4 at most, and the toolkit is CUDA 13.0. \
Update the driver, or install a toolkit of CUDA 12 or later that is no newer than it"
    FAKE_DRIVER=12000 FAKE_TOOLKIT=12.9 expect_gpu auto "sm 86"
}

test_an_nvcc_that_does_not_work() {
    local cause="CUDA 13.0 does not compile a kernel with this machine's g++"
    local remedy="Install a newer toolkit, or set both CXX and CUDAHOSTCXX to a g++ that this one supports"
    export FAKE_COMPLAINT="host_config.h:143:2: error: #error -- unsupported GNU version! gcc versions later than"
    expect_obstacle "$cause: unsupported GNU version. $remedy"
    CUDAHOSTCXX=older-g++ expect_gpu auto "sm 86"
    FAKE_COMPLAINT='math.h(79): error: expected a ";" \q' expect_simulator \
        "$cause: math.h(79): error: expected a \";\" \\q. $remedy"
    rm "$box/nvcc" && install /dev/stdin "$box/nvcc" <<<$'#!/bin/sh\nexit 1'
    expect_obstacle "$box/nvcc does not run: it ended with '1'. Install the CUDA Toolkit again"
}

test_a_build_for_another_machine() {
    FAKE_GPUS="" expect_simulator "nvcc is here, but no working device"
    FAKE_GPUS="" expect_gpu gpu "sm 75"
    FAKE_GPUS=61 CUDAARCHS=90 configure gpu
    expect_equal "$status" 0
}

"$1"
