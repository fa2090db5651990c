// What one warp's load or store costs: sectors in global memory, passes over the banks in shared memory.

#pragma once

#include "sim/machine/shape.hpp"

namespace kernelab::sim::profile {

inline constexpr unsigned sector_size = 32;

/// A bit for each of the line's four.
constexpr unsigned sectors_of(const machine::Piece& piece) {
    const auto bit = [&](unsigned sector) {
        return (piece.words >> 8 * sector & 0xff) != 0 ? 1U << sector : 0;
    };
    return bit(0) | bit(1) | bit(2) | bit(3);
}
unsigned sectors(const machine::Shape& shape);
/// What it moves to write these words of a line. A sector that is not filled must be read first.
unsigned stored_bytes(std::uint32_t words);
unsigned distinct_addresses(const machine::Shape& shape);
/// The passes beyond those that the width needs, if each lane moves `width` bytes from its offset.
unsigned bank_conflicts(const machine::Shape& shape, unsigned width, bool is_load);

}  // namespace kernelab::sim::profile
