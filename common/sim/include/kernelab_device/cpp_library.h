// The parts of the C++ library that nvcc lets a kernel use.

#pragma once

#include <kernelab_device/c_library.h>
#include <kernelab_device/maths.h>

#include <cstddef>  // first, so that the pragma reaches nothing but initializer_list itself

#pragma clang force_cuda_host_device begin
#include <initializer_list>
#pragma clang force_cuda_host_device end

#include <new>
#include <type_traits>

#ifndef KERNELAB_EDITOR  // over these, clangd 14 finds errors in std::vector

namespace std {

// <cmath> defines these for the host, and takes none from the global namespace.
using ::isfinite;
using ::isinf;
using ::isnan;
using ::signbit;

// Other constexpr functions are the host's alone.
template <class T>
KERNELAB_DEVICE constexpr remove_reference_t<T>&& move(T&& value) noexcept {
    return static_cast<remove_reference_t<T>&&>(value);
}
template <class T>
KERNELAB_DEVICE constexpr T&& forward(remove_reference_t<T>& value) noexcept {
    return static_cast<T&&>(value);
}
template <class T>
KERNELAB_DEVICE constexpr T&& forward(remove_reference_t<T>&& value) noexcept {
    return static_cast<T&&>(value);
}

template <class T>
__device__ add_rvalue_reference_t<T> declval() noexcept;

}  // namespace std

namespace kernelab_sim {

/// Stands in for a __shared__ variable that has a constructor, which nvcc does not run and Clang does not
/// take.
template <class T>
union Unconstructed {
    T value;

    __device__ Unconstructed() {}
    __device__ ~Unconstructed() {}
};

}  // namespace kernelab_sim

#define KERNELAB_ALLOCATION(new_, delete_)                                                   \
    KERNELAB_DEVICE void* operator new_(size_t bytes) { return malloc(bytes); }              \
    KERNELAB_DEVICE void* operator new_(size_t, void* place) noexcept { return place; }      \
    KERNELAB_DEVICE void operator delete_(void* pointer) noexcept { free(pointer); }         \
    KERNELAB_DEVICE void operator delete_(void* pointer, size_t) noexcept { free(pointer); } \
    KERNELAB_DEVICE void operator delete_(void*, void*) noexcept {}
KERNELAB_ALLOCATION(new, delete)
KERNELAB_ALLOCATION(new[], delete[])
#undef KERNELAB_ALLOCATION
#endif
