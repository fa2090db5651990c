#include "search/objective.hpp"

#include <algorithm>
#include <cmath>

#include "search/formula/enclosure.hpp"
#include "search/formula/parser.hpp"
#include "search/formula/rounding.hpp"
#include "search/functions.hpp"

namespace kernelab::search {
namespace {

/// In the units of Task::cost(), as timed in double precision on one core with AVX2.
double cost_of(const Code& code) {
    double cost = 0;
    for (const Instruction& instruction : code) {
        switch (instruction.op) {
            case Op::variable: break;
            case Op::sin:
            case Op::cos:
            case Op::exp: cost += 2; break;
            case Op::divide:
            case Op::sqrt: cost += 0.6; break;
            case Op::whole_power: cost += 0.1 * instruction.index; break;
            case Op::power:
            case Op::atan2:
            case Op::call: cost += 15; break;
            default: cost += 0.2;
        }
    }
    return cost;
}

/// Likewise, in interval arithmetic.
double guarded_cost_of(const Code& code) {
    return code.empty() ? 0 : 20 + 3 * (static_cast<double>(code.size()) + cost_of(code));
}

}  // namespace

Objective::Objective(const Problem& problem) : problem_(problem) {
    validate(problem);
    if (problem.functor) return;
    minimized_ = problem.formula ? parse_formula(*problem.formula, problem.dimensions(), problem.variables)
                                 : parse_formula(describe(problem.function).formula, problem.dimensions());
    if (problem.maximize) minimized_ = unary_code({Op::times, 0, -1}, minimized_);
    accurate_.emplace(program_of(minimized_), engine_bounds());

    if (problem.constraints.size() > max_constraints)
        throw BadInput("a problem may have " + std::to_string(max_constraints) + " constraints.");
    for (const std::string& constraint : problem.constraints) {
        Code code = parse_inequality(constraint, problem.dimensions(), problem.variables);
        violation_ = violation_.empty() ? code : binary_code(Op::add, std::move(violation_), code);
        if (violation_.size() > max_operations)
            throw BadInput("together the constraints may have " + std::to_string(max_operations) +
                           " operations.");
    }
    engine_violation_ = offset_code(violation_, problem.shift);
}

bool Objective::is_compiled_in() const {
    return !problem_.functor && !problem_.formula && search::is_compiled_in(problem_.function) &&
           !problem_.maximize && violation_.empty();
}

std::array<double, max_dimensions> Objective::minus_shift(std::span<const double> point) const {
    std::array<double, max_dimensions> x{};
    for (int i = 0; i < problem_.dimensions(); ++i) x[i] = point[i] - problem_.shift_of(i);
    return x;
}

double Objective::value(std::span<const double> point) const {
    const int n = problem_.dimensions();
    const auto unshifted = minus_shift(point);
    const double* const x = unshifted.data();
    if (problem_.functor) return problem_.functor->value(x, n);
    if (is_compiled_in()) return CompiledIn{problem_.function}(x, n);
    return (problem_.maximize ? -1 : 1) * accurate_->value_at(x);
}

bool Objective::is_feasible(std::span<const double> point) const {
    if (problem_.functor) return problem_.functor->feasible(minus_shift(point).data(), problem_.dimensions());
    if (violation_.empty()) return true;
    const Program violation = program_of(violation_);
    return guarded_violation(enclosure_at(violation, point.data()), violation_tolerance(violation)) == 0;
}

bool Objective::has_misled(const Task& task, std::span<const double> point, double claimed,
                           double actual) const {
    // The functions that are compiled in are written so as not to cancel, and a functor cannot be seen into.
    if (task.objective.length == 0 || task.guard.is_on) return false;
    if (task.violation.length > 0) {
        const Program violation = program_of(violation_);
        if (!(enclosure_at(violation, point.data()).upper <= violation_tolerance(violation))) return true;
    }
    if (!std::isfinite(actual)) return true;

    const bool single = task.precision == Precision::float32;
    const double share = single ? 1e-4 : 10 * value_accuracy;
    const double error = std::abs(claimed - actual);
    if (error <= share * std::abs(actual) || error <= share * accurate_->unit()) return false;
    return !(single && suits_single_precision());
}

std::vector<Interval> Objective::engine_bounds() const {
    std::vector<Interval> bounds = problem_.bounds;
    for (int i = 0; i < problem_.dimensions(); ++i)
        bounds[i] = {bounds[i].lower - problem_.shift_of(i), bounds[i].upper - problem_.shift_of(i)};
    return bounds;
}

bool Objective::is_near_origin() const {
    constexpr double farthest = 32;
    bool is_near = true;
    for (const auto [lower, upper] : engine_bounds()) is_near &= lower >= -farthest && upper <= farthest;
    return is_near;
}

bool Objective::suits_single_precision() const {
    if (problem_.functor || !violation_.empty()) return false;  // floats could misplace a region's edge

    if (is_compiled_in()) {
        // These are sums of squares, so their errors shrink with their values.
        constexpr double narrowest = 0.1;
        for (const Interval bounds : problem_.bounds) {
            if (bounds.width() > 0 && bounds.width() < narrowest) return false;
        }
        return is_near_origin() &&
               problem_.eps >= 2e-5 * (problem_.dimensions() + std::abs(problem_.target.value_or(0)));
    }
    // The second test refuses a formula that varies little beside its size, whatever eps is.
    const Rounding rounding = single_precision_rounding(program_of(minimized_), engine_bounds());
    return rounding.error <= problem_.eps / 4 && rounding.error <= 1e-4 * rounding.values.width();
}

Task Objective::task(Precision precision) const {
    Task task{problem_.function, problem_.dimensions(), precision};
    const bool single = precision == Precision::float32;
    if (is_compiled_in() && (!single || is_near_origin())) return task;

    task.functor = problem_.functor.get();
    task.objective = program_of(minimized_);
    task.violation = program_of(engine_violation_);
    task.is_tame = single && std::isfinite(single_precision_rounding(task.objective, engine_bounds()).error);
    task.evaluation_cost = task.functor != nullptr ? 10 + 10 * task.dimensions
                                                   : std::lround(cost_of(minimized_) + cost_of(violation_));
    return task;
}

Task Objective::guarded_task() const {
    return {.function = problem_.function,
            .dimensions = problem_.dimensions(),
            .precision = Precision::float64,
            .objective = program_of(minimized_),
            .violation = program_of(engine_violation_),
            .evaluation_cost = static_cast<u64>(guarded_cost_of(minimized_) + guarded_cost_of(violation_)),
            .guard = {true, accurate_->tolerance(), violation_tolerance(program_of(violation_))}};
}

}  // namespace kernelab::search
