// Which code a back end is to run.

#pragma once

#include "search/formula/program.hpp"
#include "search/functor_interface.hpp"
#include "search/portable/objectives.cuh"

namespace kernelab::search {

/// The kinds of work that an engine does. On a GPU each has its kernel.
enum class Work { best_trial, stages, best_in_cone, descend };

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

    /// Of one uniform trial, roughly. A coordinate of a function that is compiled in counts 1.
    u64 cost() const { return dimensions + evaluation_cost; }
};

}  // namespace kernelab::search
