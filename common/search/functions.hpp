// The named test functions.

#pragma once

#include <string_view>
#include <vector>

#include "search/problem.hpp"

namespace kernelab::search {

/// What the project knows of a function.
struct NamedFunction {
    Function function;
    std::string_view name;
    std::string_view formula;
    int fewest_dimensions;
    int most_dimensions;
    std::vector<Interval> box;  ///< one for all variables, or one for each
    double accuracy;
    double largest_shift;  ///< which keeps a minimizer inside the box, and all lower points outside
    /// A minimizer with fewer coordinates than the problem repeats its last.
    std::vector<std::vector<double>> minimizers;
    double minimum = 0;
    double minimum_for_each_variable = 0;  ///< is added to that
};

/// In the order of `Function`.
const std::vector<NamedFunction>& named_functions();
const NamedFunction& describe(Function function);

}  // namespace kernelab::search
