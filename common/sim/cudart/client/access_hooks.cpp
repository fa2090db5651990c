// What code that is built with -fsanitize=thread calls for each access. That sanitizer is chosen because it
// tells volatile and atomic accesses from plain ones. Its own runtime is not linked.

#include <cstring>

#include "sim/cudart/client/host_steps.hpp"

namespace kernelab::sim::cudart {
namespace {

template <bool is_strong>
[[gnu::always_inline]] inline void load(const void*, std::size_t size) {
    thread_counts.bytes_read += size;
}

template <bool is_strong>
[[gnu::always_inline]] inline void store(const void*, std::size_t) {}

template <class T>
T* updated(T* address) {
    thread_counts.bytes_read += sizeof(T);
    return address;
}

}  // namespace
}  // namespace kernelab::sim::cudart

using kernelab::sim::cudart::load;
using kernelab::sim::cudart::store;
using kernelab::sim::cudart::updated;

// NOLINTBEGIN: the compiler chooses these names and types
// clang-format off
#define KERNELAB_ACCESSES(prefix, size, is_strong)                                          \
    void __tsan_##prefix##read##size(void* address) { load<is_strong>(address, size); }     \
    void __tsan_##prefix##write##size(void* address) { store<is_strong>(address, size); }

#define KERNELAB_ACCESSES_OF_SIZE(size)             \
    KERNELAB_ACCESSES(, size, false)                \
    KERNELAB_ACCESSES(unaligned_, size, false)      \
    KERNELAB_ACCESSES(volatile_, size, true)        \
    KERNELAB_ACCESSES(unaligned_volatile_, size, true)

// An atomic is handed over whole, to be carried out here.
#define KERNELAB_UPDATE(bits, T, name, builtin) \
    T __tsan_atomic##bits##_##name(T* at, T value, int) { return builtin(updated(at), value, __ATOMIC_SEQ_CST); }

#define KERNELAB_ATOMICS(bits, T)                                                          \
    T __tsan_atomic##bits##_load(T* at, int) {                                             \
        load<true>(at, sizeof(T));                                                         \
        return __atomic_load_n(at, __ATOMIC_SEQ_CST);                                      \
    }                                                                                      \
    void __tsan_atomic##bits##_store(T* at, T value, int) {                                \
        store<true>(at, sizeof(T));                                                        \
        __atomic_store_n(at, value, __ATOMIC_SEQ_CST);                                     \
    }                                                                                      \
    T __tsan_atomic##bits##_compare_exchange_val(T* at, T expected, T value, int, int) {   \
        return __sync_val_compare_and_swap(updated(at), expected, value);                  \
    }                                                                                      \
    KERNELAB_UPDATE(bits, T, exchange, __atomic_exchange_n)                                \
    KERNELAB_UPDATE(bits, T, fetch_add, __atomic_fetch_add)                                \
    KERNELAB_UPDATE(bits, T, fetch_sub, __atomic_fetch_sub)                                \
    KERNELAB_UPDATE(bits, T, fetch_and, __atomic_fetch_and)                                \
    KERNELAB_UPDATE(bits, T, fetch_or, __atomic_fetch_or)                                  \
    KERNELAB_UPDATE(bits, T, fetch_xor, __atomic_fetch_xor)                                \
    KERNELAB_UPDATE(bits, T, fetch_nand, __atomic_fetch_nand)
// clang-format on

extern "C" {

KERNELAB_ACCESSES_OF_SIZE(1)
KERNELAB_ACCESSES_OF_SIZE(2)
KERNELAB_ACCESSES_OF_SIZE(4)
KERNELAB_ACCESSES_OF_SIZE(8)
KERNELAB_ACCESSES_OF_SIZE(16)

KERNELAB_ATOMICS(8, std::uint8_t)
KERNELAB_ATOMICS(16, std::uint16_t)
KERNELAB_ATOMICS(32, std::uint32_t)
KERNELAB_ATOMICS(64, std::uint64_t)

void __tsan_atomic_thread_fence(int) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __tsan_atomic_signal_fence(int) {}

void __tsan_vptr_read(void** address) { load<false>(address, sizeof *address); }
void __tsan_vptr_update(void** address, void*) { store<false>(address, sizeof *address); }

void* __tsan_memmove(void* to, const void* from, std::size_t size) { return std::memmove(to, from, size); }
void* __tsan_memcpy(void* to, const void* from, std::size_t size) { return __tsan_memmove(to, from, size); }
void* __tsan_memset(void* to, int value, std::size_t size) { return std::memset(to, value, size); }

void __tsan_init() {}

}  // extern "C"
// NOLINTEND
