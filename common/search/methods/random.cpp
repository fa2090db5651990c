// Simple random search: uniform points in the whole box, and the best of them.

#include <algorithm>

#include "search/methods/methods.hpp"

namespace kernelab::search {
namespace {

/// Each round adds an eighth to the count. The first leaves trials for a second, should its winner be false.
u64 round_length(const Run& run) {
    const u64 left = run.evaluations_left();
    return std::min(std::max<u64>(run.evaluations() / 8, 4096),
                    run.evaluations() == 0 ? left - left / 2 : left);
}

/// The next slice of a round, which also ends where the series does.
Trials next_slice(const Run& run, u64 round_end) {
    const u64 first = run.evaluations();
    const u64 series_end = (first | 0xffffffff) + 1;
    const u64 count = std::min({run.slice(), round_end - first, series_end - first});
    return {{run.settings().seed, first >> 32}, static_cast<u32>(first), static_cast<u32>(count)};
}

}  // namespace

Stop search_at_random(Run& run, Engine& engine) {
    const Box box = run.box();

    // The best trial is confirmed and the target tested only between rounds. Unlike a slice, a round has the
    // same length on every machine and back end, so a seed always ends at the same trial.
    double best_value = KERNELAB_INFINITY;  // as the engine computes it
    std::optional<Stop> stop;
    while (!stop && !run.has_hit()) {
        const u64 round_end = run.evaluations() + round_length(run);
        Point winner;
        u64 done = run.evaluations();
        while (!stop && done < round_end) {
            const Trials trials = next_slice(run, round_end);
            const Best<double> best = engine.best_trial(box, trials);
            if (best.value < best_value) {
                best_value = best.value;
                winner = point_of(trials.series, best.trial, box);
            }
            done += trials.count;
            if (done < round_end) stop = run.end_slice(done);
        }
        if (!winner.empty()) run.set_best(winner, best_value);
        const std::optional<Stop> stop_after_round = run.end_slice(done);
        if (!stop) stop = stop_after_round;
    }
    return stop.value_or(Stop::target);
}

}  // namespace kernelab::search
