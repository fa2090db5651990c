// Fresh pinned and managed memory is filled with rubbish. Libraries and system calls store there unseen, so
// the way to tell what the host has written is to look at what is still rubbish.

#pragma once

#include <cstddef>
#include <cstring>

#include "sim/machine/memory.hpp"

namespace kernelab::sim::checks {

/// It is repeated, and is long and uneven enough that no data is taken for it.
inline constexpr unsigned char rubbish[8] = {0xd7, 0xe3, 0xc5, 0xdb, 0xe1, 0xcb, 0xd9, 0xdb};

inline bool starts_as_rubbish(const machine::Region& region) {
    return region.host_can_touch() && !region.is_variable && !region.is_registered;
}

inline void fill_with_rubbish(const machine::Region& region) {
    std::byte* const bytes = region.bytes.get();
    const std::size_t rest = region.size % sizeof rubbish;
    for (std::size_t offset = 0; offset < region.size - rest; offset += sizeof rubbish)
        std::memcpy(bytes + offset, rubbish, sizeof rubbish);
    std::memcpy(bytes + region.size - rest, rubbish, rest);
}

/// Whether every one of these bytes is.
inline bool is_rubbish(const machine::Region& region, std::size_t offset, std::size_t size) {
    for (std::size_t i = offset; i < offset + size; ++i) {
        if (region.bytes.get()[i] != std::byte{rubbish[i % sizeof rubbish]}) return false;
    }
    return true;
}

}  // namespace kernelab::sim::checks
