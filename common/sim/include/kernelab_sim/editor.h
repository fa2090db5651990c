// Lets clangd read a .cu file as CUDA where there is no toolkit. Only the .clangd file includes it.

#pragma once
#pragma clang system_header

// Without Clang's additions for kernels, over which clangd 14 finds errors in std::vector.
#include <new>
#define __CLANG_CUDA_WRAPPERS_NEW

// Built-ins that our headers use, and clangd 14 lacks.
#if !__has_builtin(__builtin_elementwise_minnum)
#define __builtin_clzg(bits, if_zero) 0
#define __builtin_elementwise_minnum(a, b) (a)
#define __builtin_elementwise_maxnum(a, b) (a)
#define __nvvm_activemask() 0
#endif

#define KERNELAB_EDITOR
#define __CUDACC__
#include <kernelab_device/specifiers.h>

// Where the host and the device each have a function of one signature, clangd 14 remembers only one of them.
// An enable_if is part of the signature.
#undef KERNELAB_DEVICE
#define KERNELAB_DEVICE __device__ KERNELAB_INLINE __attribute__((enable_if(true, "")))

#include <cuda_runtime.h>

// What clangd turns <<<...>>> into, since it knows of no toolkit's version.
extern "C" __host__ __device__ int cudaConfigureCall(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                                     cudaStream_t stream = nullptr);

// The same for those that the headers only declare, or leave out for an editor.
KERNELAB_DEVICE cudaError_t cudaGetLastError();
KERNELAB_DEVICE cudaError_t cudaPeekAtLastError();
KERNELAB_DEVICE const char* cudaGetErrorName(cudaError_t error);
KERNELAB_DEVICE const char* cudaGetErrorString(cudaError_t error);
KERNELAB_DEVICE void* operator new(size_t bytes);
KERNELAB_DEVICE void* operator new[](size_t bytes);
KERNELAB_DEVICE void* operator new(size_t bytes, void* place) noexcept;
KERNELAB_DEVICE void operator delete(void* pointer) noexcept;
KERNELAB_DEVICE void operator delete[](void* pointer) noexcept;
