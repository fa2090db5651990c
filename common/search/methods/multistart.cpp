// Multistart: coarse descents from many uniform points, and then the best few refined.

#include <algorithm>
#include <numeric>

#include "search/local/local.hpp"
#include "search/methods/methods.hpp"

namespace kernelab::search {
namespace {

constexpr int sweeps = 24;           ///< of a coarse descent over the coordinates
constexpr double same_basin = 0.01;  ///< as distance() measures
constexpr double same_minimum = 1e-4;
constexpr std::size_t most_minima = 1000;

/// Where a stage's descents ended, the best first.
std::vector<Candidate> descend_coarsely(Probe& probe, Engine& engine) {
    Run& run = probe.run();
    const int n = run.dimensions();
    // Near the limit there are fewer descents, and half of what is left is kept for refining.
    const u64 allowance = run.evaluations_left() - run.evaluations_left() / 2;
    const auto each = static_cast<u32>(std::min<u64>(1 + sweeps * n, allowance));
    const auto count = static_cast<u32>(std::min<u64>(run.settings().stage_trials(), allowance / each));
    const Series series = probe.next_series();

    // A GPU is no sooner done with a few descents than with thousands.
    const u64 fewest = run.settings().backend == Backend::cuda ? 2048 : 16;

    std::vector<Candidate> ends;
    Candidate best;
    for (u32 done = 0; done < count && !probe.stop();) {
        const auto now =
            static_cast<u32>(std::min<u64>(std::max<u64>(run.slice() / each, fewest), count - done));
        std::vector<double> numbers(std::size_t{now} * (n + 1));
        engine.descend(run.bounds(), {{series, done, now}, each - 1}, numbers.data());
        for (auto end = numbers.begin(); end != numbers.end(); end += n + 1) {
            if (*end == KERNELAB_INFINITY) continue;
            ends.push_back({{end + 1, end + 1 + n}, {0, *end}});
            if (ends.back().score < best.score) best = ends.back();
        }
        // Only the best of all is booked, since where the slices end depends on the machine's speed.
        done += now;
        probe.book(u64{now} * each, done == count ? best : Candidate{});
        if (done < count && probe.stop()) probe.book(0, best);
    }
    std::vector<int> order(ends.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](int a, int b) { return ends[a].score < ends[b].score; });
    std::vector<Candidate> sorted;
    for (const int k : order) sorted.push_back(std::move(ends[k]));
    return sorted;
}

auto find_near(const Run& run, std::vector<Candidate>& known, const Point& x, double radius) {
    return std::ranges::find_if(known, [&](const Candidate& other) {
        return distance(run.bounds(), x.data(), other.x.data()) <= radius;
    });
}

/// Keeps the list in order, the best first.
void add_minimum(const Run& run, std::vector<Candidate>& minima, const Candidate& found) {
    if (const auto twin = find_near(run, minima, found.x, same_minimum); twin != minima.end()) {
        if (!(found.score < twin->score)) return;
        minima.erase(twin);
    }
    minima.insert(
        std::ranges::find_if(minima, [&](const Candidate& other) { return found.score < other.score; }),
        found);
    if (minima.size() > most_minima) minima.pop_back();
}

/// Refines the best ends that lie near neither a known minimum nor an end that it has just refined.
void refine(Probe& probe, const std::vector<Candidate>& ends, std::vector<Candidate>& minima) {
    const Run& run = probe.run();
    std::vector<Candidate> taken;
    for (const Candidate& end : ends) {
        if (std::ssize(taken) == run.settings().refine) break;
        const auto known = find_near(run, minima, end.x, same_basin);
        if (known != minima.end() && !(end.score < known->score)) continue;
        if (find_near(run, taken, end.x, same_basin) != taken.end()) continue;

        taken.push_back(end);
        Candidate candidate = end;
        if (!probe.free().empty()) polish(probe, candidate);
        if (probe.stop()) break;  // it was cut short, and may be no minimum
        add_minimum(run, minima, candidate);
    }
}

}  // namespace

Stop search_by_multistart(Run& run, Engine& engine) {
    Probe probe(run, false);  // a stage is finished even after a hit, so that it lists all that it found
    std::vector<Candidate> minima;
    while (run.stages() != run.settings().max_stages && !probe.stop() && !run.has_hit()) {
        run.begin_stage();
        refine(probe, descend_coarsely(probe, engine), minima);
    }

    std::vector<Minimum> confirmed;
    for (const Candidate& minimum : minima) {
        if (const std::optional<Minimum> found = run.confirm(minimum.x, minimum.score.value))
            confirmed.push_back(*found);
    }
    run.set_minima(std::move(confirmed));
    return probe.stop().value_or(Stop::max_stages);
}

}  // namespace kernelab::search
