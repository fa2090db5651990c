#include "cli/commands.hpp"
#include "cli/helper.hpp"
#include "os/text.hpp"

namespace kernelab::cli {

namespace {

int grade_class(const Arguments& arguments) {
    if (arguments.has("--one") && os::trim(arguments.text("--one")).empty())
        throw UsageError("--one needs the student's id.");
    if (arguments.has("--one") && !arguments.has("SUBMISSIONS"))
        throw UsageError("--one needs the student's work.");
    if (arguments.has("--alias") && !arguments.has("--one"))
        throw UsageError("--alias goes with --one. For a class, the roster has each student's ids.");
    if (arguments.has("--groups") && arguments.has("--no-groups"))
        throw UsageError("give --groups or --no-groups, not both.");
    if (arguments.has("--correct-times") && !arguments.has("--times") && !arguments.has("--handed-in"))
        throw UsageError("--correct-times needs the right ones, in --times or --handed-in.");
    if (arguments.has("--handed-in") && !arguments.has("--one"))
        throw UsageError("--handed-in goes with --one. For a class, give a list with --times.");
    if (!arguments.rest.empty() && !arguments.has("--slurm"))
        throw UsageError("what follows -- is for sbatch, so add --slurm.");
    return run_helper("kernelab-grader", with_usual_encoding(arguments));
}

}  // namespace

Command grade_command() {
    return {.name = "grade",
            .summary = "Grade a class's submissions in a sandbox (for instructors)",
            .options =
                {{"SUBMISSIONS", "",
                  "A folder of students' folders or zips, or a platform's bulk zip; none to regrade"},
                 {"--out", "DIR", "The run's folder. Grading into it again adds to it.", false, true},
                 {"--lab", "LAB", "Only this lab; by default the run's, or all that course.toml lists", true},
                 {"--roster", "FILE", "The class list, or Canvas's or Moodle's gradebook, as CSV or .xlsx"},
                 {"--groups", "FILE", "Who shares marks: a column of ids and one of groups"},
                 {"--no-groups", "", "Nobody shares marks, whatever the roster says"},
                 {"--times", "FILE", "Hand-in times: a column of ids and one of times"},
                 {"--correct-times", "", "These times replace those that the run has for the same files"},
                 {"--on-time", "", "Count work that has no hand-in time as on time"},
                 encoding_option(),
                 {"--remove", "NAME", "Take out a student's work, a submission, or attempt:N", true},
                 {"--one", "ID", "SUBMISSIONS is the work of this one student"},
                 {"--handed-in", "TIME", "With --one: when, as 2027-03-15T18:00:00+01:00"},
                 {"--alias", "ID", "With --one: another id whose variants count, such as a partner's", true},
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
