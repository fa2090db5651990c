// Intrinsics on integers and their bits.

#pragma once

#include <kernelab_device/specifiers.h>

KERNELAB_DEVICE int __popc(unsigned x) { return __builtin_popcount(x); }
KERNELAB_DEVICE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
KERNELAB_DEVICE int __clz(int x) { return __builtin_clzg(static_cast<unsigned>(x), 32); }
KERNELAB_DEVICE int __clzll(long long x) { return __builtin_clzg(static_cast<unsigned long long>(x), 64); }
KERNELAB_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
KERNELAB_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }
KERNELAB_DEVICE unsigned __fns(unsigned mask, unsigned base, int offset) {
    return __nvvm_fns(mask, base, offset);
}
KERNELAB_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
KERNELAB_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }

KERNELAB_DEVICE int __mulhi(int a, int b) { return __nvvm_mulhi_i(a, b); }
KERNELAB_DEVICE unsigned __umulhi(unsigned a, unsigned b) { return __nvvm_mulhi_ui(a, b); }
KERNELAB_DEVICE long long __mul64hi(long long a, long long b) { return __nvvm_mulhi_ll(a, b); }
KERNELAB_DEVICE unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
    return __nvvm_mulhi_ull(a, b);
}
KERNELAB_DEVICE int __mul24(int a, int b) { return __nvvm_mul24_i(a, b); }
KERNELAB_DEVICE unsigned __umul24(unsigned a, unsigned b) { return __nvvm_mul24_ui(a, b); }
KERNELAB_DEVICE unsigned __sad(int a, int b, unsigned sum) { return __nvvm_sad_i(a, b, sum); }
KERNELAB_DEVICE unsigned __usad(unsigned a, unsigned b, unsigned sum) { return __nvvm_sad_ui(a, b, sum); }

KERNELAB_DEVICE int __hadd(int a, int b) { return (0ll + a + b) >> 1; }
KERNELAB_DEVICE int __rhadd(int a, int b) { return (1ll + a + b) >> 1; }
KERNELAB_DEVICE unsigned __uhadd(unsigned a, unsigned b) { return (0ull + a + b) >> 1; }
KERNELAB_DEVICE unsigned __urhadd(unsigned a, unsigned b) { return (1ull + a + b) >> 1; }

/// The instruction would take the top bit of each of the selector's four digits as a request for a sign.
KERNELAB_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
    return __nvvm_prmt(low, high, selector & 0x7777);
}

#define KERNELAB_FUNNEL_SHIFT(name, mode)                                                          \
    KERNELAB_DEVICE unsigned __funnelshift_##name(unsigned low, unsigned high, unsigned shift) {   \
        unsigned shifted;                                                                          \
        asm("shf." mode ".b32 %0, %1, %2, %3;" : "=r"(shifted) : "r"(low), "r"(high), "r"(shift)); \
        return shifted;                                                                            \
    }
KERNELAB_FUNNEL_SHIFT(l, "l.wrap")
KERNELAB_FUNNEL_SHIFT(r, "r.wrap")
KERNELAB_FUNNEL_SHIFT(lc, "l.clamp")
KERNELAB_FUNNEL_SHIFT(rc, "r.clamp")
#undef KERNELAB_FUNNEL_SHIFT
