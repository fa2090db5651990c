// Runs a compiler, a linker or one of their kin.

#pragma once

#include <chrono>

#include "os/process.hpp"

namespace kernelab::sim {

/// In English, since its words are read, and within limits. If it is stopped, its output ends by saying so.
inline os::Outcome run_tool(os::Command command) {
    command.environment["LC_ALL"] = "C";
    command.time_limit = std::chrono::minutes(5);
    command.memory_limit = std::size_t{4} << 30;
    os::Outcome outcome = os::run(command);
    if (outcome.ending != os::Ending::exited)
        outcome.output += "\n" + command.arguments.front() + " " + outcome.describe() + "\n";
    return outcome;
}

}  // namespace kernelab::sim
