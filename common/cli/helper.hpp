// Hands a command to one of the programs of course/helpers, which is built on first use.

#pragma once

#include "cli/command.hpp"
#include "course/programs.hpp"
#include "options/handover.hpp"

namespace kernelab::cli {

inline int run_helper(const std::string& target, const Arguments& arguments) {
    return course::build_and_run({target, options::to_pairs(arguments)});
}

inline int run_publisher(const std::string& command, Arguments arguments) {
    arguments.values["COMMAND"] = {command};
    return run_helper("kernelab-publisher", arguments);
}

}  // namespace kernelab::cli
