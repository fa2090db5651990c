#include "search/study/study.hpp"

#include <algorithm>

namespace kernelab::search {
namespace {

double median_of(std::vector<double> numbers) {
    std::sort(numbers.begin(), numbers.end());
    return (numbers[(numbers.size() - 1) / 2] + numbers[numbers.size() / 2]) / 2;
}

/// A short search shows whether a back end works, and takes its start out of the timings.
std::vector<Backend> working_backends(Study& study) {
    std::vector<Backend> working;
    for (const Backend backend : study.plan.backends) {
        try {
            minimize(make_problem(Function::rastrigin, 2), {.backend = backend, .max_evaluations = 1});
            working.push_back(backend);
        } catch (const BadInput& missing) {
            if (study.plan.backends.size() == 1) throw;
            study.notes.push_back("Skipped: " + std::string(missing.what()));
        }
    }
    return working;
}

/// Those of the plan that the function takes. Throws BadInput if it takes none.
std::vector<int> dimensions_for(Function function, Study& study) {
    std::vector<int> taken;
    for (const int dimensions : study.plan.dimensions) {
        try {
            make_problem(function, dimensions);
            taken.push_back(dimensions);
        } catch (const BadInput& unfit) {
            if (taken.empty() && dimensions == study.plan.dimensions.back()) throw;
            study.notes.push_back("Skipped: " + std::string(unfit.what()));
        }
    }
    return taken;
}

std::vector<StudyCell> cells_of(Study& study) {
    const StudyPlan& plan = study.plan;
    const std::vector<Backend> backends = working_backends(study);
    std::vector<StudyCell> cells;
    for (const Function function : plan.functions) {
        for (const int dimensions : dimensions_for(function, study)) {
            for (const Method method : plan.methods) {
                for (const Backend backend : backends)
                    cells.push_back({function, dimensions, method, backend});
            }
        }
    }
    return cells;
}

}  // namespace

int StudyCell::solved() const {
    int count = 0;
    for (const Result& result : results) count += result.stop == Stop::target;
    return count;
}

double StudyCell::median_seconds() const {
    std::vector<double> seconds;
    for (const Result& result : results) seconds.push_back(result.seconds);
    return median_of(seconds);
}

double StudyCell::median_evaluations() const {
    std::vector<double> evaluations;
    for (const Result& result : results) evaluations.push_back(static_cast<double>(result.evaluations));
    return median_of(evaluations);
}

double StudyCell::seconds_for_success() const {
    double seconds = 0;
    for (const Result& result : results) seconds += result.seconds;
    return solved() > 0 ? seconds / solved() : KERNELAB_INFINITY;
}

Study run_study(const StudyPlan& plan, const std::function<bool(std::size_t, std::size_t)>& proceed) {
    if (plan.seeds < 1) throw BadInput("a study needs 1 seed or more.");
    Study study{plan};
    std::vector<StudyCell> cells = cells_of(study);
    const Observer observer = [&](const Result&) {
        study.interrupted = !proceed(study.cells.size(), cells.size());
        return !study.interrupted;
    };

    for (StudyCell& cell : cells) {
        Settings settings{
            .method = cell.method, .backend = cell.backend, .max_evaluations = plan.max_evaluations};
        for (settings.seed = 1; std::ssize(cell.results) < plan.seeds && !study.interrupted;
             ++settings.seed) {
            const Problem problem = make_problem(cell.function, cell.dimensions, {}, settings.seed);
            cell.results.push_back(minimize(problem, settings, observer));
        }
        if (study.interrupted) break;
        study.cells.push_back(cell);
    }
    if (study.interrupted)
        study.notes.emplace_back("Interrupted: only the rows that were finished are here.");
    return study;
}

}  // namespace kernelab::search
