// g++ speaks of the rewritten text and the simulator's headers. The user knows only their own file.

#pragma once

#include <string_view>
#include <vector>

#include "sim/driver/diagnostics.hpp"
#include "sim/driver/tokens.hpp"

namespace kernelab::sim {

/// Drops the notes that lie in libraries, calls a kernel by its name, and drops each column that a macro or
/// the rewriter has moved. `tokens` are the preprocessed source, and `compiled` is what g++ was given.
void tidy(std::vector<Diagnostic>& diagnostics, const Tokens& tokens, std::string_view compiled);

}  // namespace kernelab::sim
