// What every method needs beside its own idea: limits, pacing, the best point, and the observer.

#pragma once

#include <chrono>

#include "search/objective.hpp"
#include "search/portable/trial.cuh"
#include "search/search.hpp"

namespace kernelab::search {

using Point = std::vector<double>;

/// One search in progress. A method works in slices, and books each of them here. Points and values are
/// as an engine sees them: moved by minus the shift, and to be minimized.
class Run {
public:
    using Clock = std::chrono::steady_clock;

    Run(const Problem& problem, const Objective& objective, const Task& task, const Settings& settings,
        const Observer& observer, Clock::time_point called = Clock::now());

    const Settings& settings() const { return settings_; }
    const Task& task() const { return task_; }
    const Bounds& bounds() const { return bounds_; }
    int dimensions() const { return bounds_.dimensions; }
    u64 evaluations() const { return result_.evaluations; }
    u64 evaluation_limit() const { return limit_; }
    u64 evaluations_left() const { return limit_ - evaluations(); }

    /// The bounds, for drawing uniform trials.
    Box box() const;

    /// The point that the settings begin at; empty if they give none.
    Point start() const;

    /// How many evaluations the next slice should take. It follows the speed of the machine, so a
    /// method must see to it that its answer does not depend on it.
    u64 slice() const { return slice_; }

    /// An engine's point as the user sees it, with its true value. Nothing if it is then infeasible or has
    /// no finite value. A functor on the CPU has given `value` exactly, and is not called again.
    std::optional<Minimum> confirm(const Point& point, double value) const;

    /// Takes the engine's best point so far, if it is confirmed and is truly the best. If rounding has misled
    /// the engine about it, the slice is the method's last.
    void set_best(const Point& point, double value);

    /// Whether the method has ended only because rounding misled it, and is to be run again with a guard.
    bool needs_guard() const { return was_misled_ && !is_over_ && !has_hit(); }

    /// Goes on with a guarded task. The best point and the counts stay.
    void resume_with(const Task& guarded);

    /// Whether the best point is a hit in double precision.
    bool has_hit() const;

    void add_skipped(u64 count) { result_.skipped += count; }

    /// Takes confirmed minima, in any order.
    void set_minima(std::vector<Minimum> minima);

    /// For a method whose stages have no fixed number of evaluations.
    void begin_stage() { ++result_.stages; }
    u64 stages() const { return result_.stages; }

    /// Takes work other than evaluations off the default budget. `cost` is in the units of Task::cost().
    void charge(u64 cost);

    /// Books a slice that has brought the count to `evaluations`. Tells why the search must end, if so.
    std::optional<Stop> end_slice(u64 evaluations);

    /// A hit overrides any other reason.
    Result finish(Stop stop);

private:
    double sign() const { return problem_.maximize ? -1 : 1; }
    Point users_point(Point point) const;
    void keep_if_best(const Minimum& found);

    const Problem& problem_;
    const Objective& objective_;
    Task task_;
    const Settings& settings_;
    const Observer& observer_;
    Bounds bounds_{};
    u64 limit_ = ~u64{0};
    bool has_default_budget_ = false;
    Stop stop_at_limit_ = Stop::max_evaluations;
    u64 slice_ = 0;
    bool was_misled_ = false;
    bool is_over_ = false;  ///< by a limit, or by the observer's wish
    Clock::time_point start_ = Clock::now();
    Result result_;
};

/// One uniform trial's point.
Point point_of(Series series, u32 trial, const Box& box);

}  // namespace kernelab::search
