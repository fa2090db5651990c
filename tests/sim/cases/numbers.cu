// Intrinsics and cuRAND. The expected values are those of NVIDIA's own.

#include <curand.h>
#include <curand_kernel.h>

#include <cstdio>

#include "cases.cuh"

__global__ void intrinsics(int* out, int zero) {
    const unsigned x = 0x00f01230 + zero;
    bool right = __popc(x) == 8 && __clz(x) == 8 && __ffs(x) == 5 && __clz(zero) == 32 && __brev(x) == 0x0c480f00;
    right &= __umulhi(x, 1 << 16) == 0xf0 && __mulhi(zero - 1, 5) == -1 && __mul24(zero - 3, 4) == -12;
    right &= __byte_perm(x, 0x77665544, 0x7410) == 0x77441230 && __funnelshift_l(x, 1, 12) == 0x100f;
    right &= __float2int_rn(2.5f + zero) == 2 && __float2int_rd(zero - 0.5f) == -1 && __float2uint_rz(zero - 3.f) == 0;
    right &= __float2int_rz(1e20f + zero) == 2147483647 && __saturatef(zero + 2.f) == 1 && __sad(zero, -4, 1) == 5;
    right &= cospif(zero + 0.5f) == 0 && sinpif(zero + 1.5f) == -1 && fabsf(rsqrtf(zero + 4.f) - 0.5f) < 1e-6f;
    right &= fabsf(__expf(zero + 1.f) - 2.7182818f) < 1e-5f && max(zero - 1, 1u) == ~0u;

    auto* counter = reinterpret_cast<unsigned*>(out);
    *counter = 2;
    right &= atomicInc(counter, 2) == 2 && atomicDec(counter, 7) == 0 && atomicXor(counter, 1) == 7;
    right &= atomicSub(out, 8) == 6 && atomicMin(out, -5) == -2 && atomicMax(counter, 1u) == 0u - 5;
    *out = right;
}
CORRECT(intrinsics_and_atomics) {
    const Device<int> out(1);
    intrinsics<<<1, 1>>>(out, 0);
    return out.all_are(1);
}

struct Draws {
    unsigned long long digest;  ///< of the integers
    double uniform;
    double normal;
};

template <class State>
__global__ void draw_many(Draws* draws) {
    Draws sums{};
    for (const unsigned long long number : {0ULL, 1ULL, 7ULL, 0xfffffffeULL, 0xfedcba9876543211ULL}) {
        State state;
        curand_init(3 * number, number, 5 * number, &state);
        skipahead(number / 3, &state);
        for (int i = 0; i < 5; ++i) {
            sums.digest = 31 * sums.digest + curand(&state);
            sums.uniform += curand_uniform(&state);
            sums.uniform += curand_uniform_double(&state);
            sums.normal += curand_normal(&state);
            sums.normal += curand_normal_double(&state);
            if constexpr (sizeof(State) == 64) {
                const uint4 four = curand4(&state);
                sums.digest += four.x + 3ULL * four.y + 5ULL * four.z + 7ULL * four.w;
            }
        }
    }
    *draws = sums;
}

template <class State>
static bool draws_are(Draws expected) {
    const Device<Draws> buffer(1);
    draw_many<State><<<1, 1>>>(buffer);
    const Draws draws = buffer.host()[0];
    std::printf("%lluULL, %.7f, %.5f\n", draws.digest, draws.uniform, draws.normal);
    return draws.digest == expected.digest && fabs(draws.uniform - expected.uniform) < 1e-6 &&
           fabs(draws.normal - expected.normal) < 1e-3;
}
CORRECT(xorwow_bits) { return draws_are<curandState>({12950299974383738085ULL, 23.6971040, 6.28361}); }
CORRECT(philox_bits) { return draws_are<curandStatePhilox4_32_10_t>({13206683998227231324ULL, 26.7298715, 2.49776}); }

/// A weighted sum of two calls' numbers, the second of which begins in the middle of a turn.
template <class T, class Generate>
static bool host_api_gives(curandRngType_t type, double expected, Generate generate) {
    constexpr int first = 10;
    constexpr int count = 270'000;
    const Device<T> numbers(count);
    curandGenerator_t generator = nullptr;
    curandCreateGenerator(&generator, type);
    curandSetPseudoRandomGeneratorSeed(generator, 7);
    curandSetGeneratorOffset(generator, 5000);
    generate(generator, numbers, first);
    generate(generator, numbers + first, count - first);
    double sum = 0;
    int weight = 0;
    for (const T number : numbers.host()) sum += double(number) * (weight++ % 7 - 3);
    curandDestroyGenerator(generator);
    return fabs(sum - expected) < 0.02;
}
static curandStatus_t normal_floats(curandGenerator_t generator, float* numbers, std::size_t count) {
    return curandGenerateNormal(generator, numbers, count, 1, 2);
}
CORRECT(host_api_numbers) {
    constexpr curandRngType_t xorwow = CURAND_RNG_PSEUDO_DEFAULT;
    constexpr curandRngType_t philox = CURAND_RNG_PSEUDO_PHILOX4_32_10;
    return host_api_gives<unsigned>(xorwow, -1611415055495.00, curandGenerate) &&
           host_api_gives<float>(xorwow, -2532.80, normal_floats) &&
           host_api_gives<float>(philox, -258.74, curandGenerateUniform) &&
           host_api_gives<double>(xorwow, -504.44, curandGenerateUniformDouble) &&
           host_api_gives<float>(philox, -409.15, normal_floats);
}

__global__ void results_through_pointers(float* parts, int* exponent, float x) {
    sincosf(x - x, &parts[0], &parts[1]);
    modff(x, &parts[2]);
    frexpf(x, exponent);
}
__global__ void add_parts(const float* parts, const int* exponent, float* sum) {
    *sum = parts[0] + parts[1] + parts[2] + *exponent;
}
CORRECT(maths_that_writes_memory) {
    const Device<float> parts(3), sum(1);
    const Device<int> exponent(1);
    results_through_pointers<<<1, 1>>>(parts, exponent, 5.5f);
    add_parts<<<1, 1>>>(parts, exponent, sum);
    return sum.all_are(9);
}

CORRECT(one_generator_for_two_distributions) {
    curandGenerator_t generator = nullptr;
    curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    float numbers[2] = {};
    curandGenerateNormal(generator, numbers, 2, 0, 1);
    curandGenerateUniform(generator, numbers, 2);
    return curandDestroyGenerator(generator) == CURAND_STATUS_SUCCESS && numbers[1] > 0 && numbers[1] <= 1;
}
