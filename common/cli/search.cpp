#include "search/search.hpp"

#include <unistd.h>

#include <csignal>
#include <iostream>

#include "cli/commands.hpp"
#include "search/log.hpp"
#include "search/options.hpp"
#include "search/text.hpp"

namespace kernelab::cli {

namespace {

volatile std::sig_atomic_t interrupted = 0;

/// After two seconds, shows the best so far: each second on one line of a terminal, seldom in a log.
search::Result search_with_progress(const search::Problem& problem, const search::Settings& settings,
                                    std::optional<search::Log>& log) {
    const bool on_terminal = isatty(STDERR_FILENO) != 0;
    const char* const erase_line = on_terminal ? "\r\033[K" : "";
    double next_report = 2;
    search::Result result = search::minimize(problem, settings, [&](const search::Result& so_far) {
        if (log) log->observe(so_far);
        if (so_far.seconds >= next_report) {
            std::cerr << erase_line << search::progress_text(so_far) << (on_terminal ? "" : "\n");
            next_report = so_far.seconds + (on_terminal ? 1 : 10);
        }
        return interrupted == 0;
    });
    std::cerr << erase_line;
    return result;
}

int run(const Arguments& arguments) {
    const search::Settings settings = search::read_settings(arguments);
    const search::Problem problem = search::read_problem(arguments, settings);
    std::optional<search::Log> log;
    if (arguments.has("--log")) log.emplace(arguments.text("--log"), problem, settings);

    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = 1; });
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
    for (const search::NamedFunction& named : search::named_functions())
        functions += (static_cast<int>(named.function) % 8 == 0 ? "\n  " : " ") + std::string(named.name);
    return {
        .name = "search",
        .summary = "Find the minimum of a formula or a test function",
        .options =
            {
                {"--formula", "TEXT", "In x1, x2, ... or x, y, z, as in \"sum(i=1..n, x[i]^2) + sin(x1)\""},
                {"--function", "NAME", "Or one of the test functions below"},
                {"--bounds", "LO:HI[,...]", "For all variables, or for each (default: the function's box)"},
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
}

}  // namespace kernelab::cli
