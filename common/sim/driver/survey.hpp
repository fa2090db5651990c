// What a program asks for, beyond ordinary CUDA.

#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "sim/driver/compiler.hpp"
#include "sim/driver/diagnostics.hpp"
#include "sim/driver/tokens.hpp"

namespace kernelab::sim {

/// The headers that this file includes.
std::vector<Mention> find_includes(const Tokens& tokens, const std::filesystem::path& file);

/// See BuildResult::extensions. `text` is the file before preprocessing.
std::vector<Mention> find_extensions(const Tokens& tokens, const std::filesystem::path& file,
                                     std::string_view text);

/// The libraries that the simulator lacks, among the headers that the user's files include.
/// `flags` are the compiler's, whose -I may lead to a header of the user's own with a like name.
std::vector<Mention> find_unsupported_headers(const Tokens& tokens, const std::vector<std::string>& flags);

/// The features that the simulator lacks, among the headers and names that the compiler could not find.
std::vector<Mention> find_unsupported_in(const std::vector<Diagnostic>& diagnostics);

/// Where the user's files mention __CUDA_ARCH__, which has one value here and two under nvcc.
std::vector<Place> find_architecture_tests(const Tokens& tokens);

}  // namespace kernelab::sim
