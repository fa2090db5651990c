// How the installed program hands a command to the course folder that it is meant for.

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace kernelab::course {

/// $KERNELAB_COURSE, or else the nearest course folder from the working directory upwards.
std::optional<std::filesystem::path> find_course_folder();

/// Becomes that folder's ./lab. Throws if there is none, or if it is neither the user's nor root's.
[[noreturn]] void launch_course_folder(const std::vector<std::string>& arguments);

}  // namespace kernelab::course
