// The gaps that -fsanitize=kernel-address leaves around the locals and globals of checked code.

#pragma once

#include <cstdint>

#include "sim/cudart/host_buffer.hpp"

namespace kernelab::sim::cudart {

// The variable that an address in such a gap has most likely run off.
HostBuffer local_beside(std::uintptr_t address);
HostBuffer global_beside(std::uintptr_t address);

}  // namespace kernelab::sim::cudart
