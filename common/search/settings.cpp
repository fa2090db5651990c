#include <cmath>
#include <string>

#include "kit/format.hpp"
#include "search/search.hpp"

namespace kernelab::search {
namespace {

void require(bool condition, const std::string& message) {
    if (!condition) throw BadInput(message);
}

void validate_start(const std::vector<double>& start, const Problem& problem) {
    require(start.size() == problem.bounds.size(),
            "the start has " + std::to_string(start.size()) + " coordinates for " +
                std::to_string(problem.dimensions()) + " variables. Give one for each.");
    for (int i = 0; i < problem.dimensions(); ++i) {
        const auto [lower, upper] = problem.bounds[i];
        require(start[i] >= lower && start[i] <= upper,
                "the start has " + problem.variable_name(i) + " = " + kit::format_number(start[i], 15) +
                    ", outside its bounds " + kit::format_number(lower, 15) + ":" +
                    kit::format_number(upper, 15) + ".");
    }
}

bool is_finite_above(double value, double floor) { return std::isfinite(value) && value > floor; }

}  // namespace

void validate(const Settings& settings, const Problem& problem) {
    require(settings.stage_trials() >= 1 && settings.stage_trials() <= max_trials,
            "a stage takes 1 to " + kit::format_count(max_trials) + " trials.");
    require(settings.threads >= 0 && settings.threads <= max_threads,
            "the number of threads must be from 1 to " + std::to_string(max_threads) + ", or 0 for all.");
    require(settings.max_evaluations != 0, "the limit on evaluations must be 1 or more.");
    require(settings.max_stages != 0, "the limit on stages must be 1 or more.");
    require(is_finite_above(settings.max_seconds.value_or(1), 0),
            "the limit on seconds must be a finite number above 0.");
    require(is_finite_above(settings.alpha_or_default(), 1),
            "alpha divides the side, so it must be a finite number above 1.");
    require(is_finite_above(settings.side.value_or(1), 0), "the side must be a finite number above 0.");
    require(settings.refine >= 1 && settings.refine <= max_refined,
            "multistart refines 1 to " + kit::format_count(max_refined) + " descents of a stage.");
    if (settings.precision == Precision::float32) {
        require(settings.method == Method::random || settings.method == Method::hypersquare,
                "only --method random and hypersquare have single precision. Choose one, or leave it out.");
        require(!problem.functor, "a functor is always called in double precision.");
    }
    if (!settings.start.empty()) validate_start(settings.start, problem);
}

std::string_view name_of(Method method) {
    constexpr std::string_view names[] = {"auto", "random", "multistart", "hypersquare", "hypercone"};
    return names[static_cast<int>(method)];
}

std::string_view name_of(Backend backend) {
    constexpr std::string_view names[] = {"cpu", "openmp", "cuda"};
    return names[static_cast<int>(backend)];
}

std::string_view name_of(Rule rule) {
    constexpr std::string_view names[] = {"fixed", "learning", "adaptive"};
    return names[static_cast<int>(rule)];
}

std::string_view name_of(Precision precision) {
    return precision == Precision::float32 ? "single" : "double";
}

std::string_view name_of(Stop stop) {
    constexpr std::string_view names[] = {"target",      "max-evals", "max-stages",
                                          "max-seconds", "collapsed", "interrupted"};
    return names[static_cast<int>(stop)];
}

}  // namespace kernelab::search
