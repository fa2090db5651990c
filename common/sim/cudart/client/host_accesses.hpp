// Checks an access of the host's against the shadow. The device words what is wrong, and decides on memory
// that it has asked to watch.

#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "sim/cudart/client/shadow_memory.hpp"
#include "sim/cudart/host_buffer.hpp"

namespace kernelab::sim::cudart {

/// The buffer that these bytes run out of, or that has been freed.
std::optional<HostBuffer> find_overrun(std::uintptr_t address, std::size_t size);
/// The call that reports such an access, and ends the program.
Message overrun_report(std::uintptr_t address, std::size_t size, HostAccess access, const HostBuffer& buffer);

/// Does not return if the program cannot go on.
void check_range(const void* pointer, std::size_t size, HostAccess access);

/// The same for an access that is aligned to its size, and so nearly always needs one look.
template <std::size_t size>
[[gnu::always_inline]] inline void check_aligned(const void* pointer, HostAccess access) {
    const auto address = reinterpret_cast<std::uintptr_t>(pointer);
    const shadow::Mark mark = shadow::at(address);
    if (size <= granule && std::bit_cast<std::uint8_t>(mark) == 0) [[likely]]
        return;
    const bool is_inside = address % granule + size <= (mark.usable != 0 ? mark.usable : granule);
    if (!is_inside || mark.gap != shadow::Mark::none || (mark.watched & watch_for(access)) != 0)
        check_range(pointer, size, access);
}

void watch(std::uintptr_t address, std::size_t size, Watch watched);
/// The device has had these pages mapped. It is asked about the bytes, and about the rest of the last page.
void watch_mapping(std::uintptr_t address, std::size_t size);
void forget_mapping(std::uintptr_t address, std::size_t size);

}  // namespace kernelab::sim::cudart
