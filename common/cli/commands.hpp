// The subcommands. Each is defined in the file of its name, and listed in commands.cpp.

#pragma once

#include "cli/command.hpp"

namespace kernelab::cli {

/// In the order of --help.
std::vector<Command> all_commands();

Command list_command();
Command check_command();
Command watch_command();
Command hint_command();
Command reset_command();
Command bench_command();
Command report_command();
Command run_command();
Command search_command();
Command doctor_command();
Command completion_command();
Command test_command();
Command starters_command();
Command mistakes_command();
Command study_command();
Command serve_command();
Command submit_command();
Command update_command();
Command init_command();
Command release_command();
Command grade_command();
Command export_command();
Command bundle_command();

}  // namespace kernelab::cli
