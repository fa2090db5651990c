// ptxas joins a thread's neighbouring accesses to shared memory into one vector, which PTX does not show.

#pragma once

#include <cstdint>
#include <vector>

#include "sim/machine/kernel.hpp"

namespace kernelab::sim::profile {

/// Bit 3 + k says that the same run of code makes the same access k elements further on, for k from -3 to 3.
using Neighbours = std::uint8_t;
inline constexpr int own_neighbour_bit = 3;

/// For each op. It is 0 for one that has no neighbour.
std::vector<Neighbours> find_neighbours(const machine::Kernel& kernel);

}  // namespace kernelab::sim::profile
