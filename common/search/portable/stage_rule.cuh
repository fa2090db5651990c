// What a hypersquare search does between two stages. Every back end runs this text.
//
// The rule has two halves, so that a GPU can give each coordinate to a thread of its own: decide()
// looks only at values, and follow() applies the decision to one coordinate.

#pragma once

#include "search/portable/choices.cuh"
#include "search/portable/trial.cuh"

namespace kernelab::search {

/// What stays the same from stage to stage.
struct StagePlan {
    Rule rule;
    u64 seed;
    u32 trials;
    double shrink;          ///< 1 / alpha
    double smallest_scale;  ///< below this share of its first side, the box has collapsed
    double pause_value;     ///< the stages pause once the best value is this or less,
    u64 pause_evaluations;  ///< or after this many evaluations in all
};

/// How far the search has come. A descent is the stretch between two restarts.
struct Walk {
    u64 stages = 0;
    u64 evaluations = 0;
    double best_value = KERNELAB_INFINITY;
    double record = KERNELAB_INFINITY;  ///< the best value of the earlier descents
    double centre_value = KERNELAB_INFINITY;
    double scale = 1;
    double window_value = KERNELAB_INFINITY;  ///< the centre's value when the current window began
    u32 window_stages = 0;
};

struct Coordinate {
    Interval bounds;
    double centre;
    double side;
    double best;  ///< of the best point so far
};

/// All that is needed to resume a search.
struct Hypersquare {
    Walk walk;
    int dimensions;
    Coordinate coordinate[max_dimensions];
};

struct Decision {
    bool is_best;  ///< the stage's winner is the best point so far
    bool move;
    bool restart;
    double shrink;
};

KERNELAB_PORTABLE bool has_collapsed(const Walk& walk, const StagePlan& plan) {
    return walk.scale < plan.smallest_scale;
}

/// How many trials the next stage draws; 0 means pause.
KERNELAB_PORTABLE u32 next_trials(const Walk& walk, const StagePlan& plan) {
    if (walk.best_value <= plan.pause_value || has_collapsed(walk, plan)) return 0;
    const u64 left = plan.pause_evaluations - walk.evaluations;
    return left < plan.trials ? static_cast<u32>(left) : plan.trials;
}

/// A descent has stalled when a window of stages closes under 1% of its gap to the record. Only
/// differences of values enter, so adding a constant to the objective changes nothing.
KERNELAB_PORTABLE bool has_stalled(Walk& walk) {
    constexpr u32 window = 10;
    if (++walk.window_stages < window) return false;
    const double gain = walk.window_value - walk.centre_value;
    walk.window_value = walk.centre_value;
    walk.window_stages = 0;
    return gain < 0.01 * (walk.centre_value - walk.record);
}

/// Books a stage of `trials` trials, the best of which had this value.
KERNELAB_PORTABLE Decision decide(Walk& walk, const StagePlan& plan, u32 trials, double value) {
    ++walk.stages;
    walk.evaluations += trials;

    Decision decision{value < walk.best_value, value < KERNELAB_INFINITY, false, 1};
    if (plan.rule == Rule::learning) decision.shrink = plan.shrink;
    if (plan.rule == Rule::adaptive) {
        decision.move = value < walk.centre_value;
        if (!decision.move) decision.shrink = 0.5;
    }
    if (decision.is_best) walk.best_value = value;
    if (decision.move) walk.centre_value = value;
    walk.scale *= decision.shrink;

    if (plan.rule == Rule::adaptive) {
        const bool is_lost = walk.centre_value == KERNELAB_INFINITY;  // no point with a value to close in on
        decision.restart = is_lost || has_collapsed(walk, plan) || has_stalled(walk);
        if (decision.restart) walk = {walk.stages, walk.evaluations, walk.best_value, walk.best_value};
    }
    return decision;
}

KERNELAB_PORTABLE void cover_bounds(Coordinate& coordinate) {
    coordinate.centre = 0.5 * (coordinate.bounds.lower + coordinate.bounds.upper);
    coordinate.side = coordinate.bounds.upper - coordinate.bounds.lower;
}

/// `winner` is this coordinate of the stage's best trial.
KERNELAB_PORTABLE void follow(Coordinate& coordinate, Decision decision, double winner) {
    if (decision.is_best) coordinate.best = winner;
    if (decision.move) coordinate.centre = winner;
    coordinate.side *= decision.shrink;
    if (decision.restart) cover_bounds(coordinate);
}

/// The side of the box, cut to the bounds.
KERNELAB_PORTABLE Axis<double> axis_of(const Coordinate& coordinate) {
    const double lower = coordinate.centre - 0.5 * coordinate.side;
    const double upper = coordinate.centre + 0.5 * coordinate.side;
    return axis_over({lower > coordinate.bounds.lower ? lower : coordinate.bounds.lower,
                      upper < coordinate.bounds.upper ? upper : coordinate.bounds.upper});
}

}  // namespace kernelab::search
