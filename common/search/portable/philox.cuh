// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011), the generator that cuRAND calls
// curandStatePhilox4_32_10_t. It has no state: it scrambles a counter under a key.

#pragma once

#include "search/portable/basics.cuh"

namespace kernelab::search {

/// The halves of a 64-bit product.
template <class Word>
struct Product {
    Word high;
    Word low;
};

/// The arithmetic of one trial at a time. cpu/lanes.hpp multiplies for SIMD registers of trials.
template <class Precision>
struct OneLane {
    using Real = Precision;
    using Number = Real;
    using Word = u32;

    static KERNELAB_PORTABLE Number as_signed(Word bits) { return static_cast<Real>(static_cast<int>(bits)); }

    static KERNELAB_PORTABLE Product<Word> multiply(Word a, u32 b) {
#ifdef __CUDA_ARCH__
        return {__umulhi(a, b), a * b};  // nvcc makes one instruction of this pair
#else
        return {static_cast<u32>(u64{a} * b >> 32), a * b};
#endif
    }
};

template <class Word>
struct FourWords {
    Word word[4];
};

template <class Lanes, class Word = typename Lanes::Word>
KERNELAB_PORTABLE FourWords<Word> philox(FourWords<Word> counter, u64 key) {
    u32 key_low = static_cast<u32>(key);
    u32 key_high = static_cast<u32>(key >> 32);

    for (int round = 0; round < 10; ++round) {
        const Product<Word> first = Lanes::multiply(counter.word[0], 0xD2511F53);
        const Product<Word> second = Lanes::multiply(counter.word[2], 0xCD9E8D57);
        counter = {{second.high ^ counter.word[1] ^ key_low, second.low,
                    first.high ^ counter.word[3] ^ key_high, first.low}};
        key_low += 0x9E3779B9;
        key_high += 0xBB67AE85;
    }
    return counter;
}

}  // namespace kernelab::search
