#include <algorithm>

#include "support.hpp"

namespace kernelab::sim::test {
namespace {

using Names = std::vector<std::string>;

Names profiled(const Counters& c) {
    Names counts;
    for (const std::uint64_t value :
         {c.global_load_requests, c.global_load_sectors, c.global_store_requests, c.global_store_sectors,
          c.shared_load_bank_conflicts, c.shared_store_bank_conflicts}) {
        counts.push_back(std::to_string(value));
    }
    return counts;
}

/// The rows of a table that was measured on a GPU, without its heading. Each is a name, six counts, and the
/// rest. A count that was not measured is a dash.
std::vector<Names> measured(const std::string& table) {
    std::vector<Names> rows;
    for (const std::string& line : split(os::read_text(SIM_PROGRAMS "/" + table), '\n'))
        rows.push_back(split(line, '\t'));
    return {rows.begin() + 1, rows.end()};
}

Names rows_that_differ(const std::vector<Launch>& launches, const std::vector<Names>& rows) {
    EXPECT_EQ(launches.size(), rows.size());
    Names different;
    for (std::size_t i = 0; i < std::min(launches.size(), rows.size()); ++i) {
        const auto agrees = [](const std::string& ours, const std::string& theirs) {
            return ours == theirs || theirs == "-";
        };
        if (!std::ranges::equal(profiled(launches[i].counters), std::span(rows[i]).subspan(1, 6), agrees))
            different.push_back(rows[i][0]);
    }
    return different;
}

// In each of those that differ, lanes part. docs/simulator.md explains them.
TEST(SimCounters, EqualNsightComputesOnPatterns) {
    const auto run = Built(os::read_file(SIM_PROGRAMS "/patterns.cu")).run();
    const std::vector<Names> rows = measured("patterns.tsv");
    Names names;
    for (const Names& row : rows) names.push_back(row[0]);
    ASSERT_EQ(split(run.outcome.output, '\n'), names);
    EXPECT_EQ(rows_that_differ(run.report.launches, rows),
              (Names{"loop_of_uneven_lengths", "loop_with_a_ragged_end", "triangle_of_loops"}));
}

TEST(SimCounters, EqualNsightComputesOnTiles) {
    const auto run = Built(os::read_file(SIM_PROGRAMS "/tiles.cu")).run();
    EXPECT_EQ(all_faults(run.report), "");
    const std::vector<Names> rows = measured("tiles.tsv");
    ASSERT_EQ(rows_that_differ(run.report.launches, rows), Names{});
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Counters& counters = run.report.launches.at(i).counters;
        EXPECT_EQ(counters.async_copies, rows[i][0].starts_with("cp.async") ? 1U : 0U) << rows[i][0];
        if (rows[i][0].starts_with("wmma")) {
            EXPECT_EQ(std::to_string(counters.matrix_products), rows[i].at(7)) << rows[i][0];
        }
    }
}

TEST(SimCounters, TensorCoresCountTheirWorkAndTakeTimeOverIt) {
    const auto run = Built(R"(#include <mma.h>
using namespace nvcuda::wmma;
template <class T, class Sum> __global__ void square(Sum* out, int rounds) {
    fragment<matrix_a, 16, 16, 16, T, row_major> a;
    fragment<matrix_b, 16, 16, 16, T, col_major> b;
    fragment<accumulator, 16, 16, 16, Sum> c;
    fill_fragment(a, 1); fill_fragment(b, 1); fill_fragment(c, 0);
    for (int i = 0; i < rounds; i += 4) {
        mma_sync(c, a, b, c); mma_sync(c, a, b, c); mma_sync(c, a, b, c); mma_sync(c, a, b, c);
    }
    store_matrix_sync(out + threadIdx.x / 32 * 256, c, 16, mem_row_major);
}
int main() {
    void* out;
    cudaMalloc(&out, 8 * 1024);
    square<half><<<1, 256>>>((float*)out, 1000);
    square<signed char><<<1, 256>>>((int*)out, 1000);
    cudaFree(out);
})")
                         .run();
    ASSERT_EQ(run.report.launches.size(), 2U);
    for (const auto& [launch, us] : {std::pair{run.report.launches[0], 32}, {run.report.launches[1], 16}}) {
        EXPECT_EQ(launch.counters.matrix_products, 8U * 1000 * 2);
        EXPECT_EQ(launch.counters.matrix_multiply_adds, 8U * 1000 * 16 * 16 * 16);
        EXPECT_EQ(launch.bottleneck, "tensor cores");
        EXPECT_NEAR(launch.span.end_us - launch.span.start_us, 3 + us, 0.01);
    }
}

TEST(SimCounters, SharedAtomicsConflictBetweenDifferentWordsOfABank) {
    const auto run = Built(R"(__global__ void count(unsigned* out, int stride) {
    __shared__ unsigned counters[1024];
    counters[threadIdx.x * stride] = 0;
    __syncwarp();
    atomicAdd(&counters[threadIdx.x * stride], 1);
    __syncwarp();
    out[threadIdx.x] = counters[0];
}
int main() {
    unsigned* out;
    cudaMalloc(&out, 32 * sizeof(unsigned));
    for (int stride : {0, 1, 2, 32}) count<<<1, 32>>>(out, stride);
    cudaFree(out);
})")
                         .run();
    std::vector<std::uint64_t> conflicts;
    for (const Launch& launch : run.report.launches)
        conflicts.push_back(launch.counters.shared_atomic_bank_conflicts);
    EXPECT_EQ(conflicts, (std::vector<std::uint64_t>{0, 0, 1, 31}));
}

