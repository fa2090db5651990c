// Philox on SIMD registers of trials. g++'s vector types take the ordinary operators, so all that it needs
// is a multiplication. KERNELAB_LANES is the number of 32-bit lanes. For scan.cpp alone.

#pragma once

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#include "search/portable/trial.cuh"

namespace kernelab::search {
namespace {  // each instruction set has its own copy

template <class Element, int lanes>
struct VectorOf {  // an alias template by itself would lose the attribute
    using Type [[gnu::vector_size(lanes * sizeof(Element))]] = Element;
};

template <class Element, int lanes>
using Vector = typename VectorOf<Element, lanes>::Type;

using Register = Vector<u32, KERNELAB_LANES>;
using Pairs = Vector<u64, KERNELAB_LANES / 2>;

/// In each four lanes, {a[a0], a[a1], b[b0], b[b1]}.
template <int a0, int a1, int b0, int b1>
KERNELAB_PORTABLE Register shuffle(Register a, Register b) {
    [[maybe_unused]] constexpr int pattern = a0 | a1 << 2 | b0 << 4 | b1 << 6;
#if KERNELAB_LANES == 16
    return Register(_mm512_maskz_shuffle_ps(0xffff, __m512(a), __m512(b), pattern));
#elif KERNELAB_LANES == 8
    return Register(_mm256_shuffle_ps(__m256(a), __m256(b), pattern));
#elif defined(__x86_64__)
    return Register(_mm_shuffle_ps(__m128(a), __m128(b), pattern));
#else
    return Register{a[a0], a[a1], b[b0], b[b1]};
#endif
}

/// g++ cannot find this for itself: it would multiply all 64 bits.
KERNELAB_PORTABLE Pairs multiply_low_words(Pairs a, u32 b) {
#if KERNELAB_LANES == 16
    // The form with a mask, because g++ 12 gives a false warning inside the plain one.
    return Pairs(_mm512_maskz_mul_epu32(0xff, __m512i(a), _mm512_set1_epi64(b)));
#elif KERNELAB_LANES == 8
    return Pairs(_mm256_mul_epu32(__m256i(a), _mm256_set1_epi64x(b)));
#elif defined(__x86_64__)
    return Pairs(_mm_mul_epu32(__m128i(a), _mm_set1_epi64x(b)));
#elif defined(__aarch64__)
    return Pairs(vmull_n_u32(vmovn_u64(uint64x2_t(a)), b));
#else
    return (a & 0xffffffff) * b;
#endif
}

/// A product needs two lanes, so the even lanes and the odd ones are multiplied apart. One shuffle
/// gathers their high halves, and one their low, but in the order 0, 2, 1, 3. draw_bits() puts that right.
KERNELAB_PORTABLE Product<Register> multiply_swapping(Register a, u32 b) {
    const auto even = Register(multiply_low_words(Pairs(a), b));
    const auto odd = Register(multiply_low_words(Pairs(a) >> 32, b));
    return {shuffle<1, 3, 1, 3>(even, odd), shuffle<0, 2, 0, 2>(even, odd)};
}

/// Each round waits for the last, so two registers of trials take turns.
struct TwoRegisters {
    struct Word {
        Register front;
        Register back;

        KERNELAB_PORTABLE Word operator^(Word other) const {
            return {front ^ other.front, back ^ other.back};
        }
        KERNELAB_PORTABLE Word operator^(u32 all) const { return {front ^ all, back ^ all}; }
        KERNELAB_PORTABLE Word operator+(u32 all) const { return {front + all, back + all}; }
    };

    static KERNELAB_PORTABLE Product<Word> multiply(Word a, u32 b) {
        const Product<Register> front = multiply_swapping(a.front, b);
        const Product<Register> back = multiply_swapping(a.back, b);
        return {{front.high, back.high}, {front.low, back.low}};
    }
};

/// A register of bits makes one of floats, or two of doubles.
template <class Real, class Use>
KERNELAB_PORTABLE void use_as_reals(Register bits, u32 k, int word, Use use) {
    constexpr int width = sizeof(Register) / sizeof(Real);
    const auto reals =
        __builtin_convertvector(Vector<int, KERNELAB_LANES>(bits), Vector<Real, KERNELAB_LANES>);
    Vector<Real, width> parts[KERNELAB_LANES / width];
    __builtin_memcpy(parts, &reals, sizeof parts);
    for (int part = 0; part < KERNELAB_LANES / width; ++part) use(k + part * width, word, parts[part]);
}

/// Calls `use(k, word, numbers)` with a word of trial_bits(), as signed reals, for the trials from number k
/// on. It goes past the last trial to a whole number of two registers.
template <class Real, class Use>
KERNELAB_PORTABLE void draw_bits(Trials trials, u32 group, Use use) {
    constexpr u32 lanes = KERNELAB_LANES;
    Register lane{};
    for (u32 i = 0; i < lanes; ++i) lane[i] = i;
    const TwoRegisters::Word offsets{lane, lane + lanes};

    for (u32 k = 0; k < trials.count; k += 2 * lanes) {
        const auto bits = trial_bits<TwoRegisters>(trials.series, offsets + (trials.first + k), group);
        for (int word = 0; word < 4; ++word) {
            // In each round, words 0 and 1 are made from a product of word 2, and words 2 and 3 from one of
            // word 0. So the first two always have their lanes swapped, and the last two never.
            const auto [front, back] = bits.word[word];
            use_as_reals<Real>(word < 2 ? shuffle<0, 2, 1, 3>(front, front) : front, k, word, use);
            use_as_reals<Real>(word < 2 ? shuffle<0, 2, 1, 3>(back, back) : back, k + lanes, word, use);
        }
    }
}

}  // namespace
}  // namespace kernelab::search
