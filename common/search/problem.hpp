// What is to be minimized: a function, a box, and how close is close enough.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "search/bad_input.hpp"
#include "search/functor_interface.hpp"
#include "search/portable/basics.cuh"
#include "search/portable/choices.cuh"

namespace kernelab::search {

/// How close to its target a formula or a functor must come, unless Problem::eps is changed.
constexpr double default_eps = 1e-6;

/// The objective is the functor if there is one, or else the formula if there is one, or else the function.
struct Problem {
    Function function = Function::rastrigin;
    std::optional<std::string> formula;
    std::shared_ptr<const Functor> functor;
    bool maximize = false;

    std::vector<Interval> bounds;          ///< one for each variable; equal ends fix the variable
    std::vector<std::string> variables;    ///< their names in the formulas; empty for x1, x2, ... or x, y, z
    std::vector<std::string> constraints;  ///< inequalities in x, whatever the shift
    std::vector<double> shift;             ///< the objective is taken at x - shift; empty for none

    std::optional<double> target;  ///< the search stops at a value within eps of it, or better
    double eps = default_eps;

    int dimensions() const { return static_cast<int>(bounds.size()); }
    double shift_of(int index) const { return shift.empty() ? 0 : shift[index]; }
    std::string variable_name(int index) const;
};

/// As the command line and its JSON spell it.
std::string_view name_of(Function function);

/// A named function in its own box, with its own accuracy and its minimum as the target.
/// `bounds` replace that box: one for all variables, or one for each. If they leave out every
/// minimizer there is no target. `shift_seed` moves the minimum to a random place. Throws BadInput.
Problem make_problem(Function function, int dimensions, const std::vector<Interval>& bounds = {},
                     std::optional<std::uint64_t> shift_seed = {});

/// A formula, with no target. `bounds` are one for all variables, or one for each. With no `dimensions`,
/// there are as many as the bounds list, or else as the formulas use. Throws BadInput.
Problem make_problem(std::string_view formula, const std::vector<Interval>& bounds,
                     const std::vector<std::string>& constraints = {}, std::optional<int> dimensions = {});

/// Throws BadInput unless the bounds, the shift and the target can be searched.
void validate(const Problem& problem);

/// The objective, whether or not the point is feasible. NaN where a formula gives only rounding error.
double evaluate(const Problem& problem, const std::vector<double>& point);

}  // namespace kernelab::search
