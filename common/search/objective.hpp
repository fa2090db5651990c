// A problem with its formulas parsed: what the back ends run, and the judge of what they find.

#pragma once

#include <array>
#include <optional>

#include "search/formula/accuracy.hpp"
#include "search/formula/code.hpp"
#include "search/problem.hpp"
#include "search/task.hpp"

namespace kernelab::search {

constexpr int max_constraints = 1000;

/// The problem must outlive it.
class Objective {
public:
    /// Throws BadInput.
    explicit Objective(const Problem& problem);
    Objective(const Objective&) = delete;
    Objective& operator=(const Objective&) = delete;

    /// With the user's sign. That of a formula is as AccurateFormula gives it.
    double value(std::span<const double> point) const;
    bool is_feasible(std::span<const double> point) const;

    /// Whether rounding has misled an engine that runs this task: it took the point for feasible and for
    /// having the value `claimed`, which is `actual` by value() and with the engine's sign.
    bool has_misled(const Task& task, std::span<const double> point, double claimed, double actual) const;

    /// Whether trials can be compared in single precision with an error well below the problem's eps.
    bool suits_single_precision() const;

    /// The box moved by minus the shift.
    std::vector<Interval> engine_bounds() const;

    /// A task always minimizes, over that box. It is valid while this is.
    Task task(Precision precision) const;

    /// For an objective that is not a functor.
    Task guarded_task() const;

private:
    bool is_compiled_in() const;
    bool is_near_origin() const;
    std::array<double, max_dimensions> minus_shift(std::span<const double> point) const;

    const Problem& problem_;
    Code minimized_;                           ///< empty for a functor
    std::optional<AccurateFormula> accurate_;  ///< of minimized_
    Code violation_;
    Code engine_violation_;
};

}  // namespace kernelab::search
