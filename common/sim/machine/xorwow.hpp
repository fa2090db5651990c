// cuRAND's XORWOW jumps ahead through tables of matrices, which device code leaves to the machine.

#pragma once

#include <array>
#include <cstdint>

namespace kernelab::sim::machine {

using Xorshift = std::array<std::uint32_t, 5>;

/// A subsequence is 2^67 numbers long.
inline constexpr unsigned longest_xorshift_jump = 67;

/// The state after count x 2^shift steps. `shift` is at most longest_xorshift_jump.
Xorshift advance_xorshift(Xorshift state, std::uint64_t count, unsigned shift);

}  // namespace kernelab::sim::machine
