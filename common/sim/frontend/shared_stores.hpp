// Threads that each keep a value of their own in one __shared__ variable race for it. The optimizer hands
// each its own value back, finds that nothing loads the variable, and would drop the stores with the race.

#pragma once

#include <string>

namespace kernelab::sim::frontend {

/// Marks every shared variable as used from outside, so that its last stores stay.
std::string keep_shared_stores(std::string ir);

}  // namespace kernelab::sim::frontend
