// A warp's 32 lanes, and a register's value in each.

#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

namespace kernelab::sim::machine {

inline constexpr unsigned warp_size = 32;

/// A bit for each lane.
using Lanes = std::uint32_t;
inline constexpr Lanes all_lanes = ~Lanes{0};

constexpr Lanes lane_bit(unsigned lane) { return Lanes{1} << lane; }
constexpr bool has_lane(Lanes lanes, unsigned lane) { return (lanes >> lane & 1) != 0; }
constexpr unsigned first_lane(Lanes lanes) { return std::countr_zero(lanes); }

template <class Visit>
void for_each_lane(Lanes lanes, const Visit& visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(first_lane(lanes));
}

template <class Test>
Lanes lanes_where(Lanes lanes, const Test& test) {
    Lanes found = 0;
    for_each_lane(lanes, [&](unsigned lane) { found |= test(lane) ? lane_bit(lane) : 0; });
    return found;
}

/// 32 bits of each lane. A 64-bit value is two rows, the low half first, so that a lane keeps to its own
/// column whatever the other lanes are running. A predicate is all zeros or all ones.
using Row = std::array<std::uint32_t, warp_size>;

/// Loops that look a lane's bit up here can be vectorized, unlike those that shift.
inline constexpr Row lane_bits = [] {
    Row bits{};
    for (unsigned lane = 0; lane < warp_size; ++lane) bits[lane] = lane_bit(lane);
    return bits;
}();

inline Lanes true_lanes(const Row& predicate) {
    Lanes lanes = 0;
    for (unsigned lane = 0; lane < warp_size; ++lane) lanes |= predicate[lane] & lane_bits[lane];
    return lanes;
}

inline Row predicate_of(Lanes lanes) {
    Row row;
    for (unsigned lane = 0; lane < warp_size; ++lane) row[lane] = (lanes & lane_bits[lane]) != 0 ? ~0U : 0;
    return row;
}

/// Any value, in the low bits.
using Bits = std::uint64_t;

template <class T>
constexpr T from_bits(Bits bits) {
    if constexpr (std::is_same_v<T, double>) {
        return std::bit_cast<double>(bits);
    } else if constexpr (std::is_same_v<T, float>) {
        return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    } else {
        return static_cast<T>(bits);
    }
}

template <class T>
constexpr Bits to_bits(T value) {
    if constexpr (std::is_same_v<T, double>) {
        return std::bit_cast<Bits>(value);
    } else if constexpr (std::is_same_v<T, float>) {
        return std::bit_cast<std::uint32_t>(value);
    } else if constexpr (std::is_same_v<T, bool>) {
        return value ? ~0U : 0;
    } else {
        return static_cast<Bits>(value);
    }
}

inline Bits lane_of(const Row* rows, bool is_wide, unsigned lane) {
    return is_wide ? Bits{rows[1][lane]} << 32 | rows[0][lane] : rows[0][lane];
}

inline void set_lane(Row* rows, bool is_wide, unsigned lane, Bits bits) {
    rows[0][lane] = static_cast<std::uint32_t>(bits);
    if (is_wide) rows[1][lane] = static_cast<std::uint32_t>(bits >> 32);
}

}  // namespace kernelab::sim::machine
