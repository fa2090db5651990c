// What code that is built with -fsanitize=thread calls for each access. That sanitizer is chosen because it
// tells volatile and atomic accesses from plain ones. Its own runtime is not linked.

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "sim/cudart/client/connection.hpp"
#include "sim/cudart/client/host_accesses.hpp"
#include "sim/cudart/client/host_steps.hpp"

namespace kernelab::sim::cudart {
namespace {

template <std::size_t size, bool is_aligned = true>
[[gnu::always_inline]] inline void hook(const void* address, HostAccess access) {
    if (!is_writing(access) || access == HostAccess::update) thread_counts.bytes_read += size;
    is_aligned ? check_aligned<size>(address, access) : check_range(address, size, access);
}

template <class T>
T* hooked(T* address, HostAccess access) {
    hook<sizeof(T)>(address, access);
    return address;
}

// As -fsanitize=array-bounds lays them out.
struct TypeDescriptor {
    std::uint16_t kind;
    std::uint16_t info;  ///< of an integer: the logarithm of its width, and then 1 if it is signed
    char name[1];
};
struct BoundsCheck {
    const char* file;
    std::uint32_t line;
    std::uint32_t column;
    const TypeDescriptor* array;
    const TypeDescriptor* index;
};

[[noreturn]] void report_bad_index(const BoundsCheck& check, std::uint64_t bits) {
    const int unused = 64 - std::min(64, 1 << (check.index->info >> 1));
    const auto index = static_cast<std::int64_t>(bits << unused) >> unused;
    const bool is_negative = (check.index->info & 1) != 0 && index < 0;
    const Place place = running_place();
    const bool is_users_own = place.line == static_cast<int>(check.line) && place.file.ends_with(check.file);
    converse({.words = {is_negative ? -static_cast<std::uint64_t>(index) : bits << unused >> unused,
                        is_negative, is_users_own ? check.column : 0},
              .name = "host index",
              .place = place,
              .bytes = static_cast<const char*>(check.array->name)});
    std::abort();  // a child of fork() has no device
}

}  // namespace
}  // namespace kernelab::sim::cudart

using namespace kernelab::sim::cudart;

// NOLINTBEGIN: the compiler chooses these names and types
// clang-format off
#define KERNELAB_ACCESSES(prefix, size, is_aligned, reading, writing)                            \
    void __tsan_##prefix##read##size(void* at) { hook<size, is_aligned>(at, HostAccess::reading); } \
    void __tsan_##prefix##write##size(void* at) { hook<size, is_aligned>(at, HostAccess::writing); }

#define KERNELAB_ACCESSES_OF_SIZE(size)                                 \
    KERNELAB_ACCESSES(, size, true, read, write)                        \
    KERNELAB_ACCESSES(unaligned_, size, false, read, write)             \
    KERNELAB_ACCESSES(volatile_, size, true, strong_read, strong_write) \
    KERNELAB_ACCESSES(unaligned_volatile_, size, false, strong_read, strong_write)

// An atomic is handed over whole, to be carried out here.
#define KERNELAB_UPDATE(bits, T, name, builtin)                                  \
    T __tsan_atomic##bits##_##name(T* at, T value, int) {                        \
        return builtin(hooked(at, HostAccess::update), value, __ATOMIC_SEQ_CST); \
    }

#define KERNELAB_ATOMICS(bits, T)                                                            \
    T __tsan_atomic##bits##_load(T* at, int) {                                               \
        return __atomic_load_n(hooked(at, HostAccess::strong_read), __ATOMIC_SEQ_CST);       \
    }                                                                                        \
    void __tsan_atomic##bits##_store(T* at, T value, int) {                                  \
        __atomic_store_n(hooked(at, HostAccess::strong_write), value, __ATOMIC_SEQ_CST);     \
    }                                                                                        \
    T __tsan_atomic##bits##_compare_exchange_val(T* at, T expected, T value, int, int) {     \
        return __sync_val_compare_and_swap(hooked(at, HostAccess::update), expected, value); \
    }                                                                                        \
    KERNELAB_UPDATE(bits, T, exchange, __atomic_exchange_n)                                  \
    KERNELAB_UPDATE(bits, T, fetch_add, __atomic_fetch_add)                                  \
    KERNELAB_UPDATE(bits, T, fetch_sub, __atomic_fetch_sub)                                  \
    KERNELAB_UPDATE(bits, T, fetch_and, __atomic_fetch_and)                                  \
    KERNELAB_UPDATE(bits, T, fetch_or, __atomic_fetch_or)                                    \
    KERNELAB_UPDATE(bits, T, fetch_xor, __atomic_fetch_xor)                                  \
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

void __tsan_vptr_read(void** address) { hooked(address, HostAccess::read); }
void __tsan_vptr_update(void** address, void*) { hooked(address, HostAccess::write); }

void* __tsan_memmove(void* to, const void* from, std::size_t size) {
    check_range(from, size, HostAccess::read);
    check_range(to, size, HostAccess::write);
    return std::memmove(to, from, size);
}
void* __tsan_memcpy(void* to, const void* from, std::size_t size) { return __tsan_memmove(to, from, size); }
void* __tsan_memset(void* to, int value, std::size_t size) {
    check_range(to, size, HostAccess::write);
    return std::memset(to, value, size);
}

void __ubsan_handle_out_of_bounds_abort(const BoundsCheck* check, std::uintptr_t index) {
    report_bad_index(*check, index);
}

/// Each checked object calls this before any constructor of the program's.
void __tsan_init() { shadow::is_in_use = true; }

}  // extern "C"
// NOLINTEND
