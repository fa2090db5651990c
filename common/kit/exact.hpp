// Inputs for long sums, in which rounding could hide a lost term.

#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include "kit/random.hpp"

namespace kernelab::kit {

/// Odd multiples of 1 / denominator, between -1 and 1, so none is 0. The denominator is a power of two, 2 or
/// more. Floats add their products exactly, in any order, while a sum stays below 2^24 / denominator^2.
inline std::vector<float> odd_fractions(Random& random, std::size_t count, int denominator) {
    const float half = static_cast<float>(denominator) / 2;
    std::vector<float> values = random.floats(count);
    for (float& value : values) value = (std::floor(half * value) + 0.5f) / half;
    return values;
}

}  // namespace kernelab::kit
