// The reference functions, which are compiled in; the other named ones are formulas. An objective is
// called with n coordinates, each a Real or a SIMD register of them.
//
// These three are given single precision only where it cannot overflow, and say so by `always_finite`.

#pragma once

#include "search/portable/basics.cuh"
#include "search/portable/choices.cuh"

namespace kernelab::search {

/// The Taylor series of sin(pi r) / r in r^2, from the term of degree `power` in r on, by Horner's rule.
template <class Real, int power, int last_power, class Number>
KERNELAB_PORTABLE Number sine_series(Number r_squared, double coefficient) {
    constexpr double pi_squared = 9.869604401089358;
    constexpr double ratio = -pi_squared / ((power + 1) * (power + 2));
    if constexpr (power == last_power) {
        return static_cast<Real>(coefficient) - Number{};
    } else {
        const Number rest = sine_series<Real, power + 2, last_power>(r_squared, coefficient * ratio);
        return static_cast<Real>(coefficient) + r_squared * rest;
    }
}

/// sin(pi r) for r from -1/2 to 1/2.
template <class Real, class Number>
KERNELAB_PORTABLE Number sin_pi_near_zero(Number r) {
    const Number s = r * r;
    if constexpr (sizeof(Real) == sizeof(float)) {
        // Remez's algorithm gives these five terms a relative error of 5e-9, where Taylor's need six for
        // 6e-8. The two halves do not wait for each other.
        const Number low = 3.14159264f - 5.16770968f * s;
        const Number high = 2.55006973f + s * (0.0775603868f * s - 0.598242126f);
        return r * (low + s * s * high);
    } else {
        return r * sine_series<Real, 1, 21>(s, pi);
    }
}

/// sin(pi x), or its negative. It has no branch and calls no library, so it works on SIMD registers.
template <class Real, class Number>
KERNELAB_PORTABLE Number sin_pi_up_to_sign(Number x) {
    constexpr bool single = sizeof(Real) == sizeof(float);
#ifdef __CUDA_ARCH__
    // The error of __sinf grows with x. choose_precision() picks single precision only for small x.
    if constexpr (single) return __sinf(static_cast<float>(pi) * x);
#endif
    // A number this large has no bits left for a fraction, so adding it rounds x to a whole number.
    constexpr Real rounder = single ? 0x1.8p23 : 0x1.8p52;
    return sin_pi_near_zero<Real>(x - ((x + rounder) - rounder));
}

/// 10 - 10 cos(2 pi x) is written 20 sin^2(pi x), which does not cancel near the minimum.
template <class Real>
struct Rastrigin {
    static constexpr bool always_finite = sizeof(Real) == sizeof(float);

    template <class Number>
    KERNELAB_PORTABLE Number operator()(const Number* x, int n) const {
        Number bowl{};
        Number ripples{};
        for (int i = 0; i < n; ++i) {
            const Number sine = sin_pi_up_to_sign<Real>(x[i]);
            bowl += x[i] * x[i];
            ripples += sine * sine;
        }
        return bowl + Real{20} * ripples;
    }
};

template <class Real>
struct Rosenbrock {
    static constexpr bool always_finite = sizeof(Real) == sizeof(float);

    template <class Number>
    KERNELAB_PORTABLE Number operator()(const Number* x, int n) const {
        Number walls{};
        Number slope{};
        for (int i = 0; i + 1 < n; ++i) {
            const Number across = x[i + 1] - x[i] * x[i];
            const Number along = Real{1} - x[i];
            walls += across * across;
            slope += along * along;
        }
        return Real{100} * walls + slope;
    }
};

template <class Real>
struct Himmelblau {
    static constexpr bool always_finite = sizeof(Real) == sizeof(float);

    template <class Number>
    KERNELAB_PORTABLE Number operator()(const Number* x, int /*n*/) const {
        const Number first = x[0] * x[0] + x[1] - Real{11};
        const Number second = x[0] + x[1] * x[1] - Real{7};
        return first * first + second * second;
    }
};

constexpr bool is_compiled_in(Function function) { return function <= Function::himmelblau; }

/// Any of the three, for code that is not worth compiling once for each.
struct CompiledIn {
    Function function;

    template <class Number>
    KERNELAB_PORTABLE Number operator()(const Number* x, int n) const {
        if (function == Function::rastrigin) return Rastrigin<double>{}(x, n);
        return function == Function::rosenbrock ? Rosenbrock<double>{}(x, n) : Himmelblau<double>{}(x, n);
    }
};

/// Turns a choice made at run time into a type: calls `use` with the function's objective.
template <class Real, class Use>
auto with_objective(Function function, Use use) {
    if (function == Function::rastrigin) return use(Rastrigin<Real>{});
    if (function == Function::rosenbrock) return use(Rosenbrock<Real>{});
    return use(Himmelblau<Real>{});
}

}  // namespace kernelab::search
