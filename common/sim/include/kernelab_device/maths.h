// A kernel's mathematical functions. Those that are an instruction become that instruction, and the others
// become calls such as __nv_expf, which the machine computes. None of those calls takes a pointer.

#pragma once

#include <kernelab_device/specifiers.h>

namespace kernelab_sim {

/// Numbers that are neither all floats nor all doubles. C++ computes with such arguments in double.
template <class... T>
inline constexpr bool are_mixed = (__is_arithmetic(T) && ...) && !(__is_same(T, float) && ...) &&
                                  !(__is_same(T, double) && ...);

template <bool>
struct Only {};
template <>
struct Only<true> {
    using type = int;
};
template <class... T>
using IfMixed = typename Only<are_mixed<T...>>::type;

}  // namespace kernelab_sim

#define KERNELAB_EXTERNAL extern "C" __device__ __attribute__((const, noconvergent))

#define KERNELAB_PARAMETERS_1(T) (T x)
#define KERNELAB_PARAMETERS_2(T) (T x, T y)
#define KERNELAB_PARAMETERS_3(T) (T x, T y, T z)
#define KERNELAB_PARAMETERS_4(T) (T x, T y, T z, T w)
#define KERNELAB_FORWARD(count, T, name, callee) \
    KERNELAB_DEVICE T name KERNELAB_PARAMETERS_##count(T) { return callee KERNELAB_PARAMETERS_##count(); }

