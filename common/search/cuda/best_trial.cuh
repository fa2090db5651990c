// Simple random search, fused: a trial is drawn, evaluated and compared in registers. All that reaches
// global memory is one winner for each block.

#pragma once

#include "search/cuda/arg_min.cuh"
#include "search/cuda/sampler.cuh"
#include "search/cuda/screened.cuh"
#include "search/cuda/shapes.cuh"

namespace kernelab::search {

/// The best trial of this thread's first `batches` batches, each of `size` consecutive trials.
///
/// A trial takes some 60 instructions, so the three that keep the winner's index are worth saving: the loop
/// only notes which batch had the least value, and that one is tried again.
template <u32 size, class Sampler>
__device__ __forceinline__ Best<float> best_in_batches(const Sampler& sampler, u32 first, u32 stride,
                                                       u32 batches) {
    Best<float> best_batch;
    for (; batches > 0; --batches, first += stride) {
        float least = sampler.value(first);
#pragma unroll
        for (u32 k = 1; k < size; ++k) least = fminf(least, sampler.value(first + k));
        best_batch.offer(least, first);
    }

    Best<float> best;
    if (best_batch.value == best.value) return best;  // no trial had a value
    const Sampler again = sampler;                    // so that no skipped point is counted twice
#pragma unroll 1
    for (u32 k = 0; k < size; ++k) best.offer(again.value(best_batch.trial + k), best_batch.trial + k);
    return best;
}

template <class Real, int fixed_dimensions, class Objective>
__global__ void __launch_bounds__(best_trial_threads)
    find_best_trial(const Box box, const Trials trials, Best<double>* winners, const Objective objective,
                    u64* skipped) {
    __shared__ Axis<Real> axes[max_dimensions];
    __shared__ BlockBest<Real, best_trial_threads> block;

    const int thread = threadIdx.x;
    if (thread < box.dimensions) axes[thread] = box.axis[thread].template as<Real>();
    __syncthreads();

    const Sampler<Real, fixed_dimensions, Screened<Objective>> sampler{
        trials.series, axes, box.dimensions, {objective}};
    Best<Real> best;
    const u32 stride = gridDim.x * best_trial_threads;
    const u32 place = blockIdx.x * best_trial_threads + thread;
    u32 done = 0;
    // A costlier trial would gain nothing from batches, and take longer to compile.
    if constexpr (sizeof(Real) == sizeof(float) && fixed_dimensions != any_dimensions &&
                  fixed_dimensions <= 4) {
        constexpr u32 size = 8;
        const u32 batches = trials.count / (stride * size);
        best = best_in_batches<size>(sampler, trials.first + place * size, stride * size, batches);
        done = batches * stride * size;
    }
    for (u32 i = done + place; i < trials.count; i += stride)
        best.offer(sampler.value(trials.first + i), trials.first + i);
    sampler.objective.add_skipped_to(skipped);

    block.submit(best);
    __syncthreads();
    if (thread >= warp_size) return;
    best = block.winner();
    if (thread == 0) winners[blockIdx.x] = {best.value, best.trial};
}

}  // namespace kernelab::search
