#include "search/search.hpp"

#include "search/engine_wrapper.hpp"
#include "search/methods/methods.hpp"

namespace kernelab::search {
namespace {

Precision choose_precision(const Objective& objective, const Settings& settings) {
    if (settings.precision) return *settings.precision;
    const bool is_fused = settings.method == Method::random || settings.method == Method::hypersquare;
    const bool side_is_wide = settings.side.value_or(1) >= 0.1;
    return is_fused && side_is_wide && objective.suits_single_precision() ? Precision::float32
                                                                          : Precision::float64;
}

std::unique_ptr<Engine> make_engine(const Task& task, const Settings& settings) {
    if (settings.backend == Backend::cuda) return make_cuda_engine(task);
    if (settings.backend == Backend::openmp) return make_openmp_engine(task, settings.threads);
    return make_scalar_engine(task);
}

Work work_of(Method method) {
    if (method == Method::multistart) return Work::descend;
    if (method == Method::hypersquare) return Work::stages;
    return method == Method::hypercone ? Work::best_in_cone : Work::best_trial;
}

Stop run_method(Run& run, Engine& engine) {
    constexpr Stop (*methods[])(Run&, Engine&) = {search_automatically, search_at_random,
                                                  search_by_multistart, search_by_hypersquare,
                                                  search_by_hypercone};
    const Stop stop = methods[static_cast<int>(run.settings().method)](run, engine);
    run.add_skipped(engine.skipped());
    return stop;
}

}  // namespace

Result minimize(const Problem& problem, const Settings& settings, const Observer& observer,
                const EngineWrapper& wrap) {
    const Run::Clock::time_point called = Run::Clock::now();
    const Objective objective(problem);
    validate(settings, problem);

    const auto engine_for = [&](const Task& task) {
        std::unique_ptr<Engine> engine = make_engine(task, settings);
        engine->prepare(work_of(settings.method));
        return wrap ? wrap(std::move(engine)) : std::move(engine);
    };
    const Task task = objective.task(choose_precision(objective, settings));
    const std::unique_ptr<Engine> engine = engine_for(task);
    Run run(problem, objective, task, settings, observer, called);
    Stop stop = run_method(run, *engine);

    // Bounding the rounding error of every trial is slow, so it begins only once a winner has proved false.
    if (run.needs_guard()) {
        run.resume_with(objective.guarded_task());
        stop = run_method(run, *engine_for(run.task()));
    }
    return run.finish(stop);
}

Result minimize(const Problem& problem, const Settings& settings, const Observer& observer) {
    return minimize(problem, settings, observer, {});
}

bool succeeded(const Problem& problem, const Result& result) {
    return !result.best_point.empty() && (!problem.target || result.stop == Stop::target);
}

}  // namespace kernelab::search
