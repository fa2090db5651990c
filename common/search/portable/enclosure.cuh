// Interval arithmetic in double precision: each operation gives its usual value, and two bounds between
// which the exact value lies. formula/enclosure.cpp runs a formula on it, and so does a guarded kernel.

#pragma once

#ifndef __CUDACC_RTC__  // NVRTC has the maths functions built in
#include <math.h>
#endif

#include "search/portable/basics.cuh"

// A formula may have thousands of operations, and NVRTC would take minutes over a copy of the code for each.
#ifdef __CUDACC__
#define KERNELAB_NOT_INLINED __device__ __noinline__ inline
#else
#define KERNELAB_NOT_INLINED inline
#endif

namespace kernelab::search {

/// The bounds mean nothing if the value is NaN.
struct Enclosure {
    double value = 0;
    double lower = value;
    double upper = value;

    KERNELAB_PORTABLE double width() const { return upper - lower; }
};

/// Whether a value is only rounding error: it has not one certain digit. That is true of a 0 that comes of
/// cancellation too, such as 1 - cos(0), so bounds that are within `tolerance` of each other always pass.
KERNELAB_PORTABLE bool is_rounding_error(Enclosure a, double tolerance) {
    return !(a.width() <= tolerance || a.width() <= 0.1 * fabs(a.value));
}

/// What a guarded search minimizes: the most that the value can be, so that rounding never favours a point.
KERNELAB_PORTABLE double guarded_value(Enclosure a, double tolerance) {
    return isnan(a.value) || is_rounding_error(a, tolerance) ? 0 * KERNELAB_INFINITY : a.upper;
}

/// By how much a point misses its constraints, or may miss them by more than `tolerance`.
KERNELAB_PORTABLE double guarded_violation(Enclosure a, double tolerance) {
    return a.value != 0 || a.upper <= tolerance ? a.value : a.upper;
}

namespace interval {

constexpr double ulp = 0x1p-52;
constexpr double smallest = 0x1p-1022;
constexpr double largest = 0x1.fffffffffffffp1023;
constexpr int library_ulps = 2;  ///< the error that is allowed to a function of the C library or of CUDA

/// A lower bound of a number that was rounded to x, even if it overflowed or underflowed.
KERNELAB_PORTABLE double below(double x, int ulps = 1) {
    return x > largest ? largest : x - (fabs(x) * (ulps * ulp) + smallest);
}

KERNELAB_PORTABLE double above(double x, int ulps = 1) { return -below(-x, ulps); }

KERNELAB_PORTABLE Enclosure widened(Enclosure a, int ulps = 1) {
    return {a.value, below(a.lower, ulps), above(a.upper, ulps)};
}

KERNELAB_PORTABLE Enclosure unbounded(double value) { return {value, -KERNELAB_INFINITY, KERNELAB_INFINITY}; }
KERNELAB_PORTABLE bool holds_zero(Enclosure a) { return a.lower <= 0 && a.upper >= 0; }

/// Stretches the bounds to hold x. A NaN leaves them as they are.
KERNELAB_PORTABLE void include(Enclosure& a, double x) {
    if (x < a.lower) a.lower = x;
    if (x > a.upper) a.upper = x;
}

/// Of a function that is monotonic in each operand, and so has its extremes at the corners.
template <class Function>
KERNELAB_PORTABLE Enclosure at_corners(Function function, Enclosure a, Enclosure b) {
    Enclosure result{function(a.value, b.value)};
    if (a.lower == a.upper && b.lower == b.upper) return result;
    include(result, function(a.lower, b.lower));
    include(result, function(a.upper, b.lower));
    if (b.lower == b.upper) return result;
    include(result, function(a.lower, b.upper));
    include(result, function(a.upper, b.upper));
    return result;
}

/// A lower bound of a + b. Knuth's two-sum finds the rounding error itself, so an exact sum stays exact.
KERNELAB_PORTABLE double sum_rounded_down(double a, double b) {
    const double sum = a + b;
    const double part_of_b = sum - a;
    const double lost = (a - (sum - part_of_b)) + (b - part_of_b);
    return lost >= 0 ? sum : below(sum);
}

/// A constant that differs from the nearest double, `number`, by `tail`.
KERNELAB_PORTABLE Enclosure constant(double number, double tail) {
    if (tail == 0) return {number};
    return widened({number, number - fabs(tail), number + fabs(tail)});
}

KERNELAB_PORTABLE Enclosure negated(Enclosure a) { return {-a.value, -a.upper, -a.lower}; }

KERNELAB_NOT_INLINED Enclosure add(Enclosure a, Enclosure b) {
    return {a.value + b.value, sum_rounded_down(a.lower, b.lower), -sum_rounded_down(-a.upper, -b.upper)};
}

KERNELAB_PORTABLE Enclosure subtract(Enclosure a, Enclosure b) { return add(a, negated(b)); }

KERNELAB_NOT_INLINED Enclosure multiply(Enclosure a, Enclosure b) {
    if (b.lower == -1 && b.upper == -1) return negated(a);
    const Enclosure result = at_corners([](double x, double y) { return x * y; }, a, b);
    // A fused multiply-add finds the rounding error of a product that is far from underflow.
    const bool is_exact = a.width() == 0 && b.width() == 0 && fabs(result.value) > 1e-200 &&
                          fma(a.value, b.value, -result.value) == 0;
    return is_exact ? result : widened(result);
}

KERNELAB_NOT_INLINED Enclosure divide(Enclosure a, Enclosure b) {
    if (holds_zero(b)) return unbounded(a.value / b.value);
    return widened(at_corners([](double x, double y) { return x / y; }, a, b));
}

KERNELAB_NOT_INLINED Enclosure minimum(Enclosure a, Enclosure b) {
    if (isnan(a.value) || isnan(b.value)) return {a.value + b.value};
    return {b.value < a.value ? b.value : a.value, fmin(a.lower, b.lower), fmin(a.upper, b.upper)};
}

KERNELAB_PORTABLE Enclosure maximum(Enclosure a, Enclosure b) {
    return negated(minimum(negated(a), negated(b)));
}

KERNELAB_NOT_INLINED Enclosure absolute(Enclosure a) {
    return {fabs(a.value), fmax(0.0, fmax(a.lower, -a.upper)), fmax(-a.lower, a.upper)};
}

KERNELAB_NOT_INLINED Enclosure whole_power(Enclosure a, int exponent) {
    const Enclosure base = exponent % 2 == 0 ? absolute(a) : a;
    Enclosure result = base;
    for (int k = 1; k < exponent; ++k) result = multiply(result, base);
    return exponent % 2 == 0 ? absolute(result) : result;
}

KERNELAB_NOT_INLINED Enclosure power(Enclosure a, Enclosure b) {
    if (isnan(a.value) || isnan(b.value)) return {a.value + b.value};
    // A negative number has only whole powers.
    if (a.value < 0) b = {b.value};
    if (b.lower != b.upper || b.value != floor(b.value)) a.lower = fmax(a.lower, 0.0);

    Enclosure result = at_corners([](double x, double y) { return pow(x, y); }, a, b);
    if (holds_zero(a) && b.lower < 0) return unbounded(result.value);
    if (holds_zero(a) && b.upper > 0) include(result, 0);
    return widened(result, library_ulps);
}

KERNELAB_NOT_INLINED Enclosure angle(Enclosure y, Enclosure x) {
    const Enclosure result = at_corners([](double up, double across) { return atan2(up, across); }, y, x);
    const bool may_jump = y.lower < 0 && y.upper >= 0 && x.lower <= 0;
    return widened(may_jump ? Enclosure{result.value, -pi, pi} : result, library_ulps);
}

// The functions of one operand, by the shape of their graphs.

using Curve = double (*)(double);

KERNELAB_PORTABLE Enclosure at_ends(Curve curve, Enclosure a) {
    return at_corners([=](double x, double /*none*/) { return curve(x); }, a, {});
}

/// It only rises, or only falls, over its domain.
KERNELAB_NOT_INLINED Enclosure monotonic(Curve curve, Enclosure a, Interval domain) {
    return widened(at_ends(curve, {a.value, domain.clamp(a.lower), domain.clamp(a.upper)}), library_ulps);
}

/// It is even, and rises away from 0.
KERNELAB_NOT_INLINED Enclosure valley(Curve curve, Enclosure a, Interval domain) {
    return monotonic(curve, absolute(a), domain);
}

/// Neither its value nor its slope ever passes 1.
KERNELAB_NOT_INLINED Enclosure wave(Curve curve, Enclosure a, Interval /*domain*/) {
    const double value = curve(a.value);
    const double reach = fmax(a.upper - a.value, a.value - a.lower);
    const Enclosure result = widened({value, value - reach, value + reach}, library_ulps);
    return {value, fmax(result.lower, -1.0), fmin(result.upper, 1.0)};
}

/// It rises between poles that are pi apart.
KERNELAB_NOT_INLINED Enclosure branches(Curve curve, Enclosure a, Interval domain) {
    const bool passes_pole = !(a.width() < 1) || curve(a.lower) > curve(a.upper);
    return passes_pole ? unbounded(curve(a.value)) : monotonic(curve, a, domain);
}

/// It jumps at whole numbers, or halfway between them. An operand that has been rounded right onto a jump
/// is taken at its word: whoever writes floor(10*x) means it to be 3 at 0.3.
KERNELAB_NOT_INLINED Enclosure steps(Curve curve, Enclosure a, Interval /*domain*/) {
    const bool is_on_jump = 2 * a.value == floor(2 * a.value);
    const bool is_narrow = a.width() <= 16 * ulp * fmax(fabs(a.value), 1.0) && a.width() < 1;
    return is_on_jump && is_narrow ? Enclosure{curve(a.value)} : at_ends(curve, a);
}

}  // namespace interval
}  // namespace kernelab::search
