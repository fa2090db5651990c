// Intrinsics on floating-point numbers: fast maths, directed rounding, conversions and casts of bits.

#pragma once

#include <kernelab_device/specifiers.h>

// The fast functions are made of the approximate instructions, as the programming guide defines them.
KERNELAB_DEVICE float __sinf(float x) { return __nvvm_sin_approx_f(x); }
KERNELAB_DEVICE float __cosf(float x) { return __nvvm_cos_approx_f(x); }
KERNELAB_DEVICE float __log2f(float x) { return __nvvm_lg2_approx_f(x); }
KERNELAB_DEVICE float __fdividef(float x, float y) { return __nvvm_div_approx_f(x, y); }
KERNELAB_DEVICE float __tanf(float x) { return __fdividef(__sinf(x), __cosf(x)); }
KERNELAB_DEVICE float __logf(float x) { return __log2f(x) * 0.693147181f; }
KERNELAB_DEVICE float __log10f(float x) { return __log2f(x) * 0.301029996f; }
KERNELAB_DEVICE float __expf(float x) { return __nvvm_ex2_approx_f(x * 1.44269504f); }
KERNELAB_DEVICE float __exp10f(float x) { return __nvvm_ex2_approx_f(x * 3.32192809f); }
KERNELAB_DEVICE float __powf(float x, float y) { return __nvvm_ex2_approx_f(y * __log2f(x)); }
KERNELAB_DEVICE void __sincosf(float x, float* sine, float* cosine) {
    *sine = __sinf(x);
    *cosine = __cosf(x);
}
KERNELAB_DEVICE float __tanhf(float x) {
    asm("tanh.approx.f32 %0, %0;" : "+f"(x));
    return x;
}
KERNELAB_DEVICE float __saturatef(float x) { return __nvvm_saturate_f(x); }

extern "C" __device__ __attribute__((const, noconvergent)) float __nv_frsqrt_rn(float x);
KERNELAB_DEVICE float __frsqrt_rn(float x) { return __nv_frsqrt_rn(x); }

// These are written in PTX, so that the optimizer fuses none of them with its neighbour.
#define KERNELAB_UNARY(Result, name, Argument, instruction, to, from) \
    KERNELAB_DEVICE Result name(Argument x) {                         \
        Result result;                                                \
        asm(instruction " %0, %1;" : "=" to(result) : from(x));       \
        return result;                                                \
    }
#define KERNELAB_BINARY(T, name, instruction, in)                        \
    KERNELAB_DEVICE T name(T x, T y) {                                   \
        T result;                                                        \
        asm(instruction " %0, %1, %2;" : "=" in(result) : in(x), in(y)); \
        return result;                                                   \
    }
#define KERNELAB_ARITHMETIC(T, letter, fma_name, suffix, mode_and_type, in)                  \
    KERNELAB_BINARY(T, __##letter##add_##suffix, "add." mode_and_type, in)                   \
    KERNELAB_BINARY(T, __##letter##sub_##suffix, "sub." mode_and_type, in)                   \
    KERNELAB_BINARY(T, __##letter##mul_##suffix, "mul." mode_and_type, in)                   \
    KERNELAB_BINARY(T, __##letter##div_##suffix, "div." mode_and_type, in)                   \
    KERNELAB_UNARY(T, __##letter##rcp_##suffix, T, "rcp." mode_and_type, in, in)             \
    KERNELAB_UNARY(T, __##letter##sqrt_##suffix, T, "sqrt." mode_and_type, in, in)           \
    KERNELAB_DEVICE T __##fma_name##_##suffix(T x, T y, T z) {                               \
        T result;                                                                            \
        asm("fma." mode_and_type " %0, %1, %2, %3;" : "=" in(result) : in(x), in(y), in(z)); \
        return result;                                                                       \
    }
#define KERNELAB_CONVERSIONS(Integer, name, type, in, suffix, mode)                                    \
    KERNELAB_UNARY(Integer, __float2##name##_##suffix, float, "cvt." mode "i." type ".f32", in, "f")   \
    KERNELAB_UNARY(Integer, __double2##name##_##suffix, double, "cvt." mode "i." type ".f64", in, "d") \
    KERNELAB_UNARY(float, __##name##2float_##suffix, Integer, "cvt." mode ".f32." type, "f", in)
#define KERNELAB_ROUNDED(suffix, mode)                                                                  \
    KERNELAB_ARITHMETIC(float, f, fmaf, suffix, mode ".f32", "f")                                       \
    KERNELAB_ARITHMETIC(double, d, fma, suffix, mode ".f64", "d")                                       \
    KERNELAB_CONVERSIONS(int, int, "s32", "r", suffix, mode)                                            \
    KERNELAB_CONVERSIONS(unsigned, uint, "u32", "r", suffix, mode)                                      \
    KERNELAB_CONVERSIONS(long long, ll, "s64", "l", suffix, mode)                                       \
    KERNELAB_CONVERSIONS(unsigned long long, ull, "u64", "l", suffix, mode)                             \
    KERNELAB_UNARY(double, __ll2double_##suffix, long long, "cvt." mode ".f64.s64", "d", "l")           \
    KERNELAB_UNARY(double, __ull2double_##suffix, unsigned long long, "cvt." mode ".f64.u64", "d", "l") \
    KERNELAB_UNARY(float, __double2float_##suffix, double, "cvt." mode ".f32.f64", "f", "d")
KERNELAB_ROUNDED(rn, "rn")
KERNELAB_ROUNDED(rz, "rz")
KERNELAB_ROUNDED(ru, "rp")
KERNELAB_ROUNDED(rd, "rm")
#undef KERNELAB_ROUNDED
#undef KERNELAB_CONVERSIONS
#undef KERNELAB_ARITHMETIC
#undef KERNELAB_BINARY
#undef KERNELAB_UNARY
KERNELAB_DEVICE double __int2double_rn(int x) { return x; }
KERNELAB_DEVICE double __uint2double_rn(unsigned x) { return x; }

KERNELAB_DEVICE int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
KERNELAB_DEVICE unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
KERNELAB_DEVICE float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
KERNELAB_DEVICE float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
KERNELAB_DEVICE long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
KERNELAB_DEVICE double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
KERNELAB_DEVICE int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
KERNELAB_DEVICE int __double2loint(double x) { return __double_as_longlong(x); }
KERNELAB_DEVICE double __hiloint2double(int high, int low) {
    return __longlong_as_double(static_cast<unsigned long long>(high) << 32 | static_cast<unsigned>(low));
}
