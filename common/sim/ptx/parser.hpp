// Reads PTX. A program brings its own, so the text is never trusted.

#pragma once

#include <cstddef>
#include <string_view>

#include "sim/ptx/module.hpp"

namespace kernelab::sim::ptx {

inline constexpr std::size_t largest_text = std::size_t{64} << 20;
inline constexpr std::size_t largest_variable = std::size_t{4} << 30;
inline constexpr std::size_t most_instructions = 1 << 20;  ///< in a module, like the registers
inline constexpr std::size_t most_registers = 1 << 22;
inline constexpr std::size_t most_operands = 256;  ///< in an instruction, with those in its lists
inline constexpr std::size_t deepest_braces = 32;

/// Throws Error. Any opcode is accepted: it is the machine that knows them.
Module parse(std::string_view text);

}  // namespace kernelab::sim::ptx
