// Which code a back end is to run.

#pragma once

#include "search/formula/program.hpp"
#include "search/functor_interface.hpp"
#include "search/portable/objectives.cuh"

namespace kernelab::search {

/// The kinds of work that an engine does. On a GPU each has its kernel.
enum class Work { best_trial, stages, best_in_cone, descend };

/// A guarded task runs its programs in interval arithmetic, some ten times as slowly, and gives
/// guarded_value() and guarded_violation() with these tolerances. It is in double precision.
struct Guard {
    bool is_on = false;
    double value_tolerance = 0;
    double violation_tolerance = 0;
};

/// The objective is the functor if there is one, or else the program if there is one, or else the function.
struct Task {
    Function function;
    int dimensions;
    Precision precision;
    Program objective{};
    Program violation{};   ///< 0 at a feasible point; empty if all are
    bool is_tame = false;  ///< in the box, the program has finite values and small angles
    const Functor* functor = nullptr;
    u64 evaluation_cost = 0;  ///< of the programs or the functor
    Guard guard{};

    /// Of one uniform trial, roughly. A coordinate of a function that is compiled in counts 1.
    u64 cost() const { return dimensions + evaluation_cost; }
};

}  // namespace kernelab::search
