// Functions of CUDA's maths that host code has too, though its C library may not.

#pragma once

#include <math.h>

#if !__GLIBC_PREREQ(2, 41)
/// Reducing the argument first is exact, so that whole and half turns give exact zeros and ones.
inline double sinpi(double x) {
    const double half_turns = remainder(x, 2.0);
    const double nearest_zero = fabs(half_turns) > 0.5 ? copysign(1.0, half_turns) : 0.0;
    return sin(M_PI * (nearest_zero != 0 ? nearest_zero - half_turns : half_turns));
}
inline double cospi(double x) { return sinpi(0.5 - fabs(remainder(x, 2.0))); }
inline float sinpif(float x) { return sinpi(double{x}); }
inline float cospif(float x) { return cospi(double{x}); }
#endif

#if !__GLIBC_PREREQ(2, 42)
inline double rsqrt(double x) { return 1 / sqrt(x); }
inline float rsqrtf(float x) { return rsqrt(double{x}); }
#endif

inline double rcbrt(double x) { return 1 / cbrt(x); }
inline float rcbrtf(float x) { return rcbrt(double{x}); }
inline double normcdf(double x) { return erfc(-x * M_SQRT1_2) / 2; }
inline float normcdff(float x) { return normcdf(double{x}); }
inline void sincospi(double x, double* sine, double* cosine) { *sine = sinpi(x), *cosine = cospi(x); }
inline void sincospif(float x, float* sine, float* cosine) { *sine = sinpif(x), *cosine = cospif(x); }

inline float sinpi(float x) { return sinpif(x); }
inline float cospi(float x) { return cospif(x); }
inline float rsqrt(float x) { return rsqrtf(x); }
inline float rcbrt(float x) { return rcbrtf(x); }
inline float normcdf(float x) { return normcdff(x); }
inline void sincospi(float x, float* sine, float* cosine) { sincospif(x, sine, cosine); }
