#include "cli/commands.hpp"
#include "cli/helper.hpp"

namespace kernelab::cli {

namespace {

int bundle_labs(const Arguments& arguments) {
    if (arguments.has("--id") && arguments.text("PLATFORM") != "gradescope")
        throw UsageError("--id is for Gradescope. Classroom 50 uses the GitHub name.");
    return run_publisher("bundle", arguments);
}

}  // namespace

Command bundle_command() {
    return {
        .name = "bundle",
        .summary = "For instructors: write an autograder for Gradescope or Classroom 50",
        .options = {{.name = "PLATFORM",
                     .help = "gradescope or classroom",
                     .required = true,
                     .choices = {"gradescope", "classroom"}},
                    {"--out", "FILE.zip", "Where to write it; for classroom, a new folder will do", false,
                     true},
                    {"--lab", "LAB", "The labs to grade (default: those that course.toml counts)", true},
                    {"--id", "email|login|sid",
                     "What picks a Gradescope student's variants: the email address (the default), its part "
                     "before the @, or the student number"}},
        .run = bundle_labs,
        .footer = "Make one for each assignment: lab bundle gradescope --lab 3 --out lab3.zip"};
}

}  // namespace kernelab::cli
