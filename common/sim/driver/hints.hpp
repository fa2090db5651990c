// The next step after a compile error that newcomers to CUDA meet.

#pragma once

#include <string_view>

#include "sim/driver/diagnostics.hpp"

namespace kernelab::sim {

/// Empty if the compiler's own words say it all.
std::string_view hint_for(const Diagnostic& diagnostic);

}  // namespace kernelab::sim
