// From the machine's objects to the words for them.

#pragma once

#include <cstdint>
#include <string>

#include "sim/machine/launch.hpp"
#include "sim/report/address_faults.hpp"
#include "sim/report/journal.hpp"

namespace kernelab::sim::checks {

// The checks speak the machine's language throughout.
using namespace machine;
using machine::Launch;

/// A thread of a launch: its block's rank, then ten bits for its own. So a warp's numbers start at a multiple
/// of 32.
using ThreadNumber = std::uint64_t;

inline ThreadNumber thread_number(const Warp& warp, unsigned lane = 0) {
    return warp.block.rank * limits::threads_per_block + warp.index * warp_size + lane;
}
constexpr ThreadNumber warp_start(ThreadNumber thread) { return thread / warp_size * warp_size; }
constexpr ThreadNumber block_start(ThreadNumber thread) {
    return thread / limits::threads_per_block * limits::threads_per_block;
}

wording::Grid grid_of(const Launch& launch);
ThreadId thread_id(const Launch& launch, ThreadNumber thread);
/// "block 3, thread 232"
std::string who(const Warp& warp, unsigned lane);
/// The op's line, or the launch's if all of its code is a library's.
Place place_in(const Launch& launch, const Op& op);
/// The fault, at that place and with the launch named in it.
Fault at(const Launch& launch, const Op& op, Fault fault);
Note at(const Launch& launch, const Op& op, Note note);

wording::Access::Kind kind_of(Action action);
wording::Element element_at(const Region& region, Address address);

}  // namespace kernelab::sim::checks
