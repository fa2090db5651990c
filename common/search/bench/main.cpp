#include <cmath>
#include <numbers>

#include "kit/format.hpp"
#include "kit/program.hpp"
#include "search/bench/bench.hpp"
#include "search/functions.hpp"

namespace kernelab::search {

Problem endless_problem(const kit::Bench& bench, bool typed) {
    Problem problem = make_problem(Function::rastrigin, 4, {}, bench.seed());
    problem.target = -1;
    if (typed) problem.formula = describe(Function::rastrigin).formula;
    return problem;
}

kit::Problem check_best_value(double value, double samples) {
    // Rastrigin is at most (1 + 20 pi^2) r^2 at a distance r from its minimum, so the points below `value`
    // fill a ball at least this large. That 25 of the samples should fall in it and none does is no chance.
    constexpr double pi_squared = std::numbers::pi * std::numbers::pi;
    const double radius_squared = std::min(value / (1 + 20 * pi_squared), 4.0);
    const double share = pi_squared / 2 * radius_squared * radius_squared / std::pow(10.24, 4);
    if (value >= 0 && share * samples < 25) return {};
    return kit::format_number(value, 6) + " cannot be the best of " + kit::format_number(samples, 6) +
           " samples";
}

void measure_simple_search(kit::Bench& bench, const std::string& name, const std::string& peer,
                           Settings settings, bool typed) {
    settings.method = Method::random;
    settings.seed = bench.seed();
    const Problem problem = endless_problem(bench, typed);
    const auto samples = static_cast<double>(settings.max_evaluations.value());
    Result result;
    bench.measure({.name = name,
                   .clock = settings.backend == Backend::cuda ? kit::Clock::round_trip : kit::Clock::host,
                   .work = {samples, "samples"},
                   .peer = peer,
                   .run = [&] { result = minimize(problem, settings); },
                   .validate = [&]() -> kit::Problem {
                       if (result.evaluations != settings.max_evaluations) return "it stopped early";
                       return check_best_value(result.best_value, samples);
                   }});
}

}  // namespace kernelab::search

int main(int argc, char** argv) {
    using namespace kernelab;
    const kit::Program program{.name = "search",
                               .summary = "Times the optimizer's back ends beside their peers."};
    return kit::run_program(argc, argv, program, [](kit::Bench& bench) {
        search::measure_host(bench);
#ifdef KERNELAB_GPU
        search::measure_device(bench);
#else
        bench.section("On the GPU");
        bench.skip("cuda", "needs an NVIDIA GPU and the CUDA Toolkit");
#endif
    });
}
