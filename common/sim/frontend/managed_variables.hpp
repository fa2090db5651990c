// Clang has no __managed__ in CUDA, so our headers put such variables in a section, which PTX cannot show.

#pragma once

#include <string>
#include <string_view>

namespace kernelab::sim::frontend {

/// Gives `.attribute(.managed)` to the variables of `ptx` that are in that section in the file's LLVM IR.
std::string mark_managed_variables(std::string ptx, std::string_view ir);

}  // namespace kernelab::sim::frontend
