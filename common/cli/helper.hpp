// Hands a command to one of the programs of course/helpers, which is built on first use.

#pragma once

#include <cstdlib>

#include "cli/command.hpp"
#include "course/programs.hpp"
#include "options/handover.hpp"

namespace kernelab::cli {

inline Option encoding_option() {
    return {"--encoding", "NAME",
            "Of files that are not UTF-8, such as windows-1250 (default: $KERNELAB_ENCODING)"};
}

inline Arguments with_usual_encoding(Arguments arguments) {
    const char* usual = std::getenv("KERNELAB_ENCODING");
    if (usual != nullptr && *usual != '\0') arguments.values.try_emplace("--encoding", 1, usual);
    return arguments;
}

inline int run_helper(const std::string& target, const Arguments& arguments) {
    return course::build_and_run({target, options::to_pairs(arguments)});
}

inline int run_publisher(const std::string& command, Arguments arguments) {
    arguments.values["COMMAND"] = {command};
    return run_helper("kernelab-publisher", arguments);
}

}  // namespace kernelab::cli
