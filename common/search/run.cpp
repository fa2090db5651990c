#include "search/run.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kernelab::search {
namespace {

/// Of an evaluation and of making up its point, in the units of Task::cost(): about a nanosecond of one core.
u64 evaluation_cost(const Task& task, Method method) {
    switch (method) {
        case Method::automatic: return 30 + 2 * task.dimensions + task.evaluation_cost;
        case Method::multistart: return 8 + task.cost();
        case Method::hypercone: return 100 + 20 * task.dimensions + task.evaluation_cost;
        default: return task.cost() * (task.precision == Precision::float64 ? 2 : 1);
    }
}

/// Evaluations worth about a second, or twenty with a target to reach. It is a count and does not depend
/// on the machine, so that a run repeats.
u64 default_budget(const Problem& problem, const Task& task, const Settings& settings) {
    double work = settings.backend == Backend::cpu ? 1e8 : 1e9;
    if (settings.method == Method::automatic) work = 2.5e8 * std::max(1.0, task.dimensions / 16.0);
    if (settings.method == Method::multistart || settings.method == Method::hypercone) work = 5e8;
    // The other methods' stages are too small to share out, so only simple search gains from a GPU.
    if (settings.backend == Backend::cuda && settings.method == Method::random) work = 1e12;
    if (settings.backend == Backend::cuda && settings.method == Method::hypercone) work = 1e8;
    if (problem.target) work *= 20;
    return static_cast<u64>(work) / evaluation_cost(task, settings.method);
}

u64 first_slice(const Task& task) { return std::clamp<u64>((1 << 22) / task.cost(), 256, 4096); }

}  // namespace

Run::Run(const Problem& problem, const Objective& objective, const Task& task, const Settings& settings,
         const Observer& observer, Clock::time_point called)
    : problem_(problem), objective_(objective), task_(task), settings_(settings), observer_(observer) {
    result_.setup_seconds = std::chrono::duration<double>(start_ - called).count();
    result_.precision = task.precision;
    slice_ = first_slice(task);
    bounds_.dimensions = problem.dimensions();
    std::ranges::copy(objective.engine_bounds(), bounds_.of);

    has_default_budget_ = !settings.max_evaluations && !settings.max_stages && !settings.max_seconds;
    limit_ = has_default_budget_ ? default_budget(problem, task, settings)
                                 : settings.max_evaluations.value_or(limit_);
    const u64 trials = settings.stage_trials();
    if (settings.method != Method::multistart && settings.max_stages &&
        *settings.max_stages <= limit_ / trials) {
        limit_ = *settings.max_stages * trials;
        stop_at_limit_ = Stop::max_stages;
    }
}

Box Run::box() const {
    Box box{dimensions()};
    for (int i = 0; i < dimensions(); ++i) box.axis[i] = axis_over(bounds_.of[i]);
    return box;
}

Point Run::start() const {
    Point point = settings_.start;
    for (int i = 0; i < std::ssize(point); ++i) point[i] -= problem_.shift_of(i);
    return point;
}

bool Run::has_hit() const {
    return problem_.target && !result_.best_point.empty() &&
           sign() * result_.best_value <= sign() * *problem_.target + problem_.eps;
}

Point Run::users_point(Point point) const {
    // Rounding can carry a point just past a bound, or off the value of a fixed variable.
    for (int i = 0; i < dimensions(); ++i)
        point[i] = problem_.bounds[i].clamp(point[i] + problem_.shift_of(i));
    return point;
}

std::optional<Minimum> Run::confirm(const Point& point, double value) const {
    Minimum found{users_point(point), value};
    if (problem_.functor && settings_.backend != Backend::cuda && found.point == point) return found;

    if (!objective_.is_feasible(found.point)) return std::nullopt;
    found.value = objective_.value(found.point);
    if (!std::isfinite(found.value)) return std::nullopt;
    return found;
}

void Run::keep_if_best(const Minimum& found) {
    if (!result_.best_point.empty() && !(sign() * found.value < sign() * result_.best_value)) return;
    result_.best_value = found.value;
    result_.best_point = found.point;
}

void Run::set_best(const Point& point, double value) {
    if (const std::optional<Minimum> found = confirm(point, value)) {
        keep_if_best(*found);
        was_misled_ |= objective_.has_misled(task_, found->point, value, sign() * found->value);
    } else if (!problem_.functor) {
        const Point refused = users_point(point);
        const double actual = sign() * objective_.value(refused);
        was_misled_ |= objective_.has_misled(task_, refused, value, actual);
        result_.skipped += !std::isfinite(actual);
    }
}

void Run::set_minima(std::vector<Minimum> minima) {
    std::ranges::stable_sort(minima, {}, [&](const Minimum& minimum) { return sign() * minimum.value; });
    if (!minima.empty()) keep_if_best(minima.front());
    result_.minima = std::move(minima);
}

void Run::resume_with(const Task& guarded) {
    if (has_default_budget_) {
        const u64 work_left = evaluations_left() * evaluation_cost(task_, settings_.method);
        limit_ = evaluations() + work_left / evaluation_cost(guarded, settings_.method) + 1;
    }
    if (settings_.method == Method::multistart) --result_.stages;  // it begins that stage again
    task_ = guarded;
    slice_ = first_slice(guarded);
    result_.precision = guarded.precision;
    was_misled_ = false;
}

void Run::charge(u64 cost) {
    if (!has_default_budget_ || evaluations_left() == 0) return;
    limit_ -= std::min(cost / evaluation_cost(task_, settings_.method), evaluations_left() - 1);
}

std::optional<Stop> Run::end_slice(u64 evaluations) {
    const double now = std::chrono::duration<double>(Clock::now() - start_).count();
    const double time_left = settings_.max_seconds.value_or(KERNELAB_INFINITY) - now;

    // A slice aims at 30 ms: long enough to hide a launch, and far too short for a display's watchdog.
    // It grows gradually, because a short slice says little about the speed.
    const double rate =
        static_cast<double>(evaluations - result_.evaluations) / std::max(now - result_.seconds, 1e-9);
    const double wanted = std::min(rate * std::min(0.03, time_left), 4.0 * static_cast<double>(slice_));
    slice_ = static_cast<u64>(std::clamp(wanted, 256.0, 0x1p31));

    result_.seconds = now;
    result_.evaluations = evaluations;
    if (settings_.method != Method::multistart)
        result_.stages = (evaluations + settings_.stage_trials() - 1) / settings_.stage_trials();

    const bool goes_on = !observer_ || observer_(result_);
    is_over_ |= !goes_on || evaluations == limit_ || time_left <= 0;
    if (evaluations == limit_) return stop_at_limit_;
    if (time_left <= 0) return Stop::max_seconds;
    if (!goes_on || was_misled_) return Stop::interrupted;
    return std::nullopt;
}

Result Run::finish(Stop stop) {
    result_.stop = has_hit() ? Stop::target : stop;
    return result_;
}

Point point_of(Series series, u32 trial, const Box& box) {
    Point point(box.dimensions);
    for (int i = 0; i < box.dimensions; ++i) point[i] = trial_coordinate(series, trial, i, box.axis[i]);
    return point;
}

}  // namespace kernelab::search
