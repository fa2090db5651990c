#include "cli/commands.hpp"
#include "cli/helper.hpp"

namespace kernelab::cli {

Command release_command() {
    return {
        .name = "release",
        .summary = "For instructors: write the students' copy, without the answers",
        .options = {{.name = "DIR", .help = "A new folder, an earlier release, or a .zip", .required = true},
                    {"--lab", "LAB", "Only these labs (default: those that course.toml counts)", true}},
        .run = [](const Arguments& arguments) { return run_publisher("release", arguments); },
        .footer = "It is searched for copies of the solutions, and nothing is written if one is found."};
}

}  // namespace kernelab::cli