// Each of these two defines NAMEf and NAME, as C has them.
#define KERNELAB_INSTRUCTION(count, name)                        \
    KERNELAB_FORWARD(count, float, name##f, __builtin_##name##f) \
    KERNELAB_FORWARD(count, double, name, __builtin_##name)
#define KERNELAB_CALL(count, name)                                             \
    KERNELAB_EXTERNAL float __nv_##name##f KERNELAB_PARAMETERS_##count(float); \
    KERNELAB_EXTERNAL double __nv_##name KERNELAB_PARAMETERS_##count(double);  \
    KERNELAB_FORWARD(count, float, name##f, __nv_##name##f)                    \
    KERNELAB_FORWARD(count, double, name, __nv_##name)

// And NAME for floats.
#define KERNELAB_OVERLOADED(kind, count, name) \
    KERNELAB_##kind(count, name) KERNELAB_FORWARD(count, float, name, name##f)

// The C++ library's templates for mixed arguments are the host's, so nvcc refuses sqrt(2) and fmax(1.0f, 0).
#define KERNELAB_STANDARD(kind, count, name)                                                              \
    KERNELAB_OVERLOADED(kind, count, name)                                                                \
    template <class... T, kernelab_sim::IfMixed<T...> = 0>                                                \
    __device__                                                                                            \
        __attribute__((unavailable("in device code its arguments are all floats or all doubles"))) double \
        name(T...);

KERNELAB_STANDARD(INSTRUCTION, 1, ceil)
KERNELAB_STANDARD(INSTRUCTION, 1, fabs)
KERNELAB_STANDARD(INSTRUCTION, 1, floor)
KERNELAB_STANDARD(INSTRUCTION, 1, nearbyint)
KERNELAB_STANDARD(INSTRUCTION, 1, rint)
KERNELAB_STANDARD(INSTRUCTION, 1, round)
KERNELAB_STANDARD(INSTRUCTION, 1, sqrt)
KERNELAB_STANDARD(INSTRUCTION, 1, trunc)
KERNELAB_STANDARD(INSTRUCTION, 2, copysign)
KERNELAB_STANDARD(INSTRUCTION, 2, fmax)
KERNELAB_STANDARD(INSTRUCTION, 2, fmin)
KERNELAB_STANDARD(INSTRUCTION, 3, fma)

KERNELAB_STANDARD(CALL, 1, acos)
KERNELAB_STANDARD(CALL, 1, acosh)
KERNELAB_STANDARD(CALL, 1, asin)
KERNELAB_STANDARD(CALL, 1, asinh)
KERNELAB_STANDARD(CALL, 1, atan)
KERNELAB_STANDARD(CALL, 1, atanh)
KERNELAB_STANDARD(CALL, 1, cbrt)
KERNELAB_STANDARD(CALL, 1, cos)
KERNELAB_STANDARD(CALL, 1, cosh)
KERNELAB_STANDARD(CALL, 1, erf)
KERNELAB_STANDARD(CALL, 1, erfc)
KERNELAB_STANDARD(CALL, 1, exp)
KERNELAB_STANDARD(CALL, 1, exp2)
KERNELAB_STANDARD(CALL, 1, expm1)
KERNELAB_STANDARD(CALL, 1, lgamma)
KERNELAB_STANDARD(CALL, 1, log)
KERNELAB_STANDARD(CALL, 1, log10)
KERNELAB_STANDARD(CALL, 1, log1p)
KERNELAB_STANDARD(CALL, 1, log2)
KERNELAB_STANDARD(CALL, 1, logb)
KERNELAB_STANDARD(CALL, 1, sin)
KERNELAB_STANDARD(CALL, 1, sinh)
KERNELAB_STANDARD(CALL, 1, tan)
KERNELAB_STANDARD(CALL, 1, tanh)
KERNELAB_STANDARD(CALL, 1, tgamma)
KERNELAB_STANDARD(CALL, 2, atan2)
KERNELAB_STANDARD(CALL, 2, fmod)
KERNELAB_STANDARD(CALL, 2, hypot)
KERNELAB_STANDARD(CALL, 2, nextafter)
KERNELAB_STANDARD(CALL, 2, remainder)

KERNELAB_OVERLOADED(CALL, 1, cospi)
KERNELAB_OVERLOADED(CALL, 1, cyl_bessel_i0)
KERNELAB_OVERLOADED(CALL, 1, cyl_bessel_i1)
KERNELAB_OVERLOADED(CALL, 1, erfcinv)
KERNELAB_OVERLOADED(CALL, 1, erfcx)
KERNELAB_OVERLOADED(CALL, 1, erfinv)
KERNELAB_OVERLOADED(CALL, 1, exp10)
KERNELAB_OVERLOADED(CALL, 1, j0)
KERNELAB_OVERLOADED(CALL, 1, j1)
KERNELAB_OVERLOADED(CALL, 1, normcdf)
KERNELAB_OVERLOADED(CALL, 1, normcdfinv)
KERNELAB_OVERLOADED(CALL, 1, rcbrt)
KERNELAB_OVERLOADED(CALL, 1, sinpi)
KERNELAB_OVERLOADED(CALL, 1, y0)
KERNELAB_OVERLOADED(CALL, 1, y1)
KERNELAB_OVERLOADED(CALL, 2, pow)

KERNELAB_CALL(2, rhypot)
KERNELAB_CALL(3, norm3d)
KERNELAB_CALL(3, rnorm3d)
KERNELAB_CALL(4, norm4d)
KERNELAB_CALL(4, rnorm4d)

/// The one function that nvcc takes with mixed arguments.
template <class Base, class Exponent, kernelab_sim::IfMixed<Base, Exponent> = 0>
KERNELAB_DEVICE double pow(Base base, Exponent exponent) {
    return __nv_pow(base, exponent);
}

KERNELAB_EXTERNAL double __nv_rsqrt(double x);
KERNELAB_FORWARD(1, double, rsqrt, __nv_rsqrt)
KERNELAB_FORWARD(1, float, rsqrtf, __nvvm_rsqrt_approx_f)
KERNELAB_FORWARD(1, float, rsqrt, rsqrtf)
KERNELAB_DEVICE float fdividef(float x, float y) { return x / y; }

#define KERNELAB_EXTERNALS_WITH_INTEGERS(T, f)     \
    KERNELAB_EXTERNAL int __nv_ilogb##f(T x);      \
    KERNELAB_EXTERNAL T __nv_ldexp##f(T x, int n); \
    KERNELAB_EXTERNAL T __nv_jn##f(int n, T x);    \
    KERNELAB_EXTERNAL T __nv_yn##f(int n, T x);
KERNELAB_EXTERNALS_WITH_INTEGERS(float, f)
KERNELAB_EXTERNALS_WITH_INTEGERS(double, )

// The functions that take or give integers, or give two results. `f` ends the names that are called, and
// `suffix` those that are defined.
#define KERNELAB_COMPOSITES(T, f, suffix)                                               \
    KERNELAB_DEVICE int ilogb##suffix(T x) { return __nv_ilogb##f(x); }                 \
    KERNELAB_DEVICE T ldexp##suffix(T x, int n) { return __nv_ldexp##f(x, n); }         \
    KERNELAB_DEVICE T scalbn##suffix(T x, int n) { return __nv_ldexp##f(x, n); }        \
    KERNELAB_DEVICE T scalbln##suffix(T x, long n) {                                    \
        return __nv_ldexp##f(x, n < -9999 ? -9999 : n > 9999 ? 9999 : n);               \
    }                                                                                   \
    KERNELAB_DEVICE T jn##suffix(int n, T x) { return __nv_jn##f(n, x); }               \
    KERNELAB_DEVICE T yn##suffix(int n, T x) { return __nv_yn##f(n, x); }               \
    KERNELAB_DEVICE T fdim##suffix(T x, T y) { return x <= y ? 0 : x - y; }             \
    KERNELAB_DEVICE long long llrint##suffix(T x) { return __nvvm_d2ll_rn(x); }         \
    KERNELAB_DEVICE long long llround##suffix(T x) { return __nvvm_d2ll_rn(round(x)); } \
    KERNELAB_DEVICE long lrint##suffix(T x) { return llrint##suffix(x); }               \
    KERNELAB_DEVICE long lround##suffix(T x) { return llround##suffix(x); }             \
    KERNELAB_DEVICE void sincos##suffix(T x, T* sine, T* cosine) {                      \
        *sine = sin(x);                                                                 \
        *cosine = cos(x);                                                               \
    }                                                                                   \
    KERNELAB_DEVICE void sincospi##suffix(T x, T* sine, T* cosine) {                    \
        *sine = sinpi(x);                                                               \
        *cosine = cospi(x);                                                             \
    }                                                                                   \
    KERNELAB_DEVICE T modf##suffix(T x, T* whole) {                                     \
        *whole = trunc(x);                                                              \
        return copysign(__builtin_isinf(x) ? 0 : x - trunc(x), x);                      \
    }                                                                                   \
    KERNELAB_DEVICE T frexp##suffix(T x, int* exponent) {                               \
        const int n = x != 0 && __builtin_isfinite(x) ? __nv_ilogb##f(x) + 1 : 0;       \
        *exponent = n;                                                                  \
        return __nv_ldexp##f(x, -n);                                                    \
    }                                                                                   \
    KERNELAB_DEVICE T remquo##suffix(T x, T y, int* quotient) {                         \
        const T rest = remainder(x, y);                                                 \
        const T low_digits = rest == rest ? fmod(x, 8 * y) / y - rest / y : 0;          \
        *quotient = static_cast<int>(rint(low_digits)) % 8;                             \
        return rest;                                                                    \
    }
