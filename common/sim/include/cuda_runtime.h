// The simulator's CUDA. As with nvcc, a .cu file gets this header without asking for it.

#pragma once

#ifndef __cplusplus
#error \
    "The simulator's CUDA is C++. Rename this C file to .cpp or .cu, or move its CUDA calls to such a file."
#endif

#define CUDART_VERSION 12000
#define CUDA_VERSION 12000
#define __CUDA_RUNTIME_H__
#define __DRIVER_TYPES_H__
#define CUDARTAPI
#define CUDART_CB
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __forceinline__ inline __attribute__((always_inline))

#ifndef __CUDACC__  // in a .cu file these are left for the rewriter
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#endif

#include <kernelab_sim/api.h>
#include <kernelab_sim/api_overloads.h>
#include <kernelab_sim/textures.h>
#include <kernelab_sim/vectors.h>

#ifdef __CUDACC__
#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <new>

#include <kernelab_sim/atomics.h>
#include <kernelab_sim/intrinsics.h>
#include <kernelab_sim/launch.h>
#include <kernelab_sim/maths.h>
#include <kernelab_sim/threads.h>
#endif
