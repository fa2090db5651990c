#include "search/problem.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "kit/format.hpp"
#include "search/formula/parser.hpp"
#include "search/functions.hpp"
#include "search/objective.hpp"
#include "search/portable/trial.cuh"

namespace kernelab::search {
namespace {

void validate_dimensions(int dimensions) {
    if (dimensions >= 1 && dimensions <= max_dimensions) return;
    throw BadInput("a problem takes 1 to " + std::to_string(max_dimensions) + " variables, not " +
                   std::to_string(dimensions) + ".");
}

void validate_dimensions(const NamedFunction& named, int dimensions) {
    if (dimensions >= named.fewest_dimensions && dimensions <= named.most_dimensions) return;
    std::string range = std::to_string(named.fewest_dimensions);
    if (named.most_dimensions > named.fewest_dimensions)
        range += " to " + std::to_string(named.most_dimensions);
    throw BadInput(std::string(named.name) + " takes " + range + " dimensions, not " +
                   std::to_string(dimensions) + ".");
}

void validate_bounds(Interval bounds, const std::string& variable) {
    constexpr double largest = 1e300;  // sums and differences of bounds must not overflow
    const std::string lower = kit::format_number(bounds.lower, 15);
    const std::string upper = kit::format_number(bounds.upper, 15);
    const std::string subject = "the bounds of " + variable + ", " + lower + ":" + upper;
    if (!(std::abs(bounds.lower) <= largest && std::abs(bounds.upper) <= largest)) {
        throw BadInput(subject + ", must be finite numbers from -1e300 to 1e300.");
    }
    if (bounds.lower > bounds.upper) {
        throw BadInput(subject + ", are reversed. Put the lower one first: " + upper + ":" + lower + ".");
    }
}

bool holds(const Problem& problem, const std::vector<double>& minimizer) {
    for (int i = 0; i < problem.dimensions(); ++i) {
        const double x = minimizer[std::min<std::size_t>(i, minimizer.size() - 1)] + problem.shift_of(i);
        if (x < problem.bounds[i].lower || x > problem.bounds[i].upper) return false;
    }
    return true;
}

std::vector<Interval> bounds_for_each(const std::vector<Interval>& bounds, int dimensions) {
    if (bounds.size() == 1) return std::vector<Interval>(dimensions, bounds[0]);
    if (std::ssize(bounds) == dimensions) return bounds;
    throw BadInput("there are " + std::to_string(bounds.size()) + " pairs of bounds for " +
                   std::to_string(dimensions) + " variables. Give one pair for all, or one for each.");
}

}  // namespace

std::string Problem::variable_name(int index) const {
    return variables.empty() ? "x" + std::to_string(index + 1) : variables.at(index);
}

Problem make_problem(Function function, int dimensions, const std::vector<Interval>& bounds,
                     std::optional<std::uint64_t> shift_seed) {
    const NamedFunction& named = describe(function);
    validate_dimensions(named, dimensions);
    Problem problem{.function = function,
                    .bounds = bounds_for_each(bounds.empty() ? named.box : bounds, dimensions),
                    .eps = named.accuracy};
    for (int i = 0; shift_seed && i < dimensions; ++i) {
        const Series apart{*shift_seed, ~u64{0}};  // a series that no search reaches, even with this seed
        problem.shift.push_back(
            trial_coordinate(apart, 0, i, axis_over({-named.largest_shift, named.largest_shift})));
    }
    validate(problem);

    // Schwefel's function goes on falling outside its box, so its minimum is known only inside.
    const auto is_outside = [&](Interval range) {
        return range.lower < named.box[0].lower || range.upper > named.box[0].upper;
    };
    if (function == Function::schwefel && std::ranges::any_of(bounds, is_outside)) return problem;
    for (const auto& minimizer : named.minimizers) {
        if (holds(problem, minimizer))
            problem.target = named.minimum + dimensions * named.minimum_for_each_variable;
    }
    return problem;
}

Problem make_problem(std::string_view formula, const std::vector<Interval>& bounds,
                     const std::vector<std::string>& constraints, std::optional<int> dimensions) {
    if (!dimensions && bounds.size() > 1) dimensions = static_cast<int>(bounds.size());
    if (dimensions) validate_dimensions(*dimensions);
    const int given = dimensions.value_or(unknown_dimensions);
    int used = std::max(1, highest_variable(parse_formula(formula, given)));
    for (const std::string& constraint : constraints)
        used = std::max(used, highest_variable(parse_inequality(constraint, given)));

    if (bounds.empty()) throw BadInput("a formula needs bounds, as in --bounds=-5:5 or --bounds=0:1,-2:2.");
    Problem problem{.formula = std::string(formula),
                    .bounds = bounds_for_each(bounds, dimensions.value_or(used)),
                    .constraints = constraints};
    validate(problem);
    return problem;
}

void validate(const Problem& problem) {
    if (!problem.formula && !problem.functor)
        validate_dimensions(describe(problem.function), problem.dimensions());
    validate_dimensions(problem.dimensions());
    if (problem.functor && (problem.maximize || !problem.constraints.empty()))
        throw BadInput(
            "a functor has its own sign and region. Negate its value, or give it a member feasible().");
    if (!problem.variables.empty() && problem.variables.size() != problem.bounds.size())
        throw BadInput("name every variable, or none.");
    if (!problem.shift.empty() && problem.shift.size() != problem.bounds.size()) {
        throw BadInput("the shift needs one number for each variable.");
    }
    for (int i = 0; i < problem.dimensions(); ++i) {
        validate_bounds(problem.bounds[i], problem.variable_name(i));
        if (!std::isfinite(problem.shift_of(i))) throw BadInput("the shift must be finite.");
    }
    if (!std::isfinite(problem.target.value_or(0))) throw BadInput("the target must be a finite number.");
    if (!std::isfinite(problem.eps) || problem.eps < 0)
        throw BadInput("eps must be a finite number, 0 or more.");
}

double evaluate(const Problem& problem, const std::vector<double>& point) {
    if (point.size() != problem.bounds.size()) throw BadInput("a point needs one number for each variable.");
    return Objective(problem).value(point);
}

}  // namespace kernelab::search