KERNELAB_COMPOSITES(float, f, f)
KERNELAB_COMPOSITES(float, f, )
KERNELAB_COMPOSITES(double, , )

#define KERNELAB_NORMS(T, f)                                          \
    KERNELAB_DEVICE T norm##f(int count, const T* x) {                \
        T length = 0;                                                 \
        for (int i = 0; i < count; ++i) length = hypot(length, x[i]); \
        return length;                                                \
    }                                                                 \
    KERNELAB_DEVICE T rnorm##f(int count, const T* x) { return 1 / norm##f(count, x); }
KERNELAB_NORMS(float, f)
KERNELAB_NORMS(double, )
#undef KERNELAB_NORMS

KERNELAB_DEVICE float nanf(const char*) { return __builtin_nanf(""); }
KERNELAB_DEVICE double nan(const char*) { return __builtin_nan(""); }

#define KERNELAB_CLASSES(T)                                              \
    KERNELAB_DEVICE bool isfinite(T x) { return __builtin_isfinite(x); } \
    KERNELAB_DEVICE bool isinf(T x) { return __builtin_isinf(x); }       \
    KERNELAB_DEVICE bool isnan(T x) { return __builtin_isnan(x); }       \
    KERNELAB_DEVICE bool signbit(T x) { return __builtin_signbit(x); }   \
    KERNELAB_DEVICE T abs(T x) { return fabs(x); }
KERNELAB_CLASSES(float)
KERNELAB_CLASSES(double)

// The most negative number stays as it is.
KERNELAB_FORWARD(1, int, abs, __builtin_elementwise_abs)
KERNELAB_FORWARD(1, long, abs, __builtin_elementwise_abs)
KERNELAB_FORWARD(1, long long, abs, __builtin_elementwise_abs)
KERNELAB_FORWARD(1, long, labs, abs)
KERNELAB_FORWARD(1, long long, llabs, abs)

#undef KERNELAB_CLASSES
#undef KERNELAB_COMPOSITES
#undef KERNELAB_EXTERNALS_WITH_INTEGERS
#undef KERNELAB_STANDARD
#undef KERNELAB_OVERLOADED
#undef KERNELAB_CALL
#undef KERNELAB_INSTRUCTION
#undef KERNELAB_FORWARD
#undef KERNELAB_PARAMETERS_4
#undef KERNELAB_PARAMETERS_3
#undef KERNELAB_PARAMETERS_2
#undef KERNELAB_PARAMETERS_1
#undef KERNELAB_EXTERNAL
