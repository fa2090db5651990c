// The program's malloc() and new. Once checked code is loaded, each block has a gap on both sides, and a
// freed one is held back for a while, so that an overrun or a late use meets a mark in the shadow.

#pragma once

#include <cstdint>

#include "sim/cudart/host_buffer.hpp"

namespace kernelab::sim::cudart {

/// The block that an address lies in, or in a gap of.
HostBuffer heap_block_at(std::uintptr_t address);

}  // namespace kernelab::sim::cudart
