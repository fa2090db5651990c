#include "sim/cudart/client/host_accesses.hpp"

#include <unistd.h>

#include <algorithm>

#include "sim/cudart/client/connection.hpp"
#include "sim/cudart/client/host_heap.hpp"
#include "sim/cudart/client/host_steps.hpp"
#include "sim/cudart/client/host_variables.hpp"

namespace kernelab::sim::cudart {
namespace {

using shadow::Mark;

/// The first of a range's bytes that is outside any buffer, and the first that is watched.
struct Obstacles {
    std::optional<std::uintptr_t> outside;
    std::optional<std::uintptr_t> watched;
};

Obstacles find_obstacles(std::uintptr_t address, std::size_t size, Watch wanted) {
    const std::uintptr_t end = address + std::min(size, UINTPTR_MAX - granule - address);
    Obstacles found;
    while (!found.outside && (address = shadow::next_marked(address, end)) < end) {
        const Mark mark = shadow::at(address);
        const std::uintptr_t start = address / granule * granule;
        if (!found.watched && (mark.watched & wanted) != 0) found.watched = address;
        if (mark.gap != Mark::none) found.outside = address;
        if (mark.usable != 0 && end > start + mark.usable) found.outside = start + granule;
        address = start + granule;
    }
    return found;
}

/// Nothing beside pinned or managed memory, which has no gaps.
std::optional<HostBuffer> buffer_beside(std::uintptr_t address) {
    switch (shadow::at(address).gap) {
        case Mark::before_block:
        case Mark::after_block:
        case Mark::freed: return heap_block_at(address);
        case Mark::frame_start:
        case Mark::between_locals:
        case Mark::frame_end: return local_beside(address);
        case Mark::after_global: return global_beside(address);
        case Mark::none: break;
    }
    return std::nullopt;
}

std::uintptr_t end_of_page(std::uintptr_t end) {
    const auto page = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
    return (end + page - 1) / page * page;
}

}  // namespace

std::optional<HostBuffer> find_overrun(std::uintptr_t address, std::size_t size) {
    const std::optional<std::uintptr_t> outside = find_obstacles(address, size, watch_none).outside;
    return outside ? buffer_beside(*outside) : std::nullopt;
}

Message overrun_report(std::uintptr_t address, std::size_t size, HostAccess access,
                       const HostBuffer& buffer) {
    return {.words = {address, size, to_word(access)},
            .name = "host overrun",
            .place = running_place(),
            .bytes = pack(buffer)};
}

void check_range(const void* pointer, std::size_t size, HostAccess access) {
    if (thread_counts.is_in_runtime) return;
    const InRuntime in_runtime;
    const auto address = reinterpret_cast<std::uintptr_t>(pointer);
    const auto [outside, watched] = find_obstacles(address, size, watch_for(access));
    if (const std::optional<HostBuffer> buffer = outside ? buffer_beside(*outside) : std::nullopt) {
        converse(overrun_report(address, size, access, *buffer));
    } else if (outside || watched) {
        const std::uintptr_t first = outside ? address : *watched;
        converse({.words = {first, size - (first - address), to_word(access)},
                  .name = "host access",
                  .place = running_place()});
    }
}

void watch(std::uintptr_t address, std::size_t size, Watch watched) {
    if (shadow::is_in_use) shadow::watch(address, address + size, watched);
}

void watch_mapping(std::uintptr_t address, std::size_t size) {
    if (!shadow::is_in_use) return;
    shadow::mark_end(address + size, end_of_page(address + size), {.watched = watch_all});
    shadow::watch(address, address + size, watch_all);
}

void forget_mapping(std::uintptr_t address, std::size_t size) {
    if (shadow::is_in_use) shadow::fill(address, end_of_page(address + size), {});
}

}  // namespace kernelab::sim::cudart
