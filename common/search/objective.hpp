// A problem with its formulas parsed: what the back ends run, and the judge of what they find.

#pragma once

#include <array>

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

    /// In double precision, by the C library, and with the user's sign.
    double value(std::span<const double> point) const;
    bool is_feasible(std::span<const double> point) const;

    /// Whether trials can be compared in single precision with an error well below the problem's eps.
    bool suits_single_precision() const;

    /// The box moved by minus the shift.
    std::vector<Interval> engine_bounds() const;

    /// A task always minimizes, over that box. It is valid while this is.
    Task task(Precision precision) const;

private:
    bool is_compiled_in() const;
    bool is_near_origin() const;
    std::array<double, max_dimensions> minus_shift(std::span<const double> point) const;

    const Problem& problem_;
    Code minimized_;  ///< empty for a functor
    Code violation_;
    Code engine_violation_;
};

}  // namespace kernelab::search
