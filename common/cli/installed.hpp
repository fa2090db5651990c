// The installed program is built for no course. It serves what needs none, and passes on the rest.

#pragma once

#include "cli/command.hpp"

namespace kernelab::cli {

/// Makes each command that needs a course start that course's own ./lab, with these words.
void pass_to_course_folder(std::vector<Command>& commands, const std::vector<std::string>& words);

/// For completion, which only reads: the labs are those of the course folder, or else of the package.
void read_nearest_course();

}  // namespace kernelab::cli
