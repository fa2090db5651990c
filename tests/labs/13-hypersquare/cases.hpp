// Problems and plans for the checks of the searches.

#pragma once

#include <vector>

#include "hypersquare.hpp"
#include "kit/random.hpp"

inline Point random_point(kernelab::kit::Random& random, float low, float high) {
    const std::vector<float> x = random.floats(max_dimensions, low, high);
    return {{x[0], x[1], x[2], x[3]}};
}

inline Problem random_problem(kernelab::kit::Random& random, Function function, int dimensions) {
    return {function, dimensions, -4.5f, 5.5f, random_point(random, -2, 2)};
}

/// Its first box sticks out of the bounds at both ends, and its target is out of reach.
inline Plan random_plan(kernelab::kit::Random& random, int trials, int max_stages) {
    Plan plan{random.bits(), trials, max_stages, -1, random_point(random, -2, 2), 4};
    plan.start.x[0] = 5;
    plan.start.x[1] = -4;
    return plan;
}