#ifdef SIM_SOLUTIONS
// In the first that differs, nvcc splits a float4 that is stored. In the others, lanes leave a loop apart.
TEST(SimCounters, EqualNsightComputesOnTheSolutionsAndRegistersAreNear) {
    std::vector<Launch> launches;
    for (const char* sizes : {"whole", "ragged"}) {
        const Report report =
            frontend::run_program(SIM_SOLUTIONS, {.arguments = {sizes}, .streams = os::Streams::merged})
                .report;
        EXPECT_EQ(all_faults(report), "");
        launches.insert(launches.end(), report.launches.begin(), report.launches.end());
    }
    const std::vector<Names> rows = measured("solutions.tsv");
    ASSERT_EQ(rows_that_differ(launches, rows),
              (Names{"ragged by_warp::sum_row_by_warp", "ragged sum_variant::reduce_rows",
                     "ragged managed::sum_each_list"}));

    for (std::size_t i = 0; i < launches.size(); ++i) {
        const double registers = std::stod(rows.at(i).at(7));
        EXPECT_NEAR(launches[i].estimate.registers, registers, std::max(10.0, 0.4 * registers)) << rows[i][0];
    }
}
#endif

TEST(SimEstimates, ReachTheReportTheTablesAndTheApi) {
    const auto run = Built(R"(template <int N> __device__ void churn(float* a, int rounds) {
    float v[N];
    _Pragma("unroll") for (int i = 0; i < N; ++i) v[i] = a[i];
    for (int round = 0; round < rounds; ++round) {
        _Pragma("unroll") for (int i = 0; i < N; ++i) v[i] = v[i] * v[(i + 1) % N] + 1;
    }
    if (threadIdx.x == 0) { _Pragma("unroll") for (int i = 0; i < N; ++i) a[N + i] = v[i]; }
}
__global__ void lean(float* a, int rounds) { churn<2>(a, rounds); }
__global__ void greedy(float* a, int rounds) { churn<100>(a, rounds); }
__global__ void __launch_bounds__(256, 4) bounded(float* a, int rounds) { churn<100>(a, rounds); }
__global__ void indexed(float* a, int rounds) {
    float own[16] = {};
    for (int i = 0; i < rounds; ++i) own[(i + threadIdx.x) % 16] += a[i];
    a[256 + threadIdx.x] = own[rounds % 16];
}
int main() {
    float* a;
    cudaMalloc(&a, 4096); cudaMemset(a, 0, 4096);
    for (auto kernel : {lean, greedy, bounded, indexed}) {
        cudaFuncAttributes attributes;
        int blocks;
        cudaFuncGetAttributes(&attributes, kernel);
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, 256, 0);
        printf("%d %zu %d %d\n", attributes.numRegs, attributes.localSizeBytes, blocks, attributes.maxThreadsPerBlock);
        kernel<<<1, 256>>>(a, 3);
    }
    greedy<<<1, 1024>>>(a, 3);
    puts(cudaGetErrorName(cudaGetLastError()));
})")
                         .run();
    const std::vector<Launch>& launches = run.report.launches;
    ASSERT_EQ(launches.size(), 4U);
    const Names printed = split(run.outcome.output, '\n');
    const unsigned occupancies[] = {100, 25, 50, 100};
    const unsigned largest_blocks[] = {1024, 512, 256, 1024};
    for (std::size_t i = 0; i < launches.size(); ++i) {
        const Resources& estimate = launches[i].estimate;
        EXPECT_EQ(estimate.occupancy_percent, occupancies[i]) << launches[i].kernel;
        EXPECT_EQ(printed.at(i),
                  os::join(Names{number(estimate.registers), number(estimate.local_bytes),
                                 number(estimate.resident_blocks), std::to_string(largest_blocks[i])},
                           " "));
    }
    EXPECT_EQ(printed.at(4), "cudaErrorLaunchOutOfResources");
    EXPECT_EQ(launches[2].estimate.registers, 64U);
    EXPECT_EQ(launches[1].counters.local_requests, 0U);
    EXPECT_GT(launches[3].counters.local_requests, 0U);
    EXPECT_NE(describe_counters(run.report).find("registers and 64 bytes of local memory a thread; 8 blocks"),
              std::string::npos)
        << describe_counters(run.report);

    // A report that was stored without them can still be read.
    const Report stored = parse_report(os::replace_all(
        os::replace_all(to_json(run.report), "estimated_", "unknown_"), "local_requests", "unknown"));
    EXPECT_EQ(describe_counters(stored).find("Estimated"), std::string::npos);
}

