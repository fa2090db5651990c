// A byte that says what checked host code may do with each granule, or eight bytes, of the program's memory.
//
// AddressSanitizer keeps the same in one flat mapping, which no limit on address space allows. Here it is in
// leaves that are made when first marked.

#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "sim/cudart/channel.hpp"

namespace kernelab::sim::cudart::shadow {

/// 0 allows anything.
struct Mark {
    /// The gaps around buffers, and freed ones, may not be touched at all.
    enum Gap : std::uint8_t {
        none,
        before_block,
        after_block,
        freed,
        frame_start,
        between_locals,
        frame_end,
        after_global
    };

    std::uint8_t usable : 3;   ///< of a buffer's last granule, how many bytes. 0 is all.
    std::uint8_t watched : 2;  ///< a Watch
    Gap gap : 3;
};
static_assert(sizeof(Mark) == 1);

inline constexpr unsigned address_bits = 48;
inline constexpr std::size_t leaf_span = 64 << 20;
inline constexpr std::size_t leaf_count = (std::size_t{1} << address_bits) / leaf_span;
inline Mark* leaves[leaf_count];

[[gnu::always_inline]] inline std::atomic_ref<Mark*> leaf_entry(std::uintptr_t address) {
    return std::atomic_ref(leaves[address / leaf_span % leaf_count]);
}

/// Set once checked code is loaded. No other program needs marks.
inline constinit bool is_in_use = false;

[[gnu::always_inline]] inline Mark at(std::uintptr_t address) {
    const Mark* leaf = leaf_entry(address).load(std::memory_order_relaxed);
    return leaf != nullptr ? leaf[address % leaf_span / granule] : Mark{};
}

/// The first address in a range whose granule has a mark, or else `end`.
std::uintptr_t next_marked(std::uintptr_t begin, std::uintptr_t end);

// These take every granule that the range touches.
void fill(std::uintptr_t begin, std::uintptr_t end, Mark mark);
void watch(std::uintptr_t begin, std::uintptr_t end, Watch watched);

/// A buffer ends at `end`, which may be within a granule, and what follows it up to `limit` gets the mark.
void mark_end(std::uintptr_t end, std::uintptr_t limit, Mark beyond);

}  // namespace kernelab::sim::cudart::shadow
