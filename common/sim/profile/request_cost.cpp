#include "sim/profile/request_cost.hpp"

#include <algorithm>
#include <array>

namespace kernelab::sim::profile {
namespace {

using machine::Lanes;
using machine::Shape;
using machine::warp_size;

constexpr unsigned bank_count = 32;
constexpr unsigned bank_width = 4;

/// Lanes that want the same word share a pass. Wide accesses are aligned, so two that meet in one bank meet
/// in all of theirs, and the first word decides.
unsigned passes(const Shape& shape, Lanes lanes) {
    std::array<std::array<std::uint32_t, warp_size>, bank_count> words;
    std::array<unsigned, bank_count> counts{};
    machine::for_each_lane(lanes, [&](unsigned lane) {
        const std::uint32_t word = shape.offsets[lane] / bank_width;
        std::uint32_t* const wanted = words[word % bank_count].data();
        unsigned& count = counts[word % bank_count];
        if (std::find(wanted, wanted + count, word) == wanted + count) wanted[count++] = word;
    });
    return std::ranges::max(counts);
}

/// Whether every lane wants what its partner, `flip` away, wants, if that is active.
bool lanes_pair_up(const Shape& shape, unsigned flip) {
    return machine::lanes_where(shape.lanes, [&](unsigned lane) {
               return machine::has_lane(shape.lanes, lane ^ flip) &&
                      shape.offsets[lane ^ flip] != shape.offsets[lane];
           }) == 0;
}

}  // namespace

unsigned sectors(const Shape& shape) {
    unsigned count = 0;
    for (const machine::Piece& piece : shape.pieces) count += std::popcount(sectors_of(piece));
    return count;
}

unsigned stored_bytes(std::uint32_t words) {
    unsigned bytes = 0;
    for (; words != 0; words >>= 8) {
        if ((words & 0xff) != 0) bytes += (words & 0xff) == 0xff ? sector_size : 2 * sector_size;
    }
    return bytes;
}

unsigned distinct_addresses(const Shape& shape) {
    if (!shape.has_repeats) return std::popcount(shape.lanes);
    unsigned bytes = 0;
    for (const machine::Piece& piece : shape.pieces)
        bytes += std::popcount(static_cast<std::uint64_t>(piece.bytes)) +
                 std::popcount(static_cast<std::uint64_t>(piece.bytes >> 64));
    return bytes / shape.size;
}

// A pass carries 128 bytes, so 8-byte accesses go a half-warp at a time and 16-byte ones a quarter.
// Twice as many lanes go together in a load whose lanes pair up.
unsigned bank_conflicts(const Shape& shape, unsigned width, bool is_load) {
    unsigned group = bank_count * bank_width / std::max(width, bank_width);
    if (group < warp_size && is_load && (lanes_pair_up(shape, 1) || lanes_pair_up(shape, 2))) group *= 2;
    unsigned conflicts = 0;
    for (unsigned first = 0; first < warp_size; first += group) {
        const Lanes lanes = shape.lanes & machine::all_lanes >> (warp_size - group) << first;
        if (lanes != 0) conflicts += passes(shape, lanes) - 1;
    }
    return conflicts;
}

}  // namespace kernelab::sim::profile