// The first is the plainest.
TEST(SimCounters, DoNotDependOnTheSpellingOrTheSchedule) {
    const Built program(R"(
#define KERNEL(name) __global__ void name(const float* a, float* out, int n)
#define LANE threadIdx.x
KERNEL(plain) { float s = 0; for (int i = LANE; i < n; i += 32) if (i % 3) s += a[i]; out[LANE] = s; }
KERNEL(with_continue) { float s = 0; for (int i = LANE; i < n; i += 32) { if (i % 3 == 0) continue; s += a[i]; } out[LANE] = s; }
KERNEL(with_break) { float s = 0; for (int i = LANE - 32;;) { if ((i += 32) >= n) break; if (i % 3 == 0) continue; s += a[i]; } out[LANE] = s; }
KERNEL(by_pointer) { float s = 0; const float* p = a + LANE; while (p < a + n) { s += (p - a) % 3 ? *p : 0; p += 32; } out[LANE] = s; }
KERNEL(nested) { float s = 0; for (int b = 0; b < n; b += 320) for (int i = b + LANE; i < min(n, b + 320); i += 32) if (i % 3) s += a[i]; out[LANE] = s; }
__device__ float get(const float* a, int i) { if (i % 3 == 0) return 0; return __ldg(a + i); }
KERNEL(with_helper) { float s = 0; int i = LANE; do s += get(a, i); while ((i += 32) < n); out[LANE] = s; }
KERNEL(with_shuffles) { float s = 0; for (int b = 0; b < n; b += 32) { int i = b + LANE; s += __shfl_xor_sync(~0u, i < n && i % 3 ? a[i] : 0, 1); } out[LANE] = s; }
int main() {
    float *a, *out;
    cudaMalloc(&a, 400000); cudaMalloc(&out, 128); cudaMemset(a, 0, 400000);
    for (auto kernel : {plain, with_continue, with_break, by_pointer, nested, with_helper, with_shuffles}) kernel<<<1, 32>>>(a, out, 64008);
})");
    for (const std::uint64_t seed : {0, 9}) {
        const Report report = program.run({}, seed).report;
        ASSERT_EQ(report.launches.size(), 7U);
        for (const Launch& launch : report.launches)
            EXPECT_EQ(profiled(launch.counters), (Names{"2001", "8001", "1", "4", "0", "0"}))
                << launch.kernel;
    }
}

TEST(SimCounters, BelongToLinesAndIncludeCopiesAndTheTimeline) {
    const Report report = Built(R"(template <int Step> __global__ void work(int* data) {
    __shared__ int tile[64];
    tile[threadIdx.x] = data[Step * threadIdx.x];
    __syncthreads();
    if (threadIdx.x % 4 == 0) atomicAdd(data + 1, tile[63 - threadIdx.x]);
}
int main() {
    int *host, *a, *b;
    cudaStream_t first, second;
    cudaMallocHost(&host, 1 << 20); cudaMalloc(&a, 1 << 20); cudaMalloc(&b, 1 << 20);
    memset(host, 0, 1 << 20);
    cudaStreamCreate(&first); cudaStreamCreate(&second);
    cudaMemcpyAsync(a, host, 1 << 20, cudaMemcpyHostToDevice, first);
    cudaMemcpyAsync(b, host, 1 << 20, cudaMemcpyHostToDevice, second);
    work<8><<<3, 64, 0, first>>>(a);
})")
                              .run()
                              .report;
    EXPECT_EQ(all_faults(report), "");
    ASSERT_EQ(report.launches.size(), 1U);
    const Launch& launch = report.launches[0];
    const auto at = [&](int line) {
        return std::ranges::find(launch.lines, line, [](const auto& each) { return each.place.line; })
            ->counters;
    };
    EXPECT_EQ(launch.kernel, "work<8>");
    EXPECT_EQ(launch.shared_bytes, 256U);
    EXPECT_EQ(at(3).global_load_sectors, 6U * 32);
    EXPECT_EQ(at(3).global_load_bytes, 6U * 128);
    EXPECT_EQ(at(4).barriers, 3U);
    EXPECT_EQ(at(5).global_atomics, 3U * 16);
    EXPECT_LT(launch.counters.lane_steps, 32 * launch.counters.warp_steps);

    ASSERT_EQ(report.copies.size(), 2U);
    EXPECT_EQ(report.copies[1].bytes, 1U << 20);
    EXPECT_TRUE(report.copies[1].pinned);
    EXPECT_EQ(report.copies[1].span.start_us, report.copies[0].span.end_us);  // one engine uploads
    EXPECT_EQ(launch.span.start_us, report.copies[1].span.start_us);          // and the kernel runs beside it
    EXPECT_EQ(to_json(parse_report(to_json(report))), to_json(report));
}

