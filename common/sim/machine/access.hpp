// Loads, stores and atomics. Each becomes a request that the observers see once for all of its lanes.

#pragma once

#include <cstddef>

#include "sim/machine/memory.hpp"
#include "sim/machine/op.hpp"

namespace kernelab::sim::machine {

/// A result for each element.
void load(Warp& warp, const Op& op);
/// A source for each element, after the address.
void store(Warp& warp, const Op& op);
/// After the address come the operand, or for a comparison the expected value and the new one.
void atomic(Warp& warp, const Op& op);

/// The region in which a lane may read these bytes, or null.
Region* readable_region(Warp& warp, unsigned lane, Address address, std::size_t size);

}  // namespace kernelab::sim::machine
