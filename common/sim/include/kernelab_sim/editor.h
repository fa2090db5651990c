// Lets clangd read a .cu file as CUDA where there is no toolkit. Only the .clangd file includes it.

#pragma once
#pragma clang system_header

// Without clang's additions for kernels, over which clangd 14 finds errors in std::vector.
#include <new>
#define __CLANG_CUDA_WRAPPERS_NEW

#define __CUDACC__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))

// To the simulator these are all plain functions, which clang would not let a kernel call.
#pragma clang force_cuda_host_device begin
#include <stdlib.h>
#pragma clang force_cuda_host_device end
#include <algorithm>  // which <math.h> would bring in half of
#pragma clang force_cuda_host_device begin
#include <cuda_runtime.h>

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <curand_kernel.h>
#pragma clang force_cuda_host_device end

// What clang turns <<<...>>> into: the first if it does not know the toolkit's version, or else the second.
extern "C" __host__ __device__ int cudaConfigureCall(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                                     cudaStream_t stream = nullptr);
extern "C" __host__ __device__ unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block,
                                                                    size_t shared_bytes = 0,
                                                                    cudaStream_t stream = nullptr);

// And what it turns a kernel's launch of another into.
extern "C" __device__ void* cudaGetParameterBuffer(size_t alignment, size_t bytes);
extern "C" __device__ cudaError_t cudaLaunchDevice(void* kernel, void* parameters, dim3 grid, dim3 block,
                                                   unsigned shared_bytes = 0, cudaStream_t stream = nullptr);
