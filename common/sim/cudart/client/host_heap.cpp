#include "sim/cudart/client/host_heap.hpp"

#include <dlfcn.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>
#include <mutex>
#include <new>

#include "sim/cudart/client/connection.hpp"
#include "sim/cudart/client/host_steps.hpp"
#include "sim/cudart/client/shadow_memory.hpp"

// The C library's allocator, under the names that stay its own.
extern "C" {
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* pointer, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);
void __libc_free(void* pointer);
}

namespace kernelab::sim::cudart {
namespace {

using shadow::Mark;

constexpr std::size_t usual_alignment = alignof(std::max_align_t);
constexpr std::size_t widest_gap = 4096;
/// From this size on, a freed block gives its pages back at once.
constexpr std::size_t large_block = 1 << 20;

/// It follows each block. Code that has no hooks, such as strcpy(), changes it if it runs past the end.
constexpr std::uint64_t canary = 0xa7c9'd3e5'b1f7'c3ad;

/// It ends the gap before a block.
struct BlockHeader {
    std::size_t size;
    std::uint32_t gap_before;
    std::uint32_t gap_after;
    const void* allocated_by;
    const void* freed_by;

    std::uintptr_t begin() const { return reinterpret_cast<std::uintptr_t>(this + 1); }
    std::uintptr_t end() const { return begin() + size; }
    std::uintptr_t outer_begin() const { return begin() - gap_before; }
    std::uintptr_t outer_end() const { return (end() + gap_after) / granule * granule; }

    void mark_end() const {
        std::memcpy(reinterpret_cast<void*>(end()), &canary, sizeof canary);
        shadow::mark_end(end(), outer_end(), {.gap = Mark::after_block});
    }
    bool was_overrun() const {
        return std::memcmp(reinterpret_cast<void*>(end()), &canary, sizeof canary) != 0;
    }
};

/// Null for a pointer that is no block of ours.
BlockHeader* header_of(const void* pointer) {
    const auto address = reinterpret_cast<std::uintptr_t>(pointer);
    const bool is_block =
        shadow::at(address - 1).gap == Mark::before_block && shadow::at(address).gap != Mark::before_block;
    return is_block ? reinterpret_cast<BlockHeader*>(address) - 1 : nullptr;
}

/// Freed blocks, the oldest first.
class Quarantine {
public:
    void add(BlockHeader& block) {
        // It never waits: after fork() the lock may belong to a thread that is not there.
        const std::unique_lock lock(mutex_, std::try_to_lock);
        if (!lock || cost_of(block) > most_bytes) return release(block);
        shadow::fill(block.begin(), block.end(), {.gap = Mark::freed});
        if (block.size >= large_block) drop_pages(block);

        bytes_ += cost_of(block);
        while (added_ - released_ == most_blocks || bytes_ > most_bytes) {
            const BlockHeader& oldest = *blocks_[released_++ % most_blocks];
            bytes_ -= cost_of(oldest);
            release(oldest);
        }
        blocks_[added_++ % most_blocks] = &block;
    }

private:
    static constexpr std::size_t most_blocks = 16'384;
    static constexpr std::size_t most_bytes = 16 << 20;

    static std::size_t cost_of(const BlockHeader& block) {
        return block.size >= large_block ? block.size / granule : block.size;
    }

    static void drop_pages(const BlockHeader& block) {
        const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
        const std::uintptr_t first = (block.begin() + page - 1) / page * page;
        madvise(reinterpret_cast<void*>(first), block.end() / page * page - first, MADV_DONTNEED);
    }

    static void release(const BlockHeader& block) {
        shadow::fill(block.outer_begin(), block.outer_end(), {});
        __libc_free(reinterpret_cast<void*>(block.outer_begin()));
    }

