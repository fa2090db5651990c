// Best trial with a guiding hypersquare. The rule itself is in portable/stage_rule.cuh.

#include <algorithm>
#include <cmath>

#include "search/methods/methods.hpp"

namespace kernelab::search {
namespace {

Hypersquare first_box(const Run& run) {
    const Settings& settings = run.settings();
    const Point start = run.start();
    Hypersquare search{.walk = {.evaluations = run.evaluations()}, .dimensions = run.dimensions()};
    for (int i = 0; i < search.dimensions; ++i) {
        Coordinate& coordinate = search.coordinate[i];
        coordinate.bounds = run.bounds().of[i];
        cover_bounds(coordinate);
        if (!start.empty()) coordinate.centre = start[i];
        // A side of twice the bounds' width covers them from any centre.
        if (settings.side) coordinate.side = std::min(*settings.side, 2 * coordinate.side);
    }
    return search;
}

std::vector<double> best_point(const Hypersquare& search) {
    std::vector<double> point(search.dimensions);
    for (int i = 0; i < search.dimensions; ++i) point[i] = search.coordinate[i].best;
    return point;
}

}  // namespace

Stop search_by_hypersquare(Run& run, Engine& engine) {
    const Settings& settings = run.settings();
    Hypersquare search = first_box(run);
    const Walk& walk = search.walk;
    StagePlan plan{.rule = settings.rule,
                   .seed = settings.seed,
                   .trials = static_cast<u32>(settings.stage_trials()),
                   .shrink = 1 / settings.alpha_or_default(),
                   .smallest_scale = run.task().precision == Precision::float32 ? 1e-6 : 1e-14};

    for (;;) {
        // A slice is a whole number of stages, so only the limit ever cuts a stage short.
        const u64 slice = std::max<u64>(run.slice() / plan.trials, 1) * plan.trials;
        plan.pause_evaluations =
            walk.evaluations + std::min(slice, run.evaluation_limit() - walk.evaluations);
        // The stages pause at each improvement too, which is then confirmed in double precision and shown.
        plan.pause_value = std::nextafter(walk.best_value, -KERNELAB_INFINITY);
        engine.run_stages(search, plan);

        if (walk.best_value <= plan.pause_value) run.set_best(best_point(search), walk.best_value);
        const std::optional<Stop> stop = run.end_slice(walk.evaluations);
        if (run.has_hit()) return Stop::target;
        if (has_collapsed(walk, plan)) return Stop::collapsed;
        if (stop) return *stop;
    }
}

}  // namespace kernelab::search
