// The cuda back end beside its two peers: the generator alone, and a launch and a copy for each stage.

#include <curand_kernel.h>

#include "kit/format.hpp"
#include "kit/transfer.hpp"
#include "search/bench/bench.hpp"
#include "search/cuda/launch.hpp"
#include "search/engine.hpp"

namespace kernelab::search {
namespace {

/// The ceiling of simple search: cuRAND's Philox on the same counters, with the least work that keeps the
/// compiler from dropping any of the four words. `all_bits` gets the exclusive or of them all.
__global__ void draw_only(u64 seed, u32 series, u32 count, u32* all_bits) {
    const uint2 key{static_cast<u32>(seed), static_cast<u32>(seed >> 32)};
    const u32 stride = gridDim.x * blockDim.x;
    u32 bits = 0;
#pragma unroll 4
    for (u32 trial = blockIdx.x * blockDim.x + threadIdx.x; trial < count; trial += stride) {
        const uint4 words = curand_Philox4x32_10({0, 0, series, trial}, key);
        bits ^= words.x ^ words.y ^ words.z ^ words.w;
    }
    for (int distance = 16; distance > 0; distance /= 2) bits ^= __shfl_xor_sync(0xffffffff, bits, distance);
    if (threadIdx.x % warpSize == 0) atomicXor(all_bits, bits);
}

kit::Problem check_draw_only(u64 seed) {
    constexpr u32 count = 100'003;
    kit::DeviceBuffer<u32> all_bits = kit::to_device(std::vector<u32>{0});
    draw_only<<<16, 256>>>(seed, 0, count, all_bits.data());
    u32 difference = kit::to_host(all_bits)[0];
    for (u32 trial = 0; trial < count; ++trial) {
        for (const u32 word : trial_bits<OneLane<float>>({seed, 0}, trial, 0).word) difference ^= word;
    }
    return difference == 0 ? kit::Problem{} : "its bits are not those of the search";
}

void measure_random(kit::Bench& bench) {
    bench.section("Simple search on the GPU: Rastrigin in 4 dimensions");
    const unsigned blocks = ample_blocks();
    const u32 count = bench.once() ? 1 << 16 : 1u << 31;
    kit::DeviceBuffer<u32> all_bits = kit::to_device(std::vector<u32>{0});

    const std::string ceiling = "Philox alone, kernel time";
    bench.measure({.name = ceiling,
                   .work = {static_cast<double>(count), "samples"},
                   .run = [&] { draw_only<<<blocks, 256>>>(bench.seed(), 0, count, all_bits.data()); },
                   .validate = [&] { return check_draw_only(bench.seed()); }});

    // About half a second's worth, whatever the device.
    const u64 samples = bench.once() ? count : u64{1 << 30} * bench.device().multiprocessors;
    measure_simple_search(bench, "cuda, whole search", ceiling,
                          {.backend = Backend::cuda, .max_evaluations = samples});
#ifdef KERNELAB_NVRTC
    // The first, untimed run compiles the kernel, and the others find it compiled.
    measure_simple_search(bench, "  as a formula", "cuda, whole search",
                          {.backend = Backend::cuda, .max_evaluations = samples}, true);
#else
    bench.skip("  as a formula", "needs NVRTC");
#endif
}

void measure_stages(kit::Bench& bench) {
    const u64 stages = bench.once() ? 40 : 2000;
    bench.section("Adaptive hypersquare on the GPU: " + kit::format_count(stages) + " stages of 1500 trials");

    Hypersquare first{.dimensions = 4};
    for (int i = 0; i < first.dimensions; ++i) {
        first.coordinate[i].bounds = {-4.0, 6.24};
        cover_bounds(first.coordinate[i]);
    }
    const StagePlan plan{Rule::adaptive, bench.seed(), 1500, 1, 1e-6, -1, 1500 * stages};
    const auto engine = make_cuda_engine({Function::rastrigin, first.dimensions, Precision::float32});

    const auto measure = [&](const std::string& name, const std::string& peer, auto run_stages) {
        Hypersquare search{};
        const kit::Row row =
            bench.measure({.name = name,
                           .clock = kit::Clock::round_trip,
                           .work = {static_cast<double>(stages), "stages"},
                           .peer = peer,
                           .run = [&] { (engine.get()->*run_stages)(search = first, plan); },
                           .validate = [&]() -> kit::Problem {
                               if (search.walk.stages != stages) return "it stopped early";
                               return check_best_value(search.walk.best_value, 1500 * stages);
                           }});
        if (!row.time) return;
        const double seconds = row.time->median / stages;
        bench.fact("a stage, " + name, kit::format_quantity(seconds, "s"), seconds);
    };
    // The peer is as lean as it can be: the fused kernel, the box as its argument, one copy to pinned memory.
    measure("launch and copy", "", &Engine::run_stage_by_stage);
    measure("inside one block", "launch and copy", &Engine::run_stages);
}

}  // namespace

void measure_device(kit::Bench& bench) {
    measure_random(bench);
    measure_stages(bench);
}

}  // namespace kernelab::search
