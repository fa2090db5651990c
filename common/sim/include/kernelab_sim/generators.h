// XORWOW and Philox, with cuRAND's bits for the same seed, subsequence and offset.
// States are advanced inline, so that a state which threads share is seen as a race.
//
// curand_kernel.h includes this, after it has declared the maths, bits_as() and the two macros
// that functions begin with.

#pragma once

namespace kernelab_sim {

/// Box-Muller makes normal numbers in pairs; the second waits here.
struct Spares {
    double wide;
    float single;
    bool has_wide;
    bool has_single;
};

struct Xorshift {
    unsigned words[5];
};
/// The state after `count` x 2^`shift` draws.
KERNELAB_SIM_JUMP Xorshift advance(Xorshift state, unsigned long long count, int shift);

}  // namespace kernelab_sim

struct curandStateXORWOW {
    kernelab_sim::Xorshift xorshift;
    unsigned weyl;
    kernelab_sim::Spares spares;
    unsigned long long padding;  ///< to cuRAND's 48 bytes
};
using curandStateXORWOW_t = curandStateXORWOW;
using curandState = curandStateXORWOW;
using curandState_t = curandStateXORWOW;

struct curandStatePhilox4_32_10 {
    uint4 ctr;
    uint4 output;
    uint2 key;
    unsigned used;  ///< of the output's four words
    kernelab_sim::Spares spares;
};
using curandStatePhilox4_32_10_t = curandStatePhilox4_32_10;

KERNELAB_SIM_GENERATOR unsigned curand(curandStateXORWOW* state) {
    unsigned* v = state->xorshift.words;
    const unsigned t = v[0] ^ v[0] >> 2;
    const unsigned last = v[4];
    const unsigned next = last ^ last << 4 ^ t ^ t << 1;
    state->xorshift = {{v[1], v[2], v[3], last, next}};
    return next + (state->weyl += 362437);
}
KERNELAB_SIM_GENERATOR void skipahead(unsigned long long count, curandStateXORWOW* state) {
    const kernelab_sim::Xorshift before = state->xorshift;
    const kernelab_sim::Xorshift after = kernelab_sim::advance(before, count, 0);
    state->xorshift = after;
    state->weyl += 362437 * static_cast<unsigned>(count);
}
KERNELAB_SIM_GENERATOR void skipahead_sequence(unsigned long long count, curandStateXORWOW* state) {
    const kernelab_sim::Xorshift before = state->xorshift;
    const kernelab_sim::Xorshift after = kernelab_sim::advance(before, count, 67);
    state->xorshift = after;
}
KERNELAB_SIM_GENERATOR void curand_init(unsigned long long seed, unsigned long long subsequence,
                                        unsigned long long offset, curandStateXORWOW* state) {
    const unsigned low = 1099087573u * (static_cast<unsigned>(seed) ^ 0xaad26b49u);
    const unsigned high = 2591861531u * (static_cast<unsigned>(seed >> 32) ^ 0xf7dcefddu);
    curandStateXORWOW fresh{};
    fresh.xorshift = {
        {123456789u + low, 362436069u ^ low, 521288629u + high, 88675123u ^ high, 5783321u + low}};
    fresh.weyl = 6615241u + low + high;
    skipahead_sequence(subsequence, &fresh);
    skipahead(offset, &fresh);
    *state = fresh;
}

namespace kernelab_sim {

KERNELAB_SIM_GENERATOR void advance(curandStatePhilox4_32_10* state, __uint128_t blocks) {
    const uint4 counter = bits_as<uint4>(bits_as<__uint128_t>(state->ctr) + blocks);
    const uint2 key = state->key;
    const uint4 output = curand_Philox4x32_10(counter, key);
    state->ctr = counter;
    state->output = output;
}

KERNELAB_SIM_GENERATOR float unit(unsigned bits) { return static_cast<float>(bits) * 0x1p-32f + 0x1p-33f; }
KERNELAB_SIM_GENERATOR double unit(unsigned low, unsigned high) {
    return static_cast<double>(low ^ static_cast<unsigned long long>(high) << 21) * 0x1p-53 + 0x1p-54;
}
KERNELAB_SIM_GENERATOR float2 box_muller(unsigned first, unsigned second) {
    const float radius = sqrtf(-2 * logf(unit(first)));
    const float angle = unit(second) * 6.2831855f;
    return {radius * sinf(angle), radius * cosf(angle)};
}
KERNELAB_SIM_GENERATOR double2 box_muller(uint4 bits) {
    const double radius = sqrt(-2 * log(unit(bits.x, bits.y)));
    const double half_turns = 2 * unit(bits.z, bits.w);
    return {radius * sinpi(half_turns), radius * cospi(half_turns)};
}

}  // namespace kernelab_sim

