// One SIMD register of reals, and the sine and the exponential of one. A vector maths library would round
// differently with each instruction set; these take the same steps with all. For scan.cpp alone.

#pragma once

#include "search/portable/objectives.cuh"

#if KERNELAB_LANES > 1
#include "search/cpu/lanes.hpp"
#endif

namespace kernelab::search {
namespace {  // each instruction set has its own copy

/// The first part of log 2 is so short that its product with a whole number is exact.
template <class Real>
struct Format;

template <>
struct Format<float> {
    using Bits = u32;
    static constexpr int fraction_bits = 23;
    static constexpr Bits exponent_bias = 127;
    static constexpr float rounder = 0x1.8p23f;  ///< adding it leaves a whole number in the lowest bits
    static constexpr float log_2[] = {0.693359375f, -2.12194440e-4f};
    static constexpr float largest_angle = 256;
    static constexpr float largest_exponent = 85;
    static constexpr int exp_degree = 7;
};

template <>
struct Format<double> {
    using Bits = u64;
    static constexpr int fraction_bits = 52;
    static constexpr Bits exponent_bias = 1023;
    static constexpr double rounder = 0x1.8p52;
    static constexpr double log_2[] = {0x1.62e42feep-1, 0x1.a39ef35793c76p-33};
    static constexpr double largest_angle = 1e6;
    static constexpr double largest_exponent = 700;
    static constexpr int exp_degree = 13;
};

#if KERNELAB_LANES > 1
template <class Element>
constexpr u32 pack_width = KERNELAB_LANES * sizeof(u32) / sizeof(Element);
template <class Element>
using Pack = Vector<Element, pack_width<Element>>;
#else
template <class Element>
constexpr u32 pack_width = 1;
template <class Element>
using Pack = Element;
#endif

template <class Real>
KERNELAB_PORTABLE Pack<Real> load(const Real* from) {
    Pack<Real> pack;
    __builtin_memcpy(&pack, from, sizeof pack);
    return pack;
}

template <class Real, class Number>
KERNELAB_PORTABLE void store(Real* to, Number number) {
    __builtin_memcpy(to, &number, sizeof number);
}

constexpr double factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

/// 1 / first! + x / (first + stride)! + x^2 / (first + 2 * stride)! + ..., up to last!, by Horner's rule.
template <class Real, int first, int last, int stride>
KERNELAB_PORTABLE Pack<Real> horner(Pack<Real> x) {
    constexpr auto coefficient = static_cast<Real>(1 / factorial(first));
    if constexpr (first + stride > last) {
        return coefficient - Pack<Real>{};
    } else {
        return coefficient + x * horner<Real, first + stride, last, stride>(x);
    }
}

/// The same sum from 0! or 1!, with its odd and its even terms apart, so that neither waits for the other.
/// With a stride of 1 it is Taylor's series of exp(x), and with 2 and x = -r^2 that of sin(r) / r.
template <class Real, int first, int last, int stride>
KERNELAB_PORTABLE Pack<Real> taylor(Pack<Real> x) {
    const Pack<Real> odd = horner<Real, first + stride, last, 2 * stride>(x * x);
    const Pack<Real> even = horner<Real, first + 2 * stride, last, 2 * stride>(x * x);
    return 1 + x * (odd + x * even);
}

/// sin(x + pi * phase), for a phase of 0 or a half, and an angle up to Format's largest. It may pass 1 by a
/// rounding error.
template <class Real>
KERNELAB_PORTABLE Pack<Real> sine(Pack<Real> x, Real phase) {
    using F = Format<Real>;
    using Bits = Pack<typename F::Bits>;
    const Pack<Real> half_turns = x * static_cast<Real>(1 / pi);
    const Pack<Real> nearest = (half_turns + phase) + F::rounder;
    const Pack<Real> k = (nearest - F::rounder) - phase;

    Pack<Real> value;
    if constexpr (sizeof(Real) == sizeof(float)) {
        // As with a GPU's fast sine, the error grows with the angle. rounding.cpp allows for that.
        value = sin_pi_near_zero<Real>(half_turns - k);
    } else {
        // pi in three parts, the first two so short that their products with k are exact.
        const Pack<Real> r = ((x - k * 0x1.921fb544p+1) - k * 0x1.0b4611a6p-33) - k * 0x1.3198a2e037073p-68;
        value = r * taylor<Real, 1, 21, 2>(-r * r);
    }
    const Bits sign = __builtin_bit_cast(Bits, nearest) << (8 * sizeof(Real) - 1);
    return __builtin_bit_cast(Pack<Real>, __builtin_bit_cast(Bits, value) ^ sign);
}

/// Keeps a sine from -1 to 1, as acos(cos(x)) needs. A NaN stays one.
template <class Real>
KERNELAB_PORTABLE Pack<Real> within_one(Pack<Real> x) {
    const Pack<Real> one = 1 - Pack<Real>{};
    const Pack<Real> capped = one < x ? one : x;
    return -one > capped ? -one : capped;
}

/// 2^k exp(r), for an exponent up to Format's largest.
template <class Real>
KERNELAB_PORTABLE Pack<Real> exponential(Pack<Real> x) {
    using F = Format<Real>;
    using Bits = Pack<typename F::Bits>;
    const Pack<Real> doublings = x * static_cast<Real>(1.4426950408889634) + F::rounder;
    const Pack<Real> k = doublings - F::rounder;
    const Pack<Real> r = (x - k * F::log_2[0]) - k * F::log_2[1];
    const Bits scale = (__builtin_bit_cast(Bits, doublings) + F::exponent_bias) << F::fraction_bits;
    return __builtin_bit_cast(Pack<Real>, scale) * taylor<Real, 0, F::exp_degree, 1>(r);
}

}  // namespace
}  // namespace kernelab::search
