#include "cli/commands.hpp"
#include "cli/helper.hpp"
#include "course/progress.hpp"

namespace kernelab::cli {

namespace {

int submit_work(const Arguments& arguments) {
    if (arguments.has("--student")) course::remember_student(course::Course(), arguments.text("--student"));
    return run_publisher("submit", arguments);
}

}  // namespace

Command submit_command() {
    return {.name = "submit",
            .summary = "Pack your files and reports into a zip to hand in",
            .options = {{"LAB", "", "The labs to pack (default: each that you have started)", true},
                        {"--out", "FILE.zip",
                         "Where to write it (default: submission.zip in the course's folder)"},
                        {"--student", "ID", "Your id, which picks your variants and is remembered"},
                        {"--add", "FILE", "A further file, such as a profiler's screenshot", true}},
            .run = submit_work,
            .footer = "It lists the stages that have not passed, and sends nothing."};
}

}  // namespace kernelab::cli
