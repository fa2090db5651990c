// What to do about the errors that newcomers to CUDA meet.

#pragma once

#include "sim/frontend/diagnostics.hpp"

namespace kernelab::sim::frontend {

/// Empty if there is nothing to add. The error still has the notes that point into libraries' headers.
std::string_view hint_for(const Diagnostic& error);

}  // namespace kernelab::sim::frontend
