// CUDA's keywords, as Clang's attributes. In a host file they mean nothing.

#pragma once

#define __align__(bytes) __attribute__((aligned(bytes)))
#define __forceinline__ inline __attribute__((always_inline))

#ifdef __CUDACC__

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __grid_constant__ __attribute__((grid_constant))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))

// Clang has no managed variables in CUDA. The front end finds them by their section, and marks them in the
// PTX. On the host each has whole pages, so that the runtime can map the device's memory over it.
#ifdef __CUDA_ARCH__
#define __managed__ __attribute__((device, section("kernelab_managed")))
#else
#define __managed__ __attribute__((device, section("kernelab_managed"), aligned(4096)))
asm(".pushsection kernelab_managed, 1, \"aw\"\n.balign 4096\n.popsection");  // fills the last one's page
#endif

/// A function of these headers has no lines of its own, so a fault in it is at the line that calls it.
#define KERNELAB_INLINE inline __attribute__((always_inline, nodebug))
#define KERNELAB_LAMBDA __attribute__((always_inline, nodebug))

#else

#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __grid_constant__
#define __launch_bounds__(...)
#define KERNELAB_INLINE inline

#endif

#define KERNELAB_DEVICE __device__ KERNELAB_INLINE
#define KERNELAB_HOST_DEVICE __host__ __device__ KERNELAB_INLINE
