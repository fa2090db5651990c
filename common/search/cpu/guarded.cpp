// The evaluation of a guarded task. It is seldom needed, so it has one version for all instruction sets.

#include <cmath>

#include "search/cpu/scan.hpp"
#include "search/formula/enclosure.hpp"
#include "search/formula/extended.hpp"

namespace kernelab::search {
namespace {

double guarded_value_at(const Task& task, const double* x) {
    const Enclosure rounded = enclosure_at(task.objective, x);
    const double value = guarded_value(rounded, task.guard.value_tolerance);
    // About a true 0, as of 1e12 * (1 - cos(x)), the bounds make a plateau. More digits find the way down.
    const bool is_on_plateau = std::isfinite(value) && is_rounding_error(rounded, 0);
    return is_on_plateau ? extended_value_at(task.objective, x) : value;
}

}  // namespace

void evaluate_guarded(const Task& task, const double* rows, u32 count, double* values, double* violations) {
    double x[max_dimensions];
    for (u32 k = 0; k < count; ++k) {
        for (int i = 0; i < task.dimensions; ++i) x[i] = rows[i * row_stride + k];
        values[k] = guarded_value_at(task, x);
        if (task.violation.length > 0)
            violations[k] =
                guarded_violation(enclosure_at(task.violation, x), task.guard.violation_tolerance);
    }
}

}  // namespace kernelab::search
