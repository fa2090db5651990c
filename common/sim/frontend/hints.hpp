// What to do about the errors that newcomers to CUDA meet.

#pragma once

#include "sim/frontend/diagnostics.hpp"

namespace kernelab::sim::frontend {

/// Empty if there is nothing to add. `names_library` is whether one of the notes points into a library's
/// header.
std::string_view hint_for(const Diagnostic& error, bool names_library);

}  // namespace kernelab::sim::frontend