KERNELAB_SIM_GENERATOR void skipahead(unsigned long long count, curandStatePhilox4_32_10* state) {
    const __uint128_t words = static_cast<__uint128_t>(count) + state->used;
    state->used = words % 4;
    kernelab_sim::advance(state, words / 4);
}
KERNELAB_SIM_GENERATOR void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10* state) {
    kernelab_sim::advance(state, static_cast<__uint128_t>(count) << 64);
}
KERNELAB_SIM_GENERATOR void curand_init(unsigned long long seed, unsigned long long subsequence,
                                        unsigned long long offset, curandStatePhilox4_32_10* state) {
    curandStatePhilox4_32_10 fresh{};
    fresh.key = {static_cast<unsigned>(seed), static_cast<unsigned>(seed >> 32)};
    fresh.used = offset % 4;
    kernelab_sim::advance(&fresh, static_cast<__uint128_t>(subsequence) << 64 | offset / 4);
    *state = fresh;
}
KERNELAB_SIM_GENERATOR unsigned curand(curandStatePhilox4_32_10* state) {
    const unsigned used = state->used;
    const unsigned word = kernelab_sim::bits_as<__uint128_t>(state->output) >> 32 * (used % 4);
    state->used = (used + 1) % 4;
    if (used == 3) kernelab_sim::advance(state, 1);
    return word;
}
KERNELAB_SIM_GENERATOR uint4 curand4(curandStatePhilox4_32_10* state) {
    const unsigned spent = 32 * (state->used % 4);
    const auto rest = kernelab_sim::bits_as<__uint128_t>(state->output) >> spent;
    kernelab_sim::advance(state, 1);
    const auto next = kernelab_sim::bits_as<__uint128_t>(state->output) << 1 << (127 - spent);
    return kernelab_sim::bits_as<uint4>(rest | next);
}

template <class State>
KERNELAB_SIM_GENERATOR float curand_uniform(State* state) {
    return kernelab_sim::unit(curand(state));
}
KERNELAB_SIM_GENERATOR float4 curand_uniform4(curandStatePhilox4_32_10* state) {
    using kernelab_sim::unit;
    const uint4 bits = curand4(state);
    return {unit(bits.x), unit(bits.y), unit(bits.z), unit(bits.w)};
}
KERNELAB_SIM_GENERATOR double curand_uniform_double(curandStateXORWOW* state) {
    const unsigned low = curand(state);
    return kernelab_sim::unit(low, curand(state));
}
KERNELAB_SIM_GENERATOR double curand_uniform_double(curandStatePhilox4_32_10* state) {
    return (curand(state) + 1.0) * 0x1p-32;
}
KERNELAB_SIM_GENERATOR double2 curand_uniform2_double(curandStatePhilox4_32_10* state) {
    const uint4 bits = curand4(state);
    return {kernelab_sim::unit(bits.x, bits.y), kernelab_sim::unit(bits.z, bits.w)};
}

template <class State>
KERNELAB_SIM_GENERATOR float2 curand_normal2(State* state) {
    const unsigned first = curand(state);
    return kernelab_sim::box_muller(first, curand(state));
}
KERNELAB_SIM_GENERATOR float4 curand_normal4(curandStatePhilox4_32_10* state) {
    const float2 first = curand_normal2(state);
    const float2 second = curand_normal2(state);
    return {first.x, first.y, second.x, second.y};
}
template <class State>
KERNELAB_SIM_GENERATOR double2 curand_normal2_double(State* state) {
    return kernelab_sim::box_muller(uint4{curand(state), curand(state), curand(state), curand(state)});
}
template <class State>
KERNELAB_SIM_GENERATOR float curand_normal(State* state) {
    state->spares.has_single = !state->spares.has_single;
    if (!state->spares.has_single) return state->spares.single;
    const float2 pair = curand_normal2(state);
    state->spares.single = pair.y;
    return pair.x;
}
template <class State>
KERNELAB_SIM_GENERATOR double curand_normal_double(State* state) {
    state->spares.has_wide = !state->spares.has_wide;
    if (!state->spares.has_wide) return state->spares.wide;
    const double2 pair = curand_normal2_double(state);
    state->spares.wide = pair.y;
    return pair.x;
}
template <class State>
KERNELAB_SIM_GENERATOR float curand_log_normal(State* state, float mean, float deviation) {
    return expf(mean + deviation * curand_normal(state));
}
template <class State>
KERNELAB_SIM_GENERATOR double curand_log_normal_double(State* state, double mean, double deviation) {
    return exp(mean + deviation * curand_normal_double(state));
}
