// The values of one series of trials in one box.

#pragma once

#include "search/portable/trial.cuh"

namespace kernelab::search {

/// As a number of dimensions: not known until run time.
constexpr int any_dimensions = 0;

/// With fixed dimensions its loops unroll, and a point never
/// leaves the registers.
template <class Real, int fixed_dimensions, class Objective>
struct Sampler {
    Series series;
    const Axis<Real>* axes;
    int dimensions;
    Objective objective{};

    /// The part of drawing a trial that can be done before the box is known.
    __device__ __forceinline__ FourWords<u32> first_bits(u32 trial) const {
        return trial_bits<OneLane<Real>>(series, trial, 0);
    }

    __device__ __forceinline__ Real value(u32 trial) const { return value(trial, first_bits(trial)); }

    __device__ __forceinline__ Real value(u32 trial, FourWords<u32> bits) const {
        constexpr bool is_fixed = fixed_dimensions != any_dimensions;
        const int n = is_fixed ? fixed_dimensions : dimensions;
        Real x[is_fixed ? fixed_dimensions : max_dimensions];

        for (int group = 0; 4 * group < n; ++group) {
            if (group > 0) bits = trial_bits<OneLane<Real>>(series, trial, group);
            for (int k = 0; k < 4; ++k) {
                const int i = 4 * group + k;
                if (i < n) x[i] = axes[i].middle + axes[i].step * OneLane<Real>::as_signed(bits.word[k]);
            }
        }
        return objective(x, n);
    }
};

}  // namespace kernelab::search
