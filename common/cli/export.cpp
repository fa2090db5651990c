#include "cli/commands.hpp"
#include "cli/helper.hpp"

namespace kernelab::cli {

namespace {

int export_runs(const Arguments& arguments) {
    const std::string format = arguments.text("--to");
    const bool fills_in = format == "canvas" || format == "moodle";
    if (fills_in && !arguments.has("--gradebook")) {
        throw UsageError("--to " + format +
                         " fills in the platform's own file. Export the gradebook there as CSV, " +
                         "and name it with --gradebook.");
    }
    for (const std::string option : {"--gradebook", "--column", "--out-of"}) {
        if (!fills_in && arguments.has(option))
            throw UsageError(option + " is for --to canvas and --to moodle.");
    }
    if (arguments.real("--out-of").value_or(1) <= 0) throw UsageError("--out-of must be above 0.");
    return run_publisher("export", arguments);
}

}  // namespace

Command export_command() {
    return {.name = "export",
            .summary = "For instructors: write the marks of graded runs, for a spreadsheet or a platform",
            .options = {{"RUN", "", "The folders that `lab grade` wrote", true, true},
                        {"--to",
                         "FORMAT",
                         "csv (by stage), term (by lab), canvas, moodle or junit",
                         false,
                         true,
                         {"csv", "term", "canvas", "moodle", "junit", "gradescope", "classroom"}},
                        {"--out", "FILE", "Where to write", false, true},
                        {"--gradebook", "FILE", "The CSV that you exported from Canvas or Moodle"},
                        {"--column", "LAB=TITLE", "Which of its columns takes a lab's marks", true},
                        {"--out-of", "N", "Scale each lab's marks to this maximum"}},
            .run = export_runs,
            .footer =
                "Exits with 1, after writing, if a mark is held or has found no place.\n"
                "The bundles use --to gradescope and --to classroom, on a run of one student.\n"
                "  lab export run3 --to canvas --gradebook Grades.csv --out upload.csv\n"
                "  lab export run* --to term --out term.csv"};
}

}  // namespace kernelab::cli
