// The pattern of a request: which lanes take part, and where each points, apart from the line that it starts
// in. An instruction makes the same few patterns again and again, so all that follows from a pattern is
// worked out once. That is the fast path for a broadcast and a contiguous request, and for a tile's rows too.

#pragma once

#include <cstdint>
#include <deque>
#include <unordered_map>
#include <vector>

#include "sim/machine/lanes.hpp"
#include "sim/machine/memory.hpp"

namespace kernelab::sim::machine {

/// A bit for each byte of a line.
__extension__ using LineBytes = unsigned __int128;

inline constexpr unsigned quarter_warp = warp_size / 4;

/// What a request touches of one line.
struct Piece {
    LineBytes bytes = 0;
    std::uint32_t words = 0;  ///< a bit for each four bytes
    std::uint32_t line = 0;   ///< counted from the request's first
};

struct Shape {
    Lanes lanes = 0;
    unsigned size = 0;  ///< bytes for each lane, a power of two that divides each offset
    /// From the start of the first line. An idle lane has that of the first lane.
    Row offsets{};

    /// Counts from 1 among the shapes that last as long as the device. Any other, numbered 0, lasts only for
    /// its request.
    std::uint32_t number = 0;
    Row predicate{};
    std::uint32_t lowest = 0;
    std::uint32_t highest = 0;
    bool is_contiguous = false;  ///< all 32 lanes, each after the one before
    /// In each quarter of the warp, four-byte lanes have one address, or follow each other: as in a tile's
    /// rows.
    bool is_broadcast_by_quarters = false;
    bool is_contiguous_by_quarters = false;
    bool has_repeats = false;   ///< two lanes have one address
    std::vector<Piece> pieces;  ///< in order
};

class ShapeTable {
public:
    /// A new shape is kept only while `allowance` lasts, so that random addresses cannot fill the table.
    const Shape& find(Lanes lanes, unsigned size, const Row& offsets, unsigned& allowance);

private:
    std::deque<Shape> shapes_;
    std::unordered_multimap<std::uint64_t, const Shape*> by_hash_;
    Shape passing_;
};

}  // namespace kernelab::sim::machine
