// PTX has as many registers as it likes, and only ptxas knows how many a GPU would use.

#pragma once

#include "sim/ptx/control_flow.hpp"

namespace kernelab::sim::ptx {

/// In registers of 32 bits. Both are 0 for a huge function.
struct RegisterNeeds {
    /// The most values that are live at once, but for those that a GPU reads from constants as it needs them.
    unsigned most_live = 0;
    /// The most that a basic block gets from those before it and that no other order of instructions would
    /// spare: values that are written more than once, as a loop's are. It is a bound from below.
    unsigned carried = 0;
};

RegisterNeeds register_needs(const Function& function, const ControlFlow& flow);

}  // namespace kernelab::sim::ptx
