// kernelab-grader: the work of `lab grade`, and of each task of its Slurm array.

#include <iostream>

#include "course/gradebook/pages.hpp"
#include "course/gradebook/summary.hpp"
#include "course/grading/grader.hpp"
#include "course/grading/slurm.hpp"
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
            .groups = arguments.text("--groups"),
            .no_groups = arguments.has("--no-groups"),
            .times = arguments.text("--times"),
            .corrects_times = arguments.has("--correct-times"),
            .on_time = arguments.has("--on-time"),
            .encoding = arguments.text("--encoding"),
            .one = std::string(os::trim(arguments.text("--one"))),
            .aliases = arguments.all("--alias"),
            .handed_in = arguments.text("--handed-in"),
            .removals = arguments.all("--remove"),
            .jobs = static_cast<unsigned>(arguments.count("--jobs", 1, 1000).value_or(0)),
            .seed = arguments.count("--seed", 0, UINT32_MAX),
            .time_limit = arguments.count("--time-limit", 1, 3600),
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
    gradebook::Book book;
    const auto own_marks = [&](const Run& last) {
        return signatures_of(gradebook::read_own_marks(request.out / "marks.csv", last, request.encoding));
    };
    const auto finish = [&] {
        book = gradebook::read_book(request.out, request.encoding);
        words << gradebook::stage_table(book.run) << list_for_review(book) << std::flush;
        write_pages(course, book);
        for (const std::string& problem : book.problems)
            std::cerr << "lab: " << os::printable(problem) << '\n';
        if (json) std::cout << os::read_file(request.out / "run.json");
    };
    grade(course, request, {own_marks, finish});
    words << "\nStudents: " << book.run.students.size() << ". Seed " << book.run.seed
          << (book.run.sandboxed ? "" : ", no sandbox") << ". The class's page is "
          << (request.out / "index.html").string() << '\n';
    return needs_review(book) ? 1 : 0;
} catch (const Unfinished& error) {
    std::cerr << "lab: " << os::printable(error.what()) << '\n';
    return 1;
}

}  // namespace
}  // namespace kernelab::grading

int main(int count, char** words) {
    return kernelab::options::run_with_pairs(count, words, kernelab::grading::run_grader);
}
