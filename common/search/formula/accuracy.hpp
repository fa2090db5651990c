// A formula's true value at a point, where rounding leaves one to be had.
//
// An error cannot be judged by the value alone. Near x = 0, (1 - cos(x)) / x^2 comes out as 0 and is 0.5,
// but 1 - cos(x) comes out as 0 and is 0, and neither has a certain digit. So errors are also measured
// against the values and the errors that the formula has at ordinary points of its box.

#pragma once

#include <optional>
#include <vector>

#include "search/formula/program.hpp"

namespace kernelab::search {

/// The share of a value by which a reported one may be wrong.
constexpr double value_accuracy = 1e-10;

/// The program must outlive it.
class AccurateFormula {
public:
    AccurateFormula(Program program, std::vector<Interval> box) : program_(program), box_(std::move(box)) {}

    /// Wrong by at most value_accuracy of the value, or of unit() if that is more. NaN where double
    /// precision gives NaN or only rounding error.
    double value_at(const double* x) const;

    /// 1, or the size of the formula's values if they are all smaller.
    double unit() const { return survey().unit; }

    /// For is_rounding_error().
    double tolerance() const { return survey().tolerance; }

private:
    struct Survey {
        double unit;
        double tolerance;
    };

    /// It is made when first needed, and most searches never need it.
    const Survey& survey() const;

    Program program_;
    std::vector<Interval> box_;
    mutable std::optional<Survey> survey_;
};

/// For guarded_violation(): by how much rounding may carry a point past these constraints.
double violation_tolerance(Program violation);

}  // namespace kernelab::search
