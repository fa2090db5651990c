#include "cli/commands.hpp"
#include "course/course.hpp"
#include "course/programs.hpp"
#include "os/text.hpp"

namespace kernelab::cli {

namespace {

int bench(const Arguments& arguments) {
    const course::Course course;
    const std::string chosen = os::to_lower(arguments.text("LAB"));
    const bool solutions = arguments.has("--solutions");

    std::vector<course::Program> programs;
    for (const course::Lab& lab : course.labs()) {
        if (chosen == "search" || (!chosen.empty() && course.lab(chosen).name != lab.name)) continue;
        programs.push_back(course::program_of(course, lab, solutions));
    }
    if (chosen.empty() || chosen == "search") programs.push_back({"kernelab-search-bench"});
    return course::run_benchmarks(programs, arguments.rest, arguments.has("--json"));
}

}  // namespace

Command bench_command() {
    return {.name = "bench",
            .summary = "Build and run a lab's own program, which validates and times your code",
            .options = {{.name = "LAB",
                         .help = "A lab, or `search` for the optimizer; all of them if left out",
                         .choices = {"search"}},
                        {"--solutions", "", "Time the solutions instead of your files"},
                        {"--json", "", "Print one JSON document"}},
            .run = bench,
            .rest = "the program's own options, as in: ./lab bench 3 -- --size 1M"};
}

}  // namespace kernelab::cli
