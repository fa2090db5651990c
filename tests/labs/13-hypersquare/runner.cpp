#include "judge/runner.hpp"

#include <stdexcept>

#include "hypersquare.hpp"
#include "judge/stopwatch.hpp"
#include "timed.hpp"

namespace {

using kernelab::judge::Io;

/// A host stage is given scripted winners, each a value and a place in whatever box it asks for.
/// The boxes go back to the check, with the winners as they were placed.
template <class Search>
void serve_scripted(Io& io, Search search) {
    const auto problem = io.get<Problem>("problem");
    const auto plan = io.get<Plan>("plan");
    const std::vector<Trial> script = io.array<Trial>("script");
    std::vector<Box> boxes;
    std::vector<Trial> history;

    const RunStage run_stage = [&](const Box& box, int stage) {
        if (boxes.size() == script.size())
            throw std::runtime_error("The search ran more than plan.max_stages stages.");
        if (stage != std::ssize(boxes))
            throw std::runtime_error("Stages must be numbered 0, 1, 2, and so on.");
        Trial winner = script[stage];
        for (int i = 0; i < max_dimensions; ++i) {
            winner.point.x[i] = std::lerp(box.lower.x[i], box.upper.x[i], winner.point.x[i]);
        }
        boxes.push_back(box);
        return history.emplace_back(winner);
    };
    io.result("outcome", io.call([&] { return search(problem, plan, run_stage); }));
    io.result("boxes", boxes);
    io.result("history", history);
}

template <class Search>
void serve_on_device(Io& io, Search search) {
    const auto problem = io.get<Problem>("problem");
    const auto plan = io.get<Plan>("plan");
    const int searches = io.get<int>("searches");
    auto* history = io.output<Trial>("history", static_cast<std::size_t>(searches) * plan.max_stages);
    auto* outcomes = io.output<Outcome>("outcomes", searches);
    io.call([&] { search(problem, plan, searches, history, outcomes); });
}

void time_many(Io& io) {
    kernelab::judge::Stopwatch watch(io);
    const auto problem = io.get<Problem>("problem");
    auto plan = io.get<Plan>("plan");
    const int searches = io.get<int>("searches");
    auto* history = reinterpret_cast<Trial*>(watch.output<TimedHistory>("history", searches));
    auto* outcomes = watch.output<Outcome>("outcomes", searches);
    auto* combined = watch.output<unsigned>("combined", searches);
    const auto run_stage = [&] {
        plan.seed = watch.seed();
        search_many(problem, plan, searches, history, outcomes);
    };
    watch.run(run_stage, [&] { draw_only(plan, searches, combined); });
}

}  // namespace

KERNELAB_RUNNER(best_trial) {
    const auto problem = io.get<Problem>("problem");
    const auto box = io.get<Box>("box");
    const auto seed = io.get<std::uint64_t>("seed");
    const int stage = io.get<int>("stage");
    const int trials = io.get<int>("trials");
    auto* winner = io.output<Trial>("winner", 1);
    io.call([&] { find_best_trial(problem, box, seed, stage, trials, winner); });
}

KERNELAB_RUNNER(guiding_box) { serve_scripted(io, search_fixed); }

KERNELAB_RUNNER(learning) {
    const auto alpha = io.get<float>("alpha");
    serve_scripted(io, [&](const Problem& problem, const Plan& plan, const RunStage& run_stage) {
        return alpha > 1 ? search_learning(problem, plan, alpha, run_stage)
                         : search_adaptive(problem, plan, run_stage);
    });
}

KERNELAB_RUNNER(in_block) {
    serve_on_device(io, [](const Problem& problem, const Plan& plan, int, Trial* history, Outcome* outcome) {
        search_in_block(problem, plan, history, outcome);
    });
}

KERNELAB_RUNNER(many) { io.timed() ? time_many(io) : serve_on_device(io, search_many); }

KERNELAB_RUNNER(hypercone) {
    const auto cone = io.get<Cone>("cone");
    if (io.has("winner")) {
        const auto winner = io.get<Trial>("winner");
        return io.result("next", io.call([&] { return next_cone(cone, winner); }));
    }
    const auto problem = io.get<Problem>("problem");
    const auto seed = io.get<std::uint64_t>("seed");
    const int stage = io.get<int>("stage");
    const int count = io.get<int>("count");
    auto* trials = io.output<Trial>("trials", count);
    io.call([&] { try_cone(problem, cone, seed, stage, count, trials); });
}
