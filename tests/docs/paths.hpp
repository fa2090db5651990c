// Whether the files that the docs name are there.

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "kit/validate.hpp"

namespace kernelab::docs {

/// The project's files and folders, from its root, without what a build or a student adds.
const std::vector<std::string>& project_paths();

/// A relative link from `page` must lead to a file, and its #anchor to a heading.
kit::Problem check_link(const std::filesystem::path& page, const std::string& link);

/// A word that begins in one of the project's folders, or ends like "kit/buffer.hpp", must be one of its
/// paths, and build/PRESET/bin/NAME a target. NN-name and words in capitals stand for any name.
kit::Problem check_path(const std::string& word);

}  // namespace kernelab::docs
