// CUDA's maths library. A function of floats is computed in double, and one of doubles by the host's library
// or in long double, so each is within the bound that CUDA documents. The last bit may differ from a GPU's.

#include <cmath>
#include <limits>
#include <numbers>

#include "sim/machine/arithmetic/builders.hpp"
#include "sim/machine/floats.hpp"

namespace kernelab::sim::machine {
namespace {

using Long = long double;
constexpr Long pi = std::numbers::pi_v<Long>;
constexpr Long root_two = std::numbers::sqrt2_v<Long>;
constexpr Long infinity = std::numeric_limits<Long>::infinity();
constexpr Long not_a_number = std::numeric_limits<Long>::quiet_NaN();

Long sin_pi(Long x) {
    const Long turn = std::remainder(x, Long{2});
    const Long folded = std::abs(turn) > 0.5L ? std::copysign(Long{1}, turn) - turn : turn;
    return folded == 0 ? std::copysign(Long{0}, x) : std::sin(pi * folded);
}

Long cos_pi(Long x) {
    const Long turn = std::abs(std::remainder(x, Long{2}));
    return std::sin(pi * (0.5L - turn));
}

/// exp(x * x) * erfc(x), whose factors leave the range of numbers long before it does.
Long scaled_erfc(Long x) {
    if (x < 25) return std::exp(x * x) * std::erfc(x);
    Long sum = 1;
    for (int n = 12; n > 0; --n) sum = 1 - (2 * n - 1) / (2 * x * x) * sum;
    return sum / x * std::numbers::inv_sqrtpi_v<Long>;
}

// The two inverses use Newton's method on concave functions, so it closes in from one side.
constexpr int newton_steps = 12;

Long inverse_erfc(Long y);

Long inverse_erf(Long y) {  // NOLINT(misc-no-recursion): each takes the other's easy half
    if (!(std::abs(y) <= 0.5L)) return std::copysign(inverse_erfc(1 - std::abs(y)), y);
    Long x = y;
    for (int i = 0; i < newton_steps && y != 0; ++i)
        x -= (std::erf(x) - y) * std::exp(x * x) * std::sqrt(pi) / 2;
    return x;
}

Long inverse_erfc(Long y) {  // NOLINT(misc-no-recursion)
    if (!(y >= 0 && y <= 2)) return not_a_number;
    if (y > 1.5L) return -inverse_erfc(2 - y);
    if (y >= 0.5L) return inverse_erf(1 - y);
    if (y == 0) return infinity;
    Long x = std::sqrt(-std::log(y));
    for (int i = 0; i < newton_steps; ++i)
        x += std::log(std::erfc(x) / y) * scaled_erfc(x) * std::sqrt(pi) / 2;
    return x;
}

/// The modified Bessel function of order 0 or 1, by its series, whose terms all have one sign.
Long bessel_i(int order, Long x) {
    constexpr Long overflows_from = 720;
    if (std::abs(x) > overflows_from) return order == 0 ? infinity : std::copysign(infinity, x);
    Long term = order == 0 ? 1 : x / 2;
    Long sum = term;
    for (int k = 1; std::abs(term) > std::abs(sum) * std::numeric_limits<Long>::epsilon(); ++k) {
        term *= x * x / (4 * k * (k + order));
        sum += term;
    }
    return std::isnan(x) ? x : sum;
}

Long norm(Long a, Long b, Long c = 0, Long d = 0) { return std::hypot(std::hypot(a, b), std::hypot(c, d)); }

template <class T>
T to(Long value) {
    return canonical(static_cast<T>(value));
}

using Unary = double (*)(double);

template <class T, Unary function>
Bits apply_unary(const Form&, const Bits* sources) {
    return to_bits(canonical(static_cast<T>(function(from_bits<T>(sources[0])))));
}

template <Unary function>
void add_unary(Forms& forms, const std::string& name) {
    forms["__nv_" + name] = {
        compute_by_lane, apply_unary<double, function>, type_of<double>(), {type_of<double>()}};
    forms["__nv_" + name + "f"] = {
        compute_by_lane, apply_unary<float, function>, type_of<float>(), {type_of<float>()}};
}

void add_those_of_the_c_library(Forms& forms) {
    add_unary<::acos>(forms, "acos");
    add_unary<::acosh>(forms, "acosh");
    add_unary<::asin>(forms, "asin");
    add_unary<::asinh>(forms, "asinh");
    add_unary<::atan>(forms, "atan");
    add_unary<::atanh>(forms, "atanh");
    add_unary<::cos>(forms, "cos");
    add_unary<::cosh>(forms, "cosh");
    add_unary<::erf>(forms, "erf");
    add_unary<::erfc>(forms, "erfc");
    add_unary<::exp>(forms, "exp");
    add_unary<::exp2>(forms, "exp2");
    add_unary<::expm1>(forms, "expm1");
    add_unary<::j0>(forms, "j0");
    add_unary<::j1>(forms, "j1");
    add_unary<::lgamma>(forms, "lgamma");
    add_unary<::log>(forms, "log");
    add_unary<::log1p>(forms, "log1p");
    add_unary<::log2>(forms, "log2");
    add_unary<::logb>(forms, "logb");
    add_unary<::sin>(forms, "sin");
    add_unary<::sinh>(forms, "sinh");
    add_unary<::tan>(forms, "tan");
    add_unary<::tgamma>(forms, "tgamma");
    add_unary<::y0>(forms, "y0");
    add_unary<::y1>(forms, "y1");
}

/// The host's library takes a time in proportion to the order. Past this one no result means anything on a
/// GPU.
constexpr int highest_bessel_order = 10'000;

template <class T>
void add_the_others(Forms& forms, const std::string& ending) {
    const auto add = [&](const char* name, const Form& form) { forms["__nv_" + (name + ending)] = form; };
    add("cbrt", by_lane([](T x) { return to<T>(std::cbrt(Long{x})); }));
    add("rcbrt", by_lane([](T x) { return to<T>(1 / std::cbrt(Long{x})); }));
    add("rsqrt", by_lane([](T x) { return to<T>(1 / std::sqrt(Long{x})); }));
    add("exp10", by_lane([](T x) { return to<T>(std::pow(Long{10}, Long{x})); }));
    add("log10", by_lane([](T x) { return to<T>(std::log10(Long{x})); }));
    add("tanh", by_lane([](T x) { return to<T>(std::tanh(Long{x})); }));
    add("sinpi", by_lane([](T x) { return to<T>(sin_pi(x)); }));
    add("cospi", by_lane([](T x) { return to<T>(cos_pi(x)); }));
    add("erfcx", by_lane([](T x) { return to<T>(scaled_erfc(x)); }));
    add("erfinv", by_lane([](T y) { return to<T>(inverse_erf(y)); }));
    add("erfcinv", by_lane([](T y) { return to<T>(inverse_erfc(y)); }));
    add("normcdf", by_lane([](T x) { return to<T>(std::erfc(-x / root_two) / 2); }));
    add("normcdfinv", by_lane([](T y) { return to<T>(0 - root_two * inverse_erfc(2 * Long{y})); }));
    add("cyl_bessel_i0", by_lane([](T x) { return to<T>(bessel_i(0, x)); }));
    add("cyl_bessel_i1", by_lane([](T x) { return to<T>(bessel_i(1, x)); }));
    add("atan2", by_lane([](T y, T x) { return to<T>(std::atan2(double{y}, double{x})); }));
    add("pow", by_lane([](T x, T y) { return to<T>(std::pow(double{x}, double{y})); }));
    add("fmod", by_lane([](T x, T y) { return canonical(std::fmod(x, y)); }));
    add("remainder", by_lane([](T x, T y) { return canonical(std::remainder(x, y)); }));
    add("nextafter", by_lane([](T x, T y) { return canonical(std::nextafter(x, y)); }));
    add("ldexp", by_lane([](T x, int n) { return canonical(std::ldexp(x, n)); }));
    add("ilogb", by_lane([](T x) {
            return x == 0 || std::isnan(x) ? std::numeric_limits<int>::min() : std::ilogb(x);
        }));
    add("hypot", by_lane([](T a, T b) { return to<T>(std::hypot(double{a}, double{b})); }));
    add("rhypot", by_lane([](T a, T b) { return to<T>(1 / norm(a, b)); }));
    add("norm3d", by_lane([](T a, T b, T c) { return to<T>(norm(a, b, c)); }));
    add("rnorm3d", by_lane([](T a, T b, T c) { return to<T>(1 / norm(a, b, c)); }));
    add("norm4d", by_lane([](T a, T b, T c, T d) { return to<T>(norm(a, b, c, d)); }));
    add("rnorm4d", by_lane([](T a, T b, T c, T d) { return to<T>(1 / norm(a, b, c, d)); }));
    add("jn", by_lane([](int n, T x) {
            return to<T>(n < 0 || n > highest_bessel_order ? not_a_number : ::jn(n, x));
        }));
    add("yn", by_lane([](int n, T x) {
            return to<T>(n < 0 || n > highest_bessel_order ? not_a_number : ::yn(n, x));
        }));
}

}  // namespace

const Forms& maths_functions() {
    static const Forms all = [] {
        Forms forms;
        add_those_of_the_c_library(forms);
        add_the_others<float>(forms, "f");
        add_the_others<double>(forms, "");
        forms["__nv_frsqrt_rn"] = forms.at("__nv_rsqrtf");
        return forms;
    }();
    return all;
}

}  // namespace kernelab::sim::machine
