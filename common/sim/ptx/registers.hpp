// PTX has as many registers as it likes, and only ptxas knows how many a GPU would use.

#pragma once

#include "sim/ptx/control_flow.hpp"

namespace kernelab::sim::ptx {

/// The most 32-bit registers that a basic block gets from those before it and that must really be kept:
/// values that are written more than once, as a loop's are. It is an estimate from below, and 0 for a huge
/// function.
unsigned least_registers(const Function& function, const ControlFlow& flow);

}  // namespace kernelab::sim::ptx
