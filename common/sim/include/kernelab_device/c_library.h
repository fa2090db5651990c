// The few functions of the C library that a kernel has, apart from the maths.

#pragma once

#include <kernelab_device/specifiers.h>
#include <stddef.h>

extern "C" {
__device__ int printf(const char* format, ...);  // Clang packs the arguments, and calls vprintf
__device__ __attribute__((malloc)) void* malloc(size_t bytes) noexcept;
__device__ void free(void* pointer) noexcept;
[[noreturn]] __device__ void __assertfail(const char* condition, const char* file, unsigned line,
                                          const char* function, size_t character_size);
}

/// What assert() calls.
[[noreturn]] KERNELAB_DEVICE void __assert_fail(const char* condition, const char* file, unsigned line,
                                                const char* function) {
    __assertfail(condition, file, line, function, sizeof(char));
}

KERNELAB_DEVICE void* memcpy(void* to, const void* from, size_t bytes) {
    return __builtin_memcpy(to, from, bytes);
}
KERNELAB_DEVICE void* memset(void* to, int value, size_t bytes) { return __builtin_memset(to, value, bytes); }

KERNELAB_DEVICE long long clock64() { return __nvvm_read_ptx_sreg_clock64(); }
KERNELAB_DEVICE long clock() { return clock64(); }
