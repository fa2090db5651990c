#include "cli/commands.hpp"
#include "cli/helper.hpp"

namespace kernelab::cli {

Command update_command() {
    return {
        .name = "update",
        .summary = "Take a later release of the course, and keep your work",
        .options = {{.name = "RELEASE", .help = "A folder, a zip or a git URL", .required = true},
                    {"--older", "", "Take it even if it is older than yours"}},
        .run = [](const Arguments& arguments) { return run_publisher("update", arguments); },
        .footer =
            "A file that you have edited is never overwritten. The release's goes beside it, as NAME.new."};
}

}  // namespace kernelab::cli
