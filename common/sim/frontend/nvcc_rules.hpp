// Code that nvcc refuses and Clang does not, found in the PTX.

#pragma once

#include <functional>

#include "sim/frontend/diagnostics.hpp"

namespace kernelab::sim::frontend {

/// Gives Clang's dump of the declarations whose names hold a word.
using DeclarationDumper = std::function<std::string(const std::string& word)>;

/// `ir` is what `ptx` was optimized from.
std::vector<Diagnostic> find_what_nvcc_refuses(std::string_view ptx, std::string_view ir,
                                               const DeclarationDumper& dump);

}  // namespace kernelab::sim::frontend
