// Where a GPU's floating point differs from the host's.

#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace kernelab::sim::machine {

/// Arithmetic on floats gives this one NaN, whatever its operands.
inline constexpr float float_nan = std::bit_cast<float>(std::uint32_t{0x7fffffff});

inline float canonical(float value) { return std::isnan(value) ? float_nan : value; }
/// Doubles keep an operand's NaN, as on the host.
inline double canonical(double value) { return value; }

/// For .ftz: a subnormal number becomes a zero of its sign.
template <class T>
T flushed(T value) {
    return std::abs(value) < std::numeric_limits<T>::min() ? std::copysign(T{0}, value) : value;
}

}  // namespace kernelab::sim::machine
