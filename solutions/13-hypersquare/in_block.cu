// Stage 4: the whole adaptive search in one launch. Between two stages there is a barrier, where there
// was a copy to the host and a new launch.

#include <curand_kernel.h>

#include "hypersquare.hpp"
#include "kit/check.hpp"

namespace {

constexpr int threads_per_block = 384;

// BEGIN SOLUTION
constexpr int warps_per_block = threads_per_block / 32;

// A value's bits above a trial's index: the least key is the best trial.
using Key = unsigned long long;

__device__ Box box_around(const Point& centre, float side, const Problem& problem) {
    Box box;
    for (int i = 0; i < max_dimensions; ++i) {
        box.lower.x[i] = fmaxf(centre.x[i] - side / 2, problem.lower);
        box.upper.x[i] = fminf(centre.x[i] + side / 2, problem.upper);
    }
    return box;
}

// With an unsigned index, the compiler sees that the subsequence's upper half is the same for a whole
// stage, and takes the multiplications that depend on it alone out of the loop.
__device__ Point draw(const Box& box, std::uint64_t seed, int stage, unsigned index) {
    curandStatePhilox4_32_10_t state;
    curand_init(seed, static_cast<std::uint64_t>(stage) << 32 | index, 0, &state);
    const float4 u = curand_uniform4(&state);
    Point point{{u.x, u.y, u.z, u.w}};
    for (int i = 0; i < max_dimensions; ++i)
        point.x[i] = fminf(box.lower.x[i] + (box.upper.x[i] - box.lower.x[i]) * point.x[i], box.upper.x[i]);
    return point;
}

__device__ Key warp_min(Key key) {
    for (int distance = 16; distance > 0; distance /= 2)
        key = min(key, __shfl_xor_sync(0xffffffff, key, distance));
    return key;
}

// Every thread gets the block's least key. `slots` is shared memory, an entry for each warp.
__device__ Key block_min(Key key, Key* slots) {
    const int lane = threadIdx.x % 32;
    key = warp_min(key);
    if (lane == 0) slots[threadIdx.x / 32] = key;
    __syncthreads();
    return warp_min(slots[lane % warps_per_block]);  // a spare lane repeats an entry
}

// END SOLUTION
__global__ void run_search(Problem problem, Plan plan, Trial* history, Outcome* result) {
    // BEGIN SOLUTION: loop over the stages. In each, find the best trial as in stage 1, write it to the
    // history, and apply the adaptive rule. All threads must leave the loop together.
    // Stages use the two sets of slots in turn, so a fast warp cannot overwrite what a slow one still reads.
    __shared__ Key slots[2][warps_per_block];

    // Every thread applies the rule to a copy of its own. The copies agree, and nothing is broadcast.
    Outcome outcome{{0, INFINITY, {}}, 0};
    Trial centre{0, INFINITY, plan.start};
    float side = plan.side;
    int halvings = 0;

    while (outcome.stages < plan.max_stages && outcome.best.value > plan.target) {
        const int stage = outcome.stages++;
        const Box box = box_around(centre.point, side, problem);
        const auto point_of = [&](int index) { return draw(box, plan.seed, stage, index); };

        float least = INFINITY;
        unsigned least_index = 0;
        for (int index = threadIdx.x; index < plan.trials; index += threads_per_block) {
            const float value = objective(problem, point_of(index));
            if (value < least) {
                least = value;
                least_index = index;
            }
        }
        const Key key = block_min(Key{__float_as_uint(least)} << 32 | least_index, slots[stage % 2]);

        const int best_index = static_cast<int>(key & 0xffffffff);
        const Trial winner{best_index, __uint_as_float(key >> 32), point_of(best_index)};
        if (threadIdx.x == 0) history[stage] = winner;
        if (winner.value < outcome.best.value) outcome.best = winner;

        if (winner.value < centre.value) {
            centre = winner;
        } else if (++halvings < max_halvings) {
            side /= 2;
        } else {
            const float middle = (problem.lower + problem.upper) / 2;
            centre = {0, INFINITY, {{middle, middle, middle, middle}}};
            side = problem.upper - problem.lower;
            halvings = 0;
        }
    }
    if (threadIdx.x == 0) *result = outcome;
    // END SOLUTION
}

}  // namespace

void search_in_block(const Problem& problem, const Plan& plan, Trial* history, Outcome* outcome) {
    run_search<<<1, threads_per_block>>>(problem, plan, history, outcome);
    CUDA_CHECK(cudaGetLastError());
}
