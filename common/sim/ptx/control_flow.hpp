// A function's basic blocks, and where lanes that part at a branch meet again.

#pragma once

#include <cstdint>
#include <vector>

#include "sim/ptx/module.hpp"

namespace kernelab::sim::ptx {

inline constexpr std::uint32_t no_block = UINT32_MAX;

struct BasicBlock {
    std::uint32_t begin = 0;  ///< its instructions
    std::uint32_t end = 0;
    std::vector<std::uint32_t> successors;
    /// Its immediate post-dominator, or no_block if its paths meet only outside the function.
    /// Paths on which a thread does nothing but end are not counted: nobody need wait for those.
    std::uint32_t reconvergence = no_block;
};

struct ControlFlow {
    std::vector<BasicBlock> blocks;  ///< in the order of the text, which is not the order that they run in
    std::vector<std::uint32_t> block_of;  ///< for each instruction
};

/// Of a function that is defined. Throws Error for a branch to something that is no label.
ControlFlow control_flow(const Function& function);

}  // namespace kernelab::sim::ptx
