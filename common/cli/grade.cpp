#include "cli/commands.hpp"
#include "cli/helper.hpp"
#include "os/text.hpp"

namespace kernelab::cli {

namespace {

int grade_class(const Arguments& arguments) {
    if (arguments.has("--one") && os::trim(arguments.text("--one")).empty())
        throw UsageError("--one needs the student's id.");
    if (arguments.has("--one") && arguments.has("--roster"))
        throw UsageError("--one names the student, so leave --roster out.");
    if (arguments.has("--handed-in") && !arguments.has("--one"))
        throw UsageError("--handed-in goes with --one. For a class, give a list with --times.");
    if (!arguments.rest.empty() && !arguments.has("--slurm"))
        throw UsageError("what follows -- is for sbatch, so add --slurm.");
    return run_helper("kernelab-grader", arguments);
}

}  // namespace

Command grade_command() {
    return {.name = "grade",
            .summary = "Grade a class's submissions in a sandbox (for instructors)",
            .options =
                {{"SUBMISSIONS", "", "A folder of students' folders or zips, or a platform's bulk zip", false,
                  true},
                 {"--out", "DIR", "The run's folder. The same one again resumes or regrades.", false, true},
                 {"--lab", "LAB", "Only this lab; by default, all that course.toml lists", true},
                 {"--roster", "FILE", "The class list, or Canvas's or Moodle's gradebook, as CSV"},
                 {"--times", "FILE", "Hand-in times, as CSV: a column of ids and one of times"},
                 {"--on-time", "", "Count work that has no hand-in time as on time"},
                 {"--one", "ID", "SUBMISSIONS is the work of this one student"},
                 {"--handed-in", "TIME", "With --one: when, as 2027-03-15T18:00:00+01:00"},
                 {"--jobs", "N", "Files judged at once (one a processor), or Slurm's tasks (16)"},
                 {"--seed", "N", "The checks' seed; by default drawn once, and kept in the folder"},
                 {"--time-limit", "SECONDS", "Processor time to compile a file, and again to run it (120)"},
                 {"--on", "cpu|gpu", "Without the Fast marks, or with (the default if there is a GPU)"},
                 {"--no-sandbox", "", "Go on without bubblewrap, under limits alone"},
                 {"--slurm", "", "Judge in a Slurm job array, and wait for it"},
                 {"--json", "", "Print the run as one JSON document"}},
            .run = grade_class,
            .rest = "options for sbatch",
            .footer =
                "Exits with 1 if a mark is held for review, or a submission matches nobody.\n"
                "Example: ./lab grade submissions.zip --lab 3 --roster class.csv --out runs/lab3"};
}

}  // namespace kernelab::cli
