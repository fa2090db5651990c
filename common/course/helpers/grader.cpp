// kernelab-grader: the work of `lab grade`, and of each task of its Slurm array.

#include <iostream>

#include "course/gradebook/pages.hpp"
#include "course/grading/grader.hpp"
#include "course/grading/slurm.hpp"
#include "course/grading/summary.hpp"
#include "options/handover.hpp"
#include "os/files.hpp"
#include "os/text.hpp"

namespace kernelab::grading {
namespace {

using options::Arguments;

Request request_from(const Arguments& arguments) {
    return {.submissions = arguments.text("SUBMISSIONS"),
            .out = arguments.text("--out"),
            .labs = arguments.all("--lab"),
            .roster = arguments.text("--roster"),
            .times = arguments.text("--times"),
            .one = std::string(os::trim(arguments.text("--one"))),
            .handed_in = arguments.text("--handed-in"),
            .on_time = arguments.has("--on-time"),
            .jobs = static_cast<unsigned>(arguments.count("--jobs", 1, 1000).value_or(0)),
            .seed = arguments.count("--seed", 0, UINT32_MAX),
            .time_limit =
                static_cast<int>(arguments.count("--time-limit", 1, 3600).value_or(Request().time_limit)),
            .sandboxed = !arguments.has("--no-sandbox"),
            .gpu = arguments.has("--on") ? std::optional(arguments.text("--on") == "gpu") : std::nullopt,
            .slurm = arguments.has("--slurm"),
            .sbatch_options = arguments.rest};
}

int run_grader(const Arguments& arguments) try {
    const course::Course course;
    if (arguments.has("--task")) {
        run_task(course, arguments.text("--out"), arguments.count("--task").value(),
                 arguments.count("--tasks", 1).value());
        return 0;
    }
    const Request request = request_from(arguments);
    const bool json = arguments.has("--json");
    std::ostream& words = json ? std::cerr : std::cout;
    Run run;
    grade(course, request, [&] {
        words << stage_table(read_run(request.out)) << std::flush;
        run = gradebook::unsettled(gradebook::read_book(request.out));
        words << list_for_review(run) << std::flush;
        for (const std::string& warning : gradebook::write_pages(course, request.out))
            std::cerr << "lab: " << os::printable(warning) << '\n';
        if (json) std::cout << os::read_file(request.out / "run.json");
    });
    words << "\nStudents: " << run.students.size() << ". Seed " << run.seed
          << (run.sandboxed ? "" : ", no sandbox") << ". The class's page is "
          << (request.out / "index.html").string() << '\n';
    return needs_review(run) ? 1 : 0;
} catch (const Unfinished& error) {
    std::cerr << "lab: " << os::printable(error.what()) << '\n';
    return 1;
}

}  // namespace
}  // namespace kernelab::grading

int main(int count, char** words) {
    return kernelab::options::run_with_pairs(count, words, kernelab::grading::run_grader);
}
