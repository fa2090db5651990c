#include "cli/commands.hpp"
#include "cli/helper.hpp"

namespace kernelab::cli {

Command report_command() {
    return {
        .name = "report",
        .summary = "Write a lab's report, as one HTML file that is fit to print",
        .options = {{.name = "LAB", .help = "A lab", .required = true},
                    {"--out", "FILE", "Where to write it (default: report.html in the lab's folder)"},
                    {.name = "--with",
                     .value = "FILE",
                     .help = "Results to show beside yours, from `lab bench LAB --json` on another machine",
                     .repeated = true},
                    {"--solutions", "", "Report on the solutions instead of your files"}},
        .run = [](const Arguments& arguments) { return run_helper("kernelab-report", arguments); },
        .rest = "the options of the lab's program, as in: ./lab report 4 -- --size 16384",
        .footer =
            "Write your answers and conclusions in the lab's report.md, which the first run makes and no run "
            "changes."};
}

}  // namespace kernelab::cli
