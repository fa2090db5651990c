// What the lanes of a warp do together: votes, shuffles, matches and reductions.

#pragma once

#include <kernelab_device/specifiers.h>

KERNELAB_DEVICE void __syncwarp(unsigned mask = ~0u) { __nvvm_bar_warp_sync(mask); }
KERNELAB_DEVICE unsigned __activemask() { return __nvvm_activemask(); }
KERNELAB_DEVICE unsigned __ballot_sync(unsigned mask, int vote) {
    return __nvvm_vote_ballot_sync(mask, vote);
}
KERNELAB_DEVICE int __any_sync(unsigned mask, int vote) { return __nvvm_vote_any_sync(mask, vote); }
KERNELAB_DEVICE int __all_sync(unsigned mask, int vote) { return __nvvm_vote_all_sync(mask, vote); }
KERNELAB_DEVICE int __uni_sync(unsigned mask, int vote) { return __nvvm_vote_uni_sync(mask, vote); }

#define KERNELAB_REDUCTION(T, name, operation)                         \
    KERNELAB_DEVICE T __reduce_##name##_sync(unsigned mask, T value) { \
        return __nvvm_redux_sync_##operation(value, mask);             \
    }
KERNELAB_REDUCTION(int, add, add)
KERNELAB_REDUCTION(int, min, min)
KERNELAB_REDUCTION(int, max, max)
KERNELAB_REDUCTION(unsigned, add, add)
KERNELAB_REDUCTION(unsigned, min, umin)
KERNELAB_REDUCTION(unsigned, max, umax)
KERNELAB_REDUCTION(unsigned, and, and)
KERNELAB_REDUCTION(unsigned, or, or)
KERNELAB_REDUCTION(unsigned, xor, xor)
#undef KERNELAB_REDUCTION

// A shuffle moves 32 bits. Its last operand holds the width, and the lane past which nothing is fetched.
#define KERNELAB_SHUFFLE(T, name, mode, Lane, last_lane)                                                   \
    KERNELAB_DEVICE T name(unsigned mask, T value, Lane lane, int width = 32) {                            \
        using Words = int __attribute__((ext_vector_type(sizeof(T) / 4)));                                 \
        Words words = __builtin_bit_cast(Words, value);                                                    \
        for (unsigned i = 0; i < sizeof(T) / 4; ++i)                                                       \
            words[i] = __nvvm_shfl_sync_##mode##_i32(mask, words[i], lane, (32 - width) << 8 | last_lane); \
        return __builtin_bit_cast(T, words);                                                               \
    }
#define KERNELAB_EXCHANGES(T, Bits, width)                                                    \
    KERNELAB_SHUFFLE(T, __shfl_sync, idx, int, 31)                                            \
    KERNELAB_SHUFFLE(T, __shfl_up_sync, up, unsigned, 0)                                      \
    KERNELAB_SHUFFLE(T, __shfl_down_sync, down, unsigned, 31)                                 \
    KERNELAB_SHUFFLE(T, __shfl_xor_sync, bfly, int, 31)                                       \
    KERNELAB_DEVICE unsigned __match_any_sync(unsigned mask, T value) {                       \
        return __nvvm_match_any_sync_##width(mask, __builtin_bit_cast(Bits, value));          \
    }                                                                                         \
    KERNELAB_DEVICE unsigned __match_all_sync(unsigned mask, T value, int* same) {            \
        return __nvvm_match_all_sync_##width##p(mask, __builtin_bit_cast(Bits, value), same); \
    }
KERNELAB_EXCHANGES(int, int, i32)
KERNELAB_EXCHANGES(unsigned, int, i32)
KERNELAB_EXCHANGES(float, int, i32)
KERNELAB_EXCHANGES(long, long, i64)
KERNELAB_EXCHANGES(unsigned long, long, i64)
KERNELAB_EXCHANGES(long long, long, i64)
KERNELAB_EXCHANGES(unsigned long long, long, i64)
KERNELAB_EXCHANGES(double, long, i64)
#undef KERNELAB_EXCHANGES
#undef KERNELAB_SHUFFLE
