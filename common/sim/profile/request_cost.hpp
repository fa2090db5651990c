// What one warp's load or store costs: sectors in global memory, passes over the banks in shared memory.

#pragma once

#include "sim/machine/shape.hpp"

namespace kernelab::sim::profile {

inline constexpr unsigned sector_size = 32;

unsigned sectors(const machine::Shape& shape);
unsigned distinct_addresses(const machine::Shape& shape);
/// The passes beyond those that the width needs, if each lane moves `width` bytes from its offset.
unsigned bank_conflicts(const machine::Shape& shape, unsigned width, bool is_load);

}  // namespace kernelab::sim::profile
