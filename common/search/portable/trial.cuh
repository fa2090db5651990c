// A trial point is a function of the seed and the trial's index, and of nothing else. So no point is
// ever stored: whoever needs the winner draws it again.

#pragma once

#include "search/portable/philox.cuh"

namespace kernelab::search {

/// The trials that share a seed and the upper part of their index. A hypersquare search has a series
/// for each stage, simple search one for each 2^32 trials. Inner loops then count in 32 bits.
struct Series {
    u64 seed;
    u64 number;
};

/// The trials first, first + 1, ... of a series. The range does not pass 2^32, nor hold more than 2^31.
struct Trials {
    Series series;
    u32 first;
    u32 count;
};

/// One side of a box, as a map from a signed 32-bit number to a coordinate.
template <class Real>
struct Axis {
    Real middle;
    Real step;

    template <class Other>
    KERNELAB_PORTABLE Axis<Other> as() const {
        return {static_cast<Other>(middle), static_cast<Other>(step)};
    }
};

KERNELAB_PORTABLE Axis<double> axis_over(Interval range) {
    return {0.5 * (range.lower + range.upper), 0x1p-32 * (range.upper - range.lower)};
}

struct Box {
    int dimensions;
    Axis<double> axis[max_dimensions];
};

/// The best of some trials. Its value is infinite if none of them had a value.
template <class Real>
struct Best {
    Real value = static_cast<Real>(KERNELAB_INFINITY);
    u32 trial = ~0u;

    /// For trials met in rising order. A tie keeps the earlier one, and a NaN is less than nothing.
    KERNELAB_PORTABLE void offer(Real new_value, u32 new_trial) {
        if (new_value < value) *this = {new_value, new_trial};
    }

    /// For trials met in any order.
    KERNELAB_PORTABLE void merge(Best other) {
        if (other.value < value || (other.value == value && other.trial < trial)) *this = other;
    }
};

/// The random bits of coordinates 4 * group to 4 * group + 3.
///
/// The trial is the counter's last word, the one that reaches a multiplication latest. So four of Philox's
/// twenty products are the same for all trials, and the compiler takes them out of the loop.
template <class Lanes, class Word = typename Lanes::Word>
KERNELAB_PORTABLE FourWords<Word> trial_bits(Series series, Word trial, u32 group) {
    const Word zero{};
    return philox<Lanes>(FourWords<Word>{{zero + group, zero + static_cast<u32>(series.number >> 32),
                                          zero + static_cast<u32>(series.number), trial}},
                         series.seed);
}

/// One coordinate of a trial, in full precision.
KERNELAB_PORTABLE double trial_coordinate(Series series, u32 trial, int index, Axis<double> axis) {
    const FourWords<u32> bits = trial_bits<OneLane<double>>(series, trial, index / 4);
    // An index known only at run time would move the words from a GPU's registers to its memory.
    const u32 even = index & 2 ? bits.word[2] : bits.word[0];
    const u32 odd = index & 2 ? bits.word[3] : bits.word[1];
    return axis.middle + axis.step * OneLane<double>::as_signed(index & 1 ? odd : even);
}

}  // namespace kernelab::search
