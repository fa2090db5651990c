// The choices of a problem and its settings that reach the kernels.

#pragma once

namespace kernelab::search {

enum class Function {
    rastrigin,
    rosenbrock,
    himmelblau,
    // The rest are formulas, in functions.cpp.
    sphere,
    ackley,
    griewank,
    schwefel,
    levy,
    zakharov,
    styblinski_tang,
    beale,
    booth,
    branin,
    six_hump_camel,
    goldstein_price,
    easom,
};

/// Of the hypersquare.
enum class Rule {
    fixed,     ///< move to each stage's best trial and keep the side
    learning,  ///< move likewise, and divide the side by alpha
    adaptive,  ///< move only on an improvement, else halve the side; restart when stuck
};

enum class Precision { float32, float64 };

}  // namespace kernelab::search
