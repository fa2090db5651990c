#include "search/formula/accuracy.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "search/formula/enclosure.hpp"
#include "search/formula/extended.hpp"
#include "search/portable/trial.cuh"

namespace kernelab::search {

double AccurateFormula::value_at(const double* x) const {
    const Enclosure rounded = enclosure_at(program_, x);
    const auto is_accurate = [&](double value, double error) {
        return error <= value_accuracy * std::abs(value) || error <= value_accuracy * unit();
    };
    if (!std::isfinite(rounded.value) || is_accurate(rounded.value, rounded.width())) return rounded.value;
    if (is_rounding_error(rounded, tolerance())) return NAN;

    const double value = extended_value_at(program_, x);
    return is_accurate(value, extended_error_ratio * rounded.width()) ? value : NAN;
}

const AccurateFormula::Survey& AccurateFormula::survey() const {
    if (survey_) return *survey_;
    constexpr u32 points = 32;
    double largest = 0;
    std::vector<double> errors;
    for (u32 point = 0; point < points; ++point) {
        double x[max_dimensions];
        for (int i = 0; i < std::ssize(box_); ++i) x[i] = trial_coordinate({}, point, i, axis_over(box_[i]));
        const Enclosure rounded = enclosure_at(program_, x);
        if (!std::isfinite(rounded.value) || is_rounding_error(rounded, 0)) continue;
        largest = std::max(largest, std::abs(rounded.value));
        errors.push_back(rounded.width());
    }
    std::ranges::sort(errors);
    const double usual_error = errors.empty() ? 0 : errors[errors.size() / 2];
    // The lower limit keeps a value that has underflowed to 0 accurate.
    const double unit = largest == 0 ? 1 : std::clamp(largest, 1e-280, 1.0);
    return survey_.emplace(Survey{unit, std::max(0.1 * unit, 1000 * usual_error)});
}

double violation_tolerance(Program violation) {
    double size = 1;
    for (const Instruction& instruction : std::span(violation.instructions, violation.length)) {
        if (std::isfinite(instruction.number)) size = std::max(size, std::abs(instruction.number));
    }
    return value_accuracy * size;
}

}  // namespace kernelab::search
