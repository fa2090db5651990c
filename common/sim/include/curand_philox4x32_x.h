// The Philox generator's function.

#pragma once

#include <cuda_runtime.h>

/// Philox 4x32-10 (Salmon and others, 2011): four random words for each counter and key.
KERNELAB_HOST_DEVICE uint4 curand_Philox4x32_10(uint4 counter, uint2 key) {
    constexpr unsigned long long multipliers[] = {0xD2511F53, 0xCD9E8D57};
    for (int round = 0; round < 10; ++round, key.x += 0x9E3779B9, key.y += 0xBB67AE85) {
        const unsigned long long from_x = multipliers[0] * counter.x;
        const unsigned long long from_z = multipliers[1] * counter.z;
        counter =
            make_uint4(from_z >> 32 ^ counter.y ^ key.x, from_z, from_x >> 32 ^ counter.w ^ key.y, from_x);
    }
    return counter;
}
