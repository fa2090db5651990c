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
    for (const std::string option : {"--gradebook", "--column", "--out-of", "--replace", "--replace-all"}) {
        if (!fills_in && arguments.has(option))
            throw UsageError(option + " is for --to canvas and --to moodle.");
    }
    if (arguments.real("--out-of").value_or(1) <= 0) throw UsageError("--out-of must be above 0.");
    if (format == "moodle-feedback" && arguments.all("RUN").size() > 1)
        throw UsageError("Moodle takes feedback for one assignment at a time, so name one run.");
    return run_publisher("export", with_usual_encoding(arguments));
}

}  // namespace

Command export_command() {
    return {
        .name = "export",
        .summary = "For instructors: write the marks of graded runs, for a spreadsheet or a platform",
        .options = {{"RUN", "", "The folders that `lab grade` wrote", true, true},
                    {"--to",
                     "FORMAT",
                     "csv (by stage), term (by lab), canvas, moodle, moodle-feedback (a zip) or junit",
                     false,
                     true,
                     {"csv", "term", "canvas", "moodle", "moodle-feedback", "junit", "gradescope",
                      "classroom"}},
                    {"--out", "FILE", "Where to write", false, true},
                    {"--gradebook", "FILE", "The file that you exported from Canvas or Moodle"},
                    {"--column", "LAB=TITLE", "Which of its columns takes a lab's marks", true},
                    {"--out-of", "N", "Scale each lab's marks to this maximum"},
                    {"--replace", "ID", "Write over the mark that a person entered for this student", true},
                    {"--replace-all", "", "The same for every student"},
                    encoding_option()},
        .run = export_runs,
        .footer =
            "Exits with 1, after writing, if a mark is held, has found no place, or differs from a "
            "person's.\n"
            "The bundles use --to gradescope and --to classroom, on a run of one student.\n"
            "  lab export run3 --to canvas --gradebook Grades.csv --out upload.csv\n"
            "  lab export run* --to term --out term.csv"};
}

}  // namespace kernelab::cli
