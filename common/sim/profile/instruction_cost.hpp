// PTX is not what a GPU runs: ptxas drops some instructions, and makes many of others.

#pragma once

#include "sim/ptx/module.hpp"

namespace kernelab::sim::profile {

/// About how many single-precision multiply-adds could issue in the time that this takes.
unsigned issue_slots(const ptx::Instruction& instruction);

}  // namespace kernelab::sim::profile
