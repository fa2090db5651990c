// What a kernel takes of a multiprocessor. Only ptxas knows its registers, so all of this is an estimate.

#pragma once

#include <cstddef>

#include "sim/machine/kernel.hpp"
#include "sim/report.hpp"

namespace kernelab::sim::profile {

/// For each thread, within what its __launch_bounds__ allow.
unsigned estimated_registers(const machine::Kernel& kernel);
/// The largest block whose threads can each have that many.
unsigned most_threads_with(unsigned registers);

/// For a block that the device would start.
Resources estimate_resources(const machine::Kernel& kernel, unsigned threads, std::size_t dynamic_shared);

}  // namespace kernelab::sim::profile
