// Prints a digest of what each function of the device library gives, on edge values and seeded random ones.
// library.txt is its output when nvcc 13.0 builds it for an H200.
//
// With an argument it prints the rest, to compare two builds on a GPU: functions whose last bits are the
// hardware's own.

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <curand_kernel.h>

#include <cfloat>
#include <climits>
#include <cstdio>
#include <random>
#include <vector>

namespace cg = cooperative_groups;
using Bits = unsigned long long;

constexpr int threads = 64;
constexpr int cases = 512;

struct Operands {
    int i, j;
    unsigned u, v, w;
    long long l, m;
    Bits p, q;
    float x, y, z;
    double a, b, c;
};

// clang-format off
#define ROUNDED(F, r)                                                                                          \
    F(__fadd_##r(x, y)) F(__fsub_##r(x, y)) F(__fmul_##r(x, y)) F(__fdiv_##r(x, y)) F(__fmaf_##r(x, y, z))     \
    F(__frcp_##r(x)) F(__fsqrt_##r(x)) F(__dadd_##r(a, b)) F(__dsub_##r(a, b)) F(__dmul_##r(a, b))             \
    F(__ddiv_##r(a, b)) F(__fma_##r(a, b, c)) F(__drcp_##r(a)) F(__dsqrt_##r(a)) F(__double2float_##r(a))      \
    F(__float2int_##r(x)) F(__float2uint_##r(x)) F(__float2ll_##r(x)) F(__float2ull_##r(x))                    \
    F(__double2int_##r(a)) F(__double2uint_##r(a)) F(__double2ll_##r(a)) F(__double2ull_##r(a))                \
    F(__int2float_##r(i)) F(__uint2float_##r(u)) F(__ll2float_##r(l)) F(__ull2float_##r(p))                    \
    F(__ll2double_##r(l)) F(__ull2double_##r(p))
#define EXACT_MATHS(F, x, y, z)                                                                                \
    F(ceil(x)) F(floor(x)) F(trunc(x)) F(rint(x)) F(nearbyint(x)) F(round(x)) F(fabs(x)) F(sqrt(x))            \
    F(fmin(x, y)) F(fmax(x, y)) F(fdim(x, y)) F(fma(x, y, z)) F(fmod(x, y)) F(remainder(x, y))                 \
    F(copysign(x, y == y ? y : 1)) F(nextafter(x, y)) F(ilogb(x)) F(logb(x)) F(ldexp(x, i % 40))               \
    F(scalbln(x, (long)l)) F(llrint(x)) F(lround(x)) F(isnan(x)) F(isinf(x)) F(isfinite(x))                    \
    F(x == x && signbit(x)) F(min(x, y)) F(max(x, y))                                                          \
    F(BOTH(frexp(x, &whole), whole)) F(BOTH(modf(x, &x##_part), x##_part))                                     \
    F(BOTH(remquo(x, y, &whole), isfinite(x) && y == y && y != 0 ? whole : 0))
#define ATOMICS(F, T, x, y, scope)                                                                             \
    F(ON(T, x, atomicAdd##scope, y)) F(ON(T, x, atomicExch##scope, y)) F(ON(T, x, atomicMin##scope, y))        \
    F(ON(T, x, atomicMax##scope, y)) F(ON(T, x, atomicAnd##scope, y)) F(ON(T, x, atomicOr##scope, y))          \
    F(ON(T, x, atomicXor##scope, y)) F(ON(T, x, atomicCAS##scope, odd ? x : y, y))
#define EXCHANGES(F, x)                                                                                        \
    F(__shfl_sync(~0u, x, u % 64)) F(__shfl_sync(~0u, x, u % 64, 8)) F(__shfl_up_sync(~0u, x, 3, 16))          \
    F(__shfl_down_sync(~0u, x, 5)) F(__shfl_down_sync(~0u, x, 1, 4)) F(__shfl_xor_sync(~0u, x, 6, 8))          \
    F(__match_any_sync(~0u, x)) F(BOTH(__match_all_sync(~0u, t % 45 ? 1 : x, &whole), whole))
#define GROUP(F, g)                                                                                            \
    F(g.size()) F(g.thread_rank()) F(g.meta_group_rank()) F(g.meta_group_size()) F(g.shfl(a, u % g.size()))    \
    F(g.shfl_up(i, 2)) F(g.shfl_down(p, 3)) F(g.any(t % 45 == 0)) F(g.all(t % 45)) F(g.ballot(u % 3))          \
    F(g.match_any(u % 3)) F(cg::reduce(g, u, cg::plus<unsigned>())) F(cg::reduce(g, i, cg::less<int>()))       \
    F(cg::inclusive_scan(g, u)) F(cg::exclusive_scan(g, u))
#define DRAWS(F, s)                                                                                            \
    F(curand(&s)) F(curand_uniform(&s)) F(curand_uniform_double(&s)) F((skipahead(u, &s), curand(&s)))         \
    F((skipahead_sequence(v % 8, &s), curand(&s)))

#define EXACT(F)                                                                                               \
    F(__popc(u)) F(__popcll(p)) F(__clz(i)) F(__clzll(l)) F(__ffs(i)) F(__ffsll(l)) F(__brev(u))               \
    F(__brevll(p)) F(__fns(u, v % 32, j % 8)) F(__mulhi(i, j)) F(__umulhi(u, v)) F(__mul64hi(l, m))            \
    F(__umul64hi(p, q)) F(__mul24(i, j)) F(__umul24(u, v)) F(__sad(i, j, w)) F(__usad(u, v, w))                \
    F(__hadd(i, j)) F(__rhadd(i, j)) F(__uhadd(u, v)) F(__urhadd(u, v)) F(__byte_perm(u, v, w))                \
    F(__funnelshift_l(u, v, w)) F(__funnelshift_r(u, v, w)) F(__funnelshift_lc(u, v, w % 64))                  \
    F(__funnelshift_rc(u, v, w % 64)) F(abs(i)) F(llabs(l)) F(min(i, j)) F(min(i, v)) F(max(l, q))             \
    F(u << v % 40) F(l >> v % 70) F((unsigned char)x) F((short)a) F((signed char)x) F((unsigned short)a)       \
    F(min(x, b)) F(__saturatef(x)) F(__float_as_int(__int_as_float(i))) F(__double2hiint(__hiloint2double(i, j))) \
    F(__double2loint(__longlong_as_double(l))) F(__uint2double_rn(u))                                          \
    ROUNDED(F, rn) ROUNDED(F, rz) ROUNDED(F, ru) ROUNDED(F, rd) EXACT_MATHS(F, x, y, z) EXACT_MATHS(F, a, b, c) \
    ATOMICS(F, int, i, j, ) ATOMICS(F, unsigned, u, v, _block) ATOMICS(F, Bits, p, q, _system)                 \
    F(ON(int, i, atomicSub, j)) F(ON(unsigned, u, atomicSub, v)) F(ON(unsigned, u % 4, atomicInc, v % 4))      \
    F(ON(unsigned, u % 4, atomicDec, v % 4)) F(ON(long long, l, atomicMin, m)) F(ON(float, x, atomicExch, y))  \
    F(ON(float, i, atomicAdd, (float)j)) F(ON(double, a, atomicAdd, b))                                        \
    F(ON(unsigned short, u, atomicCAS, odd ? u : v, v))                                                        \
    F(__ldg(&in[t].x)) F(__ldca(&in[t].a)) F(__ldcg((const signed char*)&in[t].i))                             \
    F(__ldcs((const short*)&in[t].i)) F(__ldlu((const int2*)&in[t].l).y) F(__ldcv(quads + t).w)                \
    F((__stcg((short*)cell, (short)i), *(short*)cell)) F((__stwt((double2*)cell, make_double2(a, b)), cell->y)) \
    F(__isGlobal(cell)) F(__isShared(cell))                                                                    \
    EXCHANGES(F, i) EXCHANGES(F, p) EXCHANGES(F, (double)(u % 3)) F(__ballot_sync(~0u, u % 3))                 \
    F(__any_sync(~0u, t % 45 == 0)) F(__all_sync(~0u, t % 45)) F(__uni_sync(~0u, t % 90 < 45))                 \
    F(__reduce_add_sync(~0u, u)) F(__reduce_min_sync(~0u, i)) F(__reduce_max_sync(~0u, u))                     \
    F(__reduce_xor_sync(~0u, u)) F(__syncthreads_count(odd)) F(__syncthreads_and(t % 99))                      \
    F(__syncthreads_or(t % 99 == 0)) F(warpSize)                                                               \
    F(block.thread_rank()) F(cg::this_grid().thread_rank()) F(cg::this_grid().size())                          \
    F(cg::tiled_partition(block, 8).thread_rank()) F(cg::tiled_partition(block, 8).size())                     \
    GROUP(F, warp) GROUP(F, tile)                                                                              \
    DRAWS(F, philox) F(curand4(&philox).z) F(curand_uniform4(&philox).w) DRAWS(F, xorwow)                      \
    F(tex1Dfetch<int>(words, t)) F(tex1Dfetch<char4>(bytes, t).z)
#define IN_BRANCH(F) GROUP(F, active) GROUP(F, part)
#define THE_REST(F)                                                                                            \
    F(__sinf(x)) F(__cosf(x)) F(__tanf(x)) F(__expf(x)) F(__exp10f(x)) F(__logf(x)) F(__log2f(x))              \
    F(__log10f(x)) F(__powf(x, y)) F(__fdividef(x, y)) F(__tanhf(x)) F(rsqrtf(x)) F(rsqrt(a)) F(expf(x))       \
    F(pow(x, i % 4)) F(BOTH((sincosf(x, &x_part, &z), z), x_part))
// clang-format on

template <class T>
__device__ Bits bits(T value) {
    Bits result = 0;
    if (value != value) return ~result;  // one NaN for all
    memcpy(&result, &value, sizeof value);
    return result;
}

#define BOTH(first, second)                \
    [&] {                                  \
        const Bits result = bits(first);   \
        return result * 31 + bits(second); \
    }()
/// An atomic's result, and what it leaves in memory.
#define ON(T, before, atomic, ...) BOTH((*(T*)cell = before, atomic((T*)cell, __VA_ARGS__)), *(T*)cell)
#define RECORD(...) out[cases * row++ + t] = bits(__VA_ARGS__);
#define NAME(...) #__VA_ARGS__,

template <bool IsExact>
__global__ void __launch_bounds__(threads)
    evaluate(const Operands* in, const uint4* quads, ulonglong2* cells, cudaTextureObject_t words,
             cudaTextureObject_t bytes, Bits* out) {
    const int t = blockIdx.x * blockDim.x + threadIdx.x;
    Operands operands = in[t];
    int &i = operands.i, &j = operands.j;
    unsigned &u = operands.u, &v = operands.v, &w = operands.w;
    long long &l = operands.l, &m = operands.m;
    Bits &p = operands.p, &q = operands.q;
    float &x = operands.x, &y = operands.y, &z = operands.z;
    double &a = operands.a, &b = operands.b, &c = operands.c;
    const bool odd = w % 2 == 1;
    ulonglong2* cell = cells + t;
    int whole = 0;
    float x_part = 0;
    double a_part = 0;

    int row = 0;
    if constexpr (IsExact) {
        const cg::thread_block block = cg::this_thread_block();
        const auto warp = cg::tiled_partition<32>(block);
        const auto tile = cg::tiled_partition<8>(warp);
        curandStatePhilox4_32_10 philox;
        curand_init(p, q, w, &philox);
        curandState xorwow;
        curand_init(p, t, w % 100, &xorwow);

        __syncwarp();
        if (odd) {
            const cg::coalesced_group active = cg::coalesced_threads();
            const cg::coalesced_group part = cg::tiled_partition(active, 4);
            IN_BRANCH(RECORD)
        }
        row = __reduce_max_sync(~0u, row);
        EXACT(RECORD)
    } else {
        THE_REST(RECORD)
    }
}

std::vector<Operands> make_operands() {
    const long long integers[] = {0,       1,       -1,      2,        31,        32,
                                  1 << 23, INT_MAX, INT_MIN, UINT_MAX, LLONG_MAX, LLONG_MIN};
    const double reals[] = {0.0,     -0.0,        0.5,   -0.5,     1.5,       2.5,  -2.5,
                            3,       0.49999997f, 1e-40, 4.9e-324, 3e9,       -3e9, 1e19,
                            FLT_MAX, -FLT_MAX,    1e300, INFINITY, -INFINITY, NAN};
    std::mt19937_64 random(1);
    const auto integer = [&] {
        return random() % 3 == 0 ? integers[random() % std::size(integers)] : random();
    };
    const auto real = [&] {
        if (random() % 3 == 0) return reals[random() % std::size(reals)];
        const double digits = static_cast<long long>(random());
        return ldexp(digits, random() % 20 - 70);
    };
    std::vector<Operands> all(cases);
    for (Operands& each : all) {
        each.i = integer(), each.j = integer(), each.u = integer(), each.v = integer(), each.w = integer();
        each.l = integer(), each.m = integer(), each.p = integer(), each.q = integer();
        each.x = real(), each.y = real(), each.z = real(), each.a = real(), each.b = real(), each.c = real();
    }
    return all;
}

template <class T>
T* upload(const std::vector<T>& values) {
    T* copy = nullptr;
    cudaMalloc(&copy, values.size() * sizeof(T));
    cudaMemcpy(copy, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
    return copy;
}

template <class T>
cudaTextureObject_t texture_over(void* memory) {
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {memory, cudaCreateChannelDesc<T>(), cases * sizeof(T)};
    const cudaTextureDesc sampling{};
    cudaTextureObject_t texture = 0;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    return texture;
}

int main(int count, char**) {
    using Names = std::vector<const char*>;
    const bool is_exact = count == 1;
    const Names names = is_exact ? Names{IN_BRANCH(NAME) EXACT(NAME)} : Names{THE_REST(NAME)};
    std::vector<Bits> results(cases * names.size());
    std::vector<uint4> values(cases);
    for (unsigned t = 0; t < cases; ++t) values[t] = {t, t * 0x01234567, t * 0x89abcdef, ~t};

    const Operands* in = upload(make_operands());
    uint4* quads = upload(values);
    ulonglong2* cells = upload(std::vector<ulonglong2>(cases));
    Bits* out = upload(results);
    const cudaTextureObject_t words = texture_over<int>(quads);
    const cudaTextureObject_t bytes = texture_over<char4>(quads);
    const auto kernel = is_exact ? evaluate<true> : evaluate<false>;
    kernel<<<cases / threads, threads>>>(in, quads, cells, words, bytes, out);
    if (cudaMemcpy(results.data(), out, results.size() * sizeof(Bits), cudaMemcpyDeviceToHost) != cudaSuccess)
        return 1;

    const Bits* result = results.data();
    for (const char* name : names) {
        Bits digest = 0;
        for (int t = 0; t < cases; ++t) digest = (digest ^ digest >> 29 ^ *result++) * 0x9e3779b97f4a7c15;
        printf("%08llx %s\n", digest >> 32, name);
    }
}
