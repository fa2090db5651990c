#include "search/search.hpp"

#include <atomic>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/search_interrupt.hpp"
#include "course/terminal.hpp"
#include "search/json.hpp"
#include "search/log.hpp"
#include "search/options.hpp"
#include "search/text.hpp"

namespace kernelab::cli {

namespace {

search::Result search_with_progress(const search::Problem& problem, const search::Settings& settings,
                                    std::optional<search::Log>& log) {
    const std::atomic<bool>& interrupted = catch_interrupts();
    std::atomic<double> seconds = 0;
    std::atomic<std::uint64_t> evaluations = 0;
    std::atomic<double> best_value = search::Result().best_value;
    const course::Ticker ticker([&] { return search::progress_text(seconds, evaluations, best_value); });
    return search::minimize(problem, settings, [&](const search::Result& so_far) {
        if (log) log->observe(so_far);
        seconds = so_far.seconds;
        evaluations = so_far.evaluations;
        best_value = so_far.best_value;
        return !interrupted;
    });
}

int run(const Arguments& arguments) {
    const auto [problem, settings] = search::read_request(arguments);
    std::optional<search::Log> log;
    if (arguments.has("--log")) log.emplace(arguments.text("--log"), problem, settings);
    const search::Result result = search_with_progress(problem, settings, log);

    const bool json = arguments.has("--json");
    (json ? std::cerr : std::cout) << search::result_text(problem, settings, result);
    if (json) std::cout << search::result_json(problem, settings, result) << '\n';
    if (log) log->finish(result);
    return search::succeeded(problem, result) ? 0 : 1;
}

}  // namespace

Command search_command() {
    std::string functions;
    int count = 0;
    for (const std::string& name : search::choices_of("--function"))
        functions += (count++ % 8 == 0 ? "\n  " : " ") + name;
    Command command{
        .name = "search",
        .summary = "Find the minimum of a formula or a test function",
        .options =
            {
                {"--formula", "TEXT", "In x1, x2, ... or x, y, z, as in \"sum(i=1..n, x[i]^2) + sin(x1)\""},
                {"--function", "NAME", "Or one of the test functions below"},
                {"--bounds", "LO:HI[,...]",
                 "For all variables, or for each; r=0:1,h=2:5 names them (default: the function's box)"},
                {"--dim", "N", "Variables, up to 128 (default: as in --bounds or the formula, or 2)"},
                {.name = "--subject-to",
                 .value = "TEXT",
                 .help = "An inequality that must hold; may be repeated",
                 .repeated = true},
                {"--maximize", "", "Find the largest value instead"},
                {"--shift", "SEED", "Move a test function's minimum to a random place"},
                {"--method", "NAME", "auto (default), random, multistart, hypersquare or hypercone"},
                {"--backend", "NAME", "openmp (default), cpu or cuda"},
                {"--target", "F", "Stop at this value (default: a test function's minimum)"},
                {"--eps", "E", "How far from the target will do (default: the function's accuracy, or 1e-6)"},
                {"--max-evals", "N", "Limit on evaluations"},
                {"--max-stages", "N", "Limit on stages"},
                {"--max-seconds", "S", "Limit on time"},
                {"--trials", "N", "Trials or descents in a stage (default 1500; for the hypercone 32)"},
                {"--rule", "NAME", "How the hypersquare moves: adaptive (default), learning or fixed"},
                {"--alpha", "A",
                 "Divides the learning rule's side (default 1.1) or the hypercone's step (2)"},
                {"--start", "X,Y...", "The point to begin at"},
                {"--side", "S", "The first box's side, or the hypercone's first step"},
                {"--refine", "K", "Multistart refines this many descents of a stage (default 8)"},
                {"--precision", "NAME", "auto (default), single or double"},
                {"--seed", "N", "Repeat an earlier run (default: a new seed, which is printed)"},
                {"--threads", "N", "For openmp (default: all)"},
                {"--log", "FILE", "Append the problem, the settings and each improvement to this file"},
                {"--json", "", "Print the result as JSON"},
            },
        .run = run,
        .footer =
            "Test functions:" + functions +
            "\n"
            "Examples:\n"
            "  lab search --formula \"(x - 1)^2 + sin(5*x*y)\" --bounds=-2:2\n"
            "  lab search --formula \"x + y\" --bounds=-2:2 --subject-to \"x^2 + y^2 <= 1\" --maximize\n"
            "  lab search --function himmelblau --method multistart\n"
            "  lab search --function rastrigin --dim 3 --method random --backend cuda\n"
            "Ctrl-C stops the search and prints the best point so far."};
    for (Option& option : command.options) option.choices = search::choices_of(option.name);
    return command;
}

}  // namespace kernelab::cli
