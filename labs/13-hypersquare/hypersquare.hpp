// The functions of lab 13. README.md states the three rules that move the box.

#pragma once

#include <cstdint>
#include <functional>

#include "problem.hpp"

/// Trial t of stage s has one point, wherever it is drawn: after curand_init(seed, s * 2^32 + t, 0, &state)
/// on a curandStatePhilox4_32_10_t, coordinate i is lower + (upper - lower) * u, with u the i-th uniform
/// number, and never above upper. The best trial has the least value, and of equal ones the lowest index.
struct Trial {
    int index;  ///< within its stage
    float value;
    Point point;
};

struct Plan {
    std::uint64_t seed;
    int trials;      ///< in each stage; 1 or more
    int max_stages;  ///< 1 or more
    float target;    ///< the search ends after a stage that finds this value or less
    Point start;     ///< the first box's centre
    float side;      ///< and its side, before it is cut to the bounds
};

struct Outcome {
    Trial best;  ///< of all the stages; of equal ones, the earliest
    int stages;  ///< how many were run
};

/// The adaptive rule starts afresh when this many stages have failed since it last did.
constexpr int max_halvings = 16;

/// best_trial.cu: one stage. `winner` points to device memory, and the call need not wait for its kernel.
void find_best_trial(const Problem& problem, const Box& box, std::uint64_t seed, int stage, int trials,
                     Trial* winner);

/// Runs stage number `stage`, counted from 0, in a box, and returns its best trial. Whether it does so on
/// the CPU or by find_best_trial() is the caller's choice.
using RunStage = std::function<Trial(const Box& box, int stage)>;

/// guiding_box.cpp: the search with a fixed side.
Outcome search_fixed(const Problem& problem, const Plan& plan, const RunStage& run_stage);

/// learning.cpp: the two searches whose box shrinks. `alpha` is above 1.
Outcome search_learning(const Problem& problem, const Plan& plan, float alpha, const RunStage& run_stage);
Outcome search_adaptive(const Problem& problem, const Plan& plan, const RunStage& run_stage);

/// in_block.cu: the adaptive search in one launch. It writes the best trial of each stage that it runs to
/// history[stage]. Both pointers are to device memory, and the call need not wait for its kernel.
void search_in_block(const Problem& problem, const Plan& plan, Trial* history, Outcome* outcome);

constexpr float whole_sphere = 3.14159265f;
constexpr float narrowest_cone = whole_sphere / 4;

struct Cone {
    Point apex;
    float value;       ///< at the apex
    Point axis;        ///< of length 1, and 0 in the coordinates that the problem does not have
    float half_angle;  ///< between the axis and the cone's side, from narrowest_cone to whole_sphere
    float step;
};

/// hypercone.cu: trials[t], in device memory, gets the index t, the point apex + step * direction cut to the
/// bounds, and its value. A direction has length 1, is 0 past the problem's dimensions (2 or more), and is
/// uniform within the cone. It comes from subsequence stage * 2^32 + t of the seed. `count` is 1 or more.
void try_cone(const Problem& problem, const Cone& cone, std::uint64_t seed, int stage, int count,
              Trial* trials);

/// The cone of the next stage, by the rule in README.md.
Cone next_cone(const Cone& cone, const Trial& winner);

/// many.cu: `searches` adaptive searches (1 or more) in one launch. Search k has the seed plan.seed + k, and
/// writes outcomes[k] and history[k * plan.max_stages + stage].
void search_many(const Problem& problem, const Plan& plan, int searches, Trial* history, Outcome* outcomes);
