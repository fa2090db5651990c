// All that compiled CUDA code asks of the simulator's runtime, apart from the compiler's own hooks.

#pragma once

#include <kernelab_sim/api_types.h>
#include <kernelab_sim/vectors.h>

namespace kernelab_sim {

using Bits = unsigned long long;

/// The type of blockDim and gridDim. Unlike dim3 it has no constructor, so that a const one is
/// read-only to the compiler, which then puts no hook on reading it.
struct Extent {
    unsigned x, y, z;

    operator dim3() const { return {x, y, z}; }
    operator uint3() const { return {x, y, z}; }
};

/// What stood between <<< and >>>. It lives until the kernel's function has been called.
struct Configuration {
    Configuration(const char* file_name, int line_number, dim3 grid_size, dim3 block_size,
                  size_t shared_bytes = 0, cudaStream_t queue = nullptr);
    Configuration(const Configuration&) = delete;
    Configuration& operator=(const Configuration&) = delete;
    ~Configuration();

    const char* file;
    int line;
    dim3 grid;
    dim3 block;
    size_t dynamic_shared;
    cudaStream_t stream;
    Configuration* outer;  ///< an argument of one launch may make another
    bool used = false;
};

/// A kernel's pointer parameter, by which reports name buffers.
struct Parameter {
    const char* name;
    const volatile void* pointer;
    unsigned element_size;
    unsigned class_alignment;  ///< 0 unless the elements are structs
};

struct Kernel {
    const char* name;
    const char* signature;  ///< __PRETTY_FUNCTION__, which holds the template arguments
    unsigned vector_width;  ///< the alignment of the widest vector type that its body points to
    unsigned max_threads;   ///< from __launch_bounds__, or 0
};

void run_grid(const Kernel& kernel, const Parameter* parameters, size_t parameter_count,
              void (*run_thread)(const void* closure), const void* closure, size_t closure_size);

enum class Storage { device, constant, managed, shared };
bool declare_variable(const volatile void* address, size_t bytes, size_t element_size, const char* name,
                      Storage storage);
bool declare_dynamic_shared(size_t element_size, const char* name);

/// Untouched space on each side of a shared array, so that a stray index hits no other variable.
inline constexpr size_t shared_gap = 64 << 10;

struct DynamicShared {
    char before[shared_gap];
    alignas(128) char bytes[164 << 10];
    char after[shared_gap];
};
extern DynamicShared dynamic_shared;

/// Returns how many of the threads voted yes.
int barrier(int id, bool vote);

enum class WarpOperation {
    sync,
    active_mask,
    ballot,
    index,
    up,
    down,
    butterfly,
    match,
    add,
    min,
    max,
    all,
    any,
    odd
};
Bits warp_operation(WarpOperation operation, unsigned mask, Bits value = 0, int lane = 0, int width = 32);

enum class Scope { block, device };
void fence(Scope scope);

enum class AtomicOperation {
    add,
    subtract,
    increment,
    decrement,
    min,
    max,
    bit_and,
    bit_or,
    bit_xor,
    exchange,
    compare
};
template <class T>
T atomic(AtomicOperation operation, T* address, T value, T expected);

/// cudaMemcpy, told how many bytes the compiler knows each side to have.
cudaError_t copy(void* to, size_t to_room, const void* from, size_t from_room, size_t bytes,
                 cudaMemcpyKind kind);

void sleep();
long long cycles();
[[noreturn]] void trap();
[[noreturn]] void unsupported(const char* what);

/// The same bits as another type, cut or padded with zeros.
template <class To, class From>
To bits_as(From from) {
    To to{};
    __builtin_memcpy(&to, &from, sizeof from < sizeof to ? sizeof from : sizeof to);
    return to;
}

}  // namespace kernelab_sim
