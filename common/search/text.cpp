#include "search/text.hpp"

#include <cmath>

#include "kit/format.hpp"
#include "kit/table.hpp"
#include "os/text.hpp"

namespace kernelab::search {
namespace {

std::string failure(const Problem& problem, const Result& result) {
    const std::string tried =
        kit::format_count(result.evaluations) + (result.evaluations == 1 ? " try" : " tries");
    if (result.skipped == result.evaluations || (problem.constraints.empty() && !problem.functor))
        return "No point has a finite value: it was NaN, infinite or only rounding error in " + tried +
               ". Check the bounds. If it has values in a small region only, give that as a constraint. If "
               "it subtracts nearly equal numbers, rewrite it.";
    if (result.skipped == 0)
        return "No feasible point was found in " + tried + ". Check the constraints and the bounds.";
    return "No feasible point with a finite value was found in " + tried +
           ". Check the constraints and the bounds.";
}

std::string ending(const Problem& problem, const Result& result) {
    if (result.best_point.empty()) return failure(problem, result);

    // clang-format off
    constexpr const char* reasons[] = {
        "Found", "Limit reached (evaluations)", "Limit reached (stages)", "Limit reached (seconds)",
        "Limit reached (the box has shrunk to a point)", "Interrupted"};
    // clang-format on
    const std::string reason = reasons[static_cast<int>(result.stop)];
    if (!problem.target) return reason + ". There was no target, so this is the best point that was seen.";
    const bool is_beyond =
        problem.maximize ? result.best_value > *problem.target : result.best_value < *problem.target;
    return reason + ": the best value is " + (result.stop == Stop::target ? "" : "not ") + "within " +
           kit::format_number(problem.eps, 6) + " of the target, " + kit::format_number(*problem.target, 15) +
           (is_beyond ? ", or better." : ".");
}

std::string point_text(const Problem& problem, const std::vector<double>& point, int digits) {
    std::vector<std::string> coordinates;
    for (std::size_t i = 0; i < point.size(); ++i) {
        const std::string label = problem.variables.empty() ? "" : problem.variables[i] + " = ";
        coordinates.push_back(label + kit::format_number(point[i], digits));
    }
    return os::join(coordinates, ", ");
}

std::string minima_text(const Problem& problem, const std::vector<Minimum>& minima) {
    constexpr std::size_t most_shown = 10;
    if (minima.empty()) return "";
    kit::Table table({{"value"}, {"point"}});
    for (std::size_t k = 0; k < minima.size() && k < most_shown; ++k)
        table.add_row({kit::format_number(minima[k].value, 8), point_text(problem, minima[k].point, 7)});
    return std::string("Distinct local ") + (problem.maximize ? "maxima" : "minima") + ": " +
           std::to_string(minima.size()) +
           (minima.size() > most_shown ? " (--json lists them all)\n" : "\n") + table.render("  ");
}

}  // namespace

std::string progress_text(double seconds, std::uint64_t evaluations, double best_value) {
    return kit::format_fixed(seconds, 0) + " s, " + kit::format_count(evaluations) + " evaluations, " +
           (std::isinf(best_value) ? "no value yet" : "best " + kit::format_number(best_value, 6));
}

std::string result_text(const Problem& problem, const Settings& settings, const Result& result) {
    const bool is_double = result.precision == Precision::float64;
    kit::Table table({{}, {}});
    if (!result.best_point.empty()) {
        table.add_row({"value", kit::format_number(result.best_value, is_double ? 15 : 6)});
        table.add_row({"point", point_text(problem, result.best_point, is_double ? 15 : 8)});
    }

    std::string method(name_of(settings.method));
    std::string work = kit::format_count(result.evaluations);
    if (settings.method == Method::hypersquare) method += " (" + std::string(name_of(settings.rule)) + ")";
    if (settings.method != Method::automatic && settings.method != Method::random)
        work += " in " + kit::format_count(result.stages) + (result.stages == 1 ? " stage" : " stages");
    table.add_row({"evaluations", work});
    if (result.skipped > 0)
        table.add_row({"skipped", kit::format_count(result.skipped) +
                                      " of them, where the value is NaN, infinite or only rounding error"});

    std::string time = kit::format_quantity(result.seconds, "s");
    if (settings.backend == Backend::cuda)
        time += ", after " + kit::format_quantity(result.setup_seconds, "s") + " to set up";
    table.add_row({"time", time});
    table.add_row({"method", method + " on " + std::string(name_of(settings.backend)) +
                                 (is_double ? "" : ", in single precision")});
    table.add_row({"seed", std::to_string(settings.seed)});
    return ending(problem, result) + "\n" + table.render("  ") + minima_text(problem, result.minima);
}

}  // namespace kernelab::search
