#include "search/study/study.hpp"

#include <atomic>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/search_interrupt.hpp"
#include "course/terminal.hpp"
#include "os/files.hpp"
#include "search/options.hpp"

namespace kernelab::cli {

namespace {

search::Study study_with_progress(const search::StudyPlan& plan) {
    const std::atomic<bool>& interrupted = catch_interrupts();
    std::atomic<std::size_t> rows_done = 0;
    std::atomic<std::size_t> rows = 0;
    const course::Ticker ticker(
        [&] { return std::to_string(rows_done) + " of " + std::to_string(rows) + " rows"; });
    return search::run_study(plan, [&](std::size_t done, std::size_t all) {
        rows_done = done;
        rows = all;
        return !interrupted;
    });
}

int study(const Arguments& arguments) {
    const search::StudyPlan plan = search::read_study_plan(arguments);
    const std::filesystem::path folder = arguments.text("--out", "study");
    std::filesystem::create_directories(folder);
    const os::TemporaryFolder writable(folder);  // fails now, if it must, and not after the work

    const search::Study result = study_with_progress(plan);
    const bool json = arguments.has("--json");
    (json ? std::cerr : std::cout) << search::study_text(result);
    if (json) std::cout << search::study_json(result) << '\n';
    if (result.cells.empty()) return 1;
    search::write_study(result, folder);
    (json ? std::cerr : std::cout) << "The charts are in " << (folder / "index.html").string() << ".\n";
    return result.interrupted ? 1 : 0;
}

}  // namespace

Command study_command() {
    Command command{
        .name = "study",
        .summary = "Compare the search methods, back ends and dimensions, as tables and charts",
        .options = {{"--out", "DIR", "Where the CSV files and charts go (default: study)"},
                    {"--seeds", "N", "Runs for each row (default 20)"},
                    {"--max-evals", "N", "Limit for each run (default 3M)"},
                    {"--function", "NAME",
                     "Each of these four may be repeated (default: rastrigin and rosenbrock)", true},
                    {"--dim", "N", "(default: 2, 3 and 4)", true},
                    {"--method", "NAME", "(default: all five)", true},
                    {"--backend", "NAME", "(default: all that this machine has)", true},
                    {"--json", "", "Print the table as JSON"}},
        .run = study,
        .footer = "Ctrl-C stops the study and keeps the rows that are finished."};
    for (Option& option : command.options) option.choices = search::choices_of(option.name);
    return command;
}

}  // namespace kernelab::cli
