#include "sim/machine/shape.hpp"

#include <algorithm>

namespace kernelab::sim::machine {
namespace {

constexpr std::size_t most_shapes = 1 << 16;

std::uint64_t hash_of(Lanes lanes, unsigned size, const Row& offsets) {
    std::uint64_t hash = std::uint64_t{size} << 32 | lanes;
    for (unsigned lane = 0; lane < warp_size; lane += 2)
        hash = std::rotl(hash, 7) + (std::uint64_t{offsets[lane]} << 32 | offsets[lane + 1]);
    return hash;
}

bool steps_by_quarters(const Shape& shape, unsigned step) {
    for (unsigned lane = 0; lane < warp_size; ++lane) {
        if (lane % quarter_warp != 0 && shape.offsets[lane] != shape.offsets[lane - 1] + step) return false;
    }
    return shape.size == sizeof(std::uint32_t) && shape.lanes == all_lanes;
}

void derive_properties(Shape& shape) {
    Row sorted{};
    std::size_t count = 0;
    for_each_lane(shape.lanes, [&](unsigned lane) { sorted[count++] = shape.offsets[lane]; });
    const bool is_in_order = std::is_sorted(sorted.begin(), sorted.begin() + count);
    if (!is_in_order) std::sort(sorted.begin(), sorted.begin() + count);

    shape.predicate = predicate_of(shape.lanes);
    shape.lowest = sorted[0];
    shape.highest = sorted[count - 1];
    shape.has_repeats = false;
    shape.pieces.clear();
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t line = sorted[i] / line_size;
        const unsigned byte = sorted[i] % line_size;
        shape.has_repeats |= i > 0 && sorted[i] == sorted[i - 1];
        if (shape.pieces.empty() || shape.pieces.back().line != line) shape.pieces.push_back({.line = line});
        shape.pieces.back().bytes |= LineBytes{(1U << shape.size) - 1} << byte;
        shape.pieces.back().words |= ((1U << (shape.size + 3) / 4) - 1) << byte / 4;
    }
    shape.is_broadcast_by_quarters = steps_by_quarters(shape, 0);
    shape.is_contiguous_by_quarters = steps_by_quarters(shape, shape.size);
    shape.is_contiguous = count == warp_size && is_in_order && !shape.has_repeats &&
                          shape.highest - shape.lowest == (warp_size - 1) * shape.size;
}

}  // namespace

const Shape& ShapeTable::find(Lanes lanes, unsigned size, const Row& offsets, unsigned& allowance) {
    const std::uint64_t hash = hash_of(lanes, size, offsets);
    for (auto [entry, end] = by_hash_.equal_range(hash); entry != end; ++entry) {
        const Shape& known = *entry->second;
        if (known.lanes == lanes && known.size == size && known.offsets == offsets) return known;
    }

    const bool is_kept = allowance > 0 && shapes_.size() < most_shapes;
    Shape& shape = is_kept ? shapes_.emplace_back() : passing_;
    shape.lanes = lanes;
    shape.size = size;
    shape.offsets = offsets;
    derive_properties(shape);
    if (is_kept) {
        --allowance;
        shape.number = shapes_.size();
        by_hash_.emplace(hash, &shape);
    }
    return shape;
}

}  // namespace kernelab::sim::machine
