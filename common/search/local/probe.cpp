#include "search/local/probe.hpp"

#include <algorithm>

#include "search/cpu/instruction_sets.hpp"

namespace kernelab::search {

Probe::Probe(Run& run, bool stops_at_target)
    : run_(run),
      bounds_(run.bounds()),
      stops_at_target_(stops_at_target),
      batch_(run.task(),
             run.settings().backend == Backend::cpu ? scan_scalar : usable_instruction_sets().back().loops) {
    for (int i = 0; i < run.dimensions(); ++i) {
        if (bounds(i).width() > 0) free_.push_back(i);
    }
}

void Probe::fill(const Point& x, u32 count) {
    for (int i = 0; i < run_.dimensions(); ++i) std::fill_n(row(i), count, x[i]);
}

std::span<const Score> Probe::evaluate(u32 count) {
    if (stop_) return {};
    const std::span<const Score> scores = batch_.evaluate(std::min<u64>(count, run_.evaluations_left()));
    book(scores.size(), take_best(scores, best_) >= 0);
    return scores;
}

int Probe::take_best(std::span<const Score> scores, Candidate& candidate) {
    const auto least = std::min_element(scores.begin(), scores.end());
    if (least == scores.end() || !(*least < candidate.score)) return -1;
    const auto place = static_cast<int>(least - scores.begin());
    candidate.score = *least;
    candidate.x.resize(run_.dimensions());
    for (int i = 0; i < run_.dimensions(); ++i) candidate.x[i] = row(i)[place];
    return place;
}

Candidate Probe::evaluate(const Point& x) {
    Candidate candidate{x};
    fill(x, 1);
    take_best(evaluate(1), candidate);
    return candidate;
}

void Probe::book(u64 evaluations, const Candidate& best) {
    const bool has_improved = best.score < best_.score;
    if (has_improved) best_ = best;
    book(evaluations, has_improved);
}

void Probe::book(u64 evaluations, bool has_improved) {
    if (has_improved && best_.score.has_value()) run_.set_best(best_.x, best_.score.value);
    if (const std::optional<Stop> stop = run_.end_slice(run_.evaluations() + evaluations)) stop_ = stop;
    if (stops_at_target_ && run_.has_hit()) stop_ = Stop::target;
}

double distance(const Bounds& bounds, const double* a, const double* b) {
    double largest = 0;
    for (int i = 0; i < bounds.dimensions; ++i) {
        if (bounds.of[i].width() > 0)
            largest = std::max(largest, std::abs(a[i] - b[i]) / bounds.of[i].width());
    }
    return largest;
}

}  // namespace kernelab::search
