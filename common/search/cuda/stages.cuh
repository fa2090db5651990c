// Many stages of a hypersquare search in one launch.
//
// A stage is under a microsecond's work for one multiprocessor, and a launch and a copy cost over ten
// times that. So the search stays inside one block, where only barriers separate the stages.
//
// The block has two crews. Workers try the trials. Keepers, one for each coordinate, apply the stage
// rule, a long chain of dependent instructions. The workers do not sit that out: random bits do not
// depend on the box, so they draw the next stage's meanwhile.

#pragma once

#include "search/cuda/arg_min.cuh"
#include "search/cuda/sampler.cuh"
#include "search/cuda/screened.cuh"
#include "search/cuda/shapes.cuh"
#include "search/portable/stage_rule.cuh"

namespace kernelab::search {

template <class Real, int fixed_dimensions, class Objective>
__global__ void __launch_bounds__(stage_threads)
    run_stages_in_block(Hypersquare* search, const StagePlan plan, const Objective objective, u64* skipped) {
    __shared__ Axis<Real> axes[max_dimensions];
    __shared__ u32 stage_trials;
    __shared__ BlockBest<Real, stage_workers> block;

    const int dimensions = search->dimensions;
    const bool is_worker = threadIdx.x < stage_workers;
    const int index = is_worker ? 0 : threadIdx.x - stage_workers;
    const bool is_keeper = !is_worker && index < dimensions;
    // A keeper's whole warp applies the rule with it, each lane to its own copy of the walk.
    const bool applies_rule = !is_worker && index - index % warp_size < dimensions;

    Walk walk = search->walk;
    Coordinate coordinate = search->coordinate[is_keeper ? index : 0];
    Sampler<Real, fixed_dimensions, Screened<Objective>> sampler{
        {plan.seed, walk.stages}, axes, dimensions, {objective}};

    // Four trials a worker cover the classic 1500. In many dimensions a head start is not worth its code.
    constexpr int drawn_ahead = fixed_dimensions == any_dimensions || fixed_dimensions > 4 ? 0 : 4;
    FourWords<u32> bits[drawn_ahead + 1];
    Axis<double> axis{};

    for (;; ++sampler.series.number) {
        if (is_worker) {
            for (int k = 0; k < drawn_ahead; ++k)
                bits[k] = sampler.first_bits(threadIdx.x + k * stage_workers);
        } else if (is_keeper) {
            axis = axis_of(coordinate);
            axes[index] = axis.as<Real>();
            if (index == 0) stage_trials = next_trials(walk, plan);
        }
        __syncthreads();

        const u32 trials = stage_trials;
        if (trials == 0) break;
        if (is_worker) {
            Best<Real> best;
            u32 trial = threadIdx.x;
            for (int k = 0; k < drawn_ahead; ++k, trial += stage_workers) {
                if (trial < trials) best.offer(sampler.value(trial, bits[k]), trial);
            }
            for (; trial < trials; trial += stage_workers) best.offer(sampler.value(trial), trial);
            block.submit(best);
        }
        __syncthreads();

        if (applies_rule) {
            const Best<Real> best = block.winner();
            const double winner = trial_coordinate(sampler.series, best.trial, index, axis);
            follow(coordinate, decide(walk, plan, trials, best.value), winner);
        }
    }

    sampler.objective.add_skipped_to(skipped);
    if (is_keeper) search->coordinate[index] = coordinate;
    if (is_keeper && index == 0) search->walk = walk;
}

}  // namespace kernelab::search
