// min() and max(), on the host and the device, for the pairs of types that CUDA has them for.

#pragma once

#include <kernelab_device/specifiers.h>

// Overloads, not templates over the type, so that they win against std::min under `using namespace std`.
#define KERNELAB_PAIR(Result, A, B, smaller, larger)                                    \
    KERNELAB_HOST_DEVICE Result min(A a, B b) { return smaller((Result)a, (Result)b); } \
    KERNELAB_HOST_DEVICE Result max(A a, B b) { return larger((Result)a, (Result)b); }
#define KERNELAB_PAIRS(Narrow, Wide, smaller, larger)      \
    KERNELAB_PAIR(Narrow, Narrow, Narrow, smaller, larger) \
    KERNELAB_PAIR(Wide, Wide, Wide, smaller, larger)       \
    KERNELAB_PAIR(Wide, Narrow, Wide, smaller, larger)     \
    KERNELAB_PAIR(Wide, Wide, Narrow, smaller, larger)
KERNELAB_PAIRS(int, unsigned, __builtin_elementwise_min, __builtin_elementwise_max)
KERNELAB_PAIRS(long, unsigned long, __builtin_elementwise_min, __builtin_elementwise_max)
KERNELAB_PAIRS(long long, unsigned long long, __builtin_elementwise_min, __builtin_elementwise_max)
KERNELAB_PAIRS(float, double, __builtin_elementwise_minnum, __builtin_elementwise_maxnum)
#undef KERNELAB_PAIRS
#undef KERNELAB_PAIR

#define KERNELAB_NAMED(prefix, T)                                      \
    KERNELAB_HOST_DEVICE T prefix##min(T a, T b) { return min(a, b); } \
    KERNELAB_HOST_DEVICE T prefix##max(T a, T b) { return max(a, b); }
KERNELAB_NAMED(u, unsigned)
KERNELAB_NAMED(ll, long long)
KERNELAB_NAMED(ull, unsigned long long)
#undef KERNELAB_NAMED
