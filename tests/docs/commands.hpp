// Whether a command in the docs would be understood. None is run.

#pragma once

#include "kit/validate.hpp"
#include "page.hpp"

namespace kernelab::docs {

/// For ./lab, lab and kernelab: the real parser must take it, and its labs, stages and variants must exist.
/// A word in capitals stands for any value, and brackets mark what may be left out.
kit::Problem check_lab_command(const Code& code);

/// For cmake, ctest and cpack: its preset and its targets must exist.
kit::Problem check_cmake_command(const Code& code);

bool is_target(const std::string& name);

}  // namespace kernelab::docs