TEST(SimCounters, TellConstantsTexturesAndChildrenApart) {
    const Report report = Built(R"(__constant__ int table[4];
__global__ void child(cudaTextureObject_t texture, int* out) {
    out[threadIdx.x] = table[threadIdx.x % 4] + tex1Dfetch<int>(texture, threadIdx.x);
}
__global__ void parent(cudaTextureObject_t texture, int* out) { child<<<1, 64>>>(texture, out); }
int main() {
    int *in, *out;
    cudaMalloc(&in, 256); cudaMalloc(&out, 256); cudaMemset(in, 0, 256);
    cudaResourceDesc resource{cudaResourceTypeLinear};
    resource.res.linear = {in, cudaCreateChannelDesc<int>(), 256};
    cudaTextureDesc sampling{};
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    parent<<<1, 1>>>(texture, out);
})")
                              .run()
                              .report;
    EXPECT_EQ(all_faults(report), "");
    ASSERT_EQ(report.launches.size(), 2U);
    const Launch& child = report.launches[1];
    EXPECT_EQ(report.launches[0].depth, 0U);
    EXPECT_EQ(child.depth, 1U);
    EXPECT_EQ(child.counters.constant_requests, 2U);
    EXPECT_EQ(child.counters.constant_replays, 6U);
    EXPECT_EQ(child.counters.texture_requests, 2U);
    EXPECT_EQ(child.counters.global_load_requests, 0U);
}

TEST(SimSamples, ShowTheFirstWarpsTheCostliestAndTheRacers) {
    const Built program(R"(__global__ void k(int* out) {
    extern __shared__ int tile[];
    if (threadIdx.x != 1) tile[threadIdx.x < 96 ? threadIdx.x : 32 * (threadIdx.x - 93) % 1024] = 1;
    if (threadIdx.x % 100 == 0) *out = threadIdx.x;
}
int main() { int* out; cudaMalloc(&out, 4); k<<<1, 104, 4096>>>(out); })");
    EXPECT_TRUE(program.run().report.launches.at(0).samples.empty());
    setenv("KERNELAB_SIM_SAMPLES", "2", 1);
    const Report report = program.run().report;
    unsetenv("KERNELAB_SIM_SAMPLES");

    const std::vector<Sample>& samples = report.launches.at(0).samples;
    ASSERT_EQ(samples.size(), 5U);
    EXPECT_EQ(samples[0].kind + " " + samples[0].buffer, "shared-store tile");
    EXPECT_EQ(samples[0].offsets[1], -1);
    EXPECT_EQ(samples[1].offsets[2], 4 * 34);
    EXPECT_EQ(samples[2].warp, 3U);
    EXPECT_EQ(samples[2].bank_conflicts, 7U);
    ASSERT_EQ(report.faults.size(), 1U);
    EXPECT_EQ(report.faults[0].racers.at(0).id.thread[0], 100U);
    EXPECT_EQ(report.faults[0].racers.at(1).id.thread[0], 0U);
}

TEST(SimRaces, ATileOverwrittenEarlyIsNoLostUpdate) {
    const Built program(R"(__global__ void k(int* out, int rounds) {
    __shared__ int tile[64];
    int sum = 0;
    for (int round = 0; round < rounds; ++round) {
        tile[threadIdx.x] = round;
        __syncthreads();
        for (int i = 0; i < 64; ++i) sum += tile[i];
    }
    out[threadIdx.x] = sum;
}
int main() { int* out; cudaMalloc(&out, 256); k<<<1, 64>>>(out, 3); })");
    const std::string said = all_faults(program.run().report);
    EXPECT_NE(said.find("A __syncthreads() is missing"), std::string::npos) << said;
}

TEST(SimChildren, EndlessRecursionEnds) {
    const Report report =
        Built("__global__ void again() { again<<<1, 1>>>(); }\nint main() { again<<<1, 1>>>(); }")
            .run()
            .report;
    ASSERT_EQ(report.faults.size(), 1U);
    EXPECT_EQ(report.faults[0].kind, "step-limit");
}

}  // namespace
}  // namespace kernelab::sim::test