    std::mutex mutex_;
    BlockHeader* blocks_[most_blocks] = {};
    std::size_t added_ = 0;
    std::size_t released_ = 0;
    std::size_t bytes_ = 0;
};
constinit Quarantine quarantine;

void* allocate_plainly(std::size_t size, std::size_t alignment, bool is_zeroed) {
    if (is_zeroed) return __libc_calloc(1, size);
    return alignment <= usual_alignment ? __libc_malloc(size) : __libc_memalign(alignment, size);
}

void* allocate_block(std::size_t size, std::size_t alignment, const void* caller, bool is_zeroed = false) {
    const bool is_absurd = size >> shadow::address_bits != 0 || alignment > large_block;
    if (!shadow::is_in_use || thread_counts.is_in_runtime || is_absurd)
        return allocate_plainly(size, alignment, is_zeroed);

    const auto gap = static_cast<std::uint32_t>(
        std::bit_ceil(std::max(std::clamp(size / 4, sizeof(BlockHeader), widest_gap), alignment)));
    auto* const outer = static_cast<std::byte*>(allocate_plainly(gap + size + gap, alignment, is_zeroed));
    if (outer == nullptr) return nullptr;
    const BlockHeader& block =
        *new (outer + gap - sizeof(BlockHeader)) BlockHeader{size, gap, gap, caller, nullptr};
    shadow::fill(block.outer_begin(), block.begin(), {.gap = Mark::before_block});
    block.mark_end();
    return outer + gap;
}

void free_block(void* pointer, const void* caller) {
    BlockHeader* const block = header_of(pointer);
    if (block == nullptr) return __libc_free(pointer);
    if (block->freed_by != nullptr || block->was_overrun()) {
        const InRuntime in_runtime;
        converse(
            {.name = "host free", .place = running_place(), .bytes = pack(heap_block_at(block->begin()))});
        return;
    }
    block->freed_by = caller;
    quarantine.add(*block);
}

/// Into half of its gap, or a block that grows by an element at a time would be copied for each.
bool grows_in_place(BlockHeader& block, std::size_t size) {
    const std::size_t growth = size - block.size;
    if (block.freed_by != nullptr || block.was_overrun() || size < block.size ||
        growth > block.gap_after - block.gap_before / 2)
        return false;
    shadow::fill(block.end(), block.end() + growth, {});
    block.size = size;
    block.gap_after -= growth;
    block.mark_end();
    return true;
}

void* allocate_or_throw(std::size_t size, const void* caller) {
    for (;;) {
        if (void* const pointer = allocate_block(size, usual_alignment, caller)) return pointer;
        const std::new_handler make_room = std::get_new_handler();
        if (make_room == nullptr) throw std::bad_alloc();
        make_room();
    }
}

}  // namespace

HostBuffer heap_block_at(std::uintptr_t address) {
    std::uintptr_t begin = address / granule * granule;
    while (shadow::at(begin).gap == Mark::before_block) begin += granule;
    while (shadow::at(begin - granule).gap != Mark::before_block) begin -= granule;
    const BlockHeader& block = *header_of(reinterpret_cast<void*>(begin));
    return {.begin = begin,
            .size = block.size,
            .allocated_at = place_of_call(block.allocated_by),
            .is_freed = block.freed_by != nullptr,
            .freed_at = place_of_call(block.freed_by)};
}

}  // namespace kernelab::sim::cudart

using kernelab::sim::cudart::allocate_block;
using kernelab::sim::cudart::allocate_or_throw;
using kernelab::sim::cudart::free_block;
using kernelab::sim::cudart::grows_in_place;
using kernelab::sim::cudart::header_of;
using kernelab::sim::cudart::usual_alignment;

// These stand in for the C library's in the whole process, since any library may free what another allocated.
// They are weak, so a program can have its own.
#define KERNELAB_CALLER __builtin_return_address(0)

extern "C" {

[[gnu::weak]] void* malloc(std::size_t size) noexcept {
    return allocate_block(size, usual_alignment, KERNELAB_CALLER);
}

[[gnu::weak]] void* calloc(std::size_t count, std::size_t size) noexcept {
    std::size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes)) bytes = SIZE_MAX;
    return allocate_block(bytes, usual_alignment, KERNELAB_CALLER, true);
}

[[gnu::weak]] void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
    return allocate_block(size, alignment, KERNELAB_CALLER);
}

[[gnu::weak]] int posix_memalign(void** result, std::size_t alignment, std::size_t size) noexcept {
    if (!std::has_single_bit(alignment) || alignment < sizeof(void*)) return EINVAL;
    void* const pointer = allocate_block(size, alignment, KERNELAB_CALLER);
    if (pointer == nullptr) return ENOMEM;
    *result = pointer;
    return 0;
}

[[gnu::weak]] void* realloc(void* pointer, std::size_t size) noexcept {
    if (pointer == nullptr) return allocate_block(size, usual_alignment, KERNELAB_CALLER);
    auto* const block = header_of(pointer);
    if (block == nullptr) return __libc_realloc(pointer, size);
    if (grows_in_place(*block, size)) return pointer;
    void* const moved = size != 0 ? allocate_block(size, usual_alignment, KERNELAB_CALLER) : nullptr;
    if (moved != nullptr) std::memcpy(moved, pointer, std::min(size, block->size));
    if (moved != nullptr || size == 0) free_block(pointer, KERNELAB_CALLER);
    return moved;
}

[[gnu::weak]] void free(void* pointer) noexcept { free_block(pointer, KERNELAB_CALLER); }

[[gnu::weak]] std::size_t malloc_usable_size(void* pointer) noexcept {
    static const auto of_c_library = reinterpret_cast<std::size_t (*)(void*)>(dlsym(RTLD_NEXT, __func__));
    const auto* const block = header_of(pointer);
    return block != nullptr ? block->size : of_c_library(pointer);
}

}  // extern "C"

// The C++ library's would be the caller of malloc(), and hide the user's line. Its delete jumps to free().
[[gnu::weak]] void* operator new(std::size_t size) { return allocate_or_throw(size, KERNELAB_CALLER); }
