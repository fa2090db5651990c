// Puts a compiler's errors in the terms of someone who is learning CUDA.

#pragma once

#include "sim/frontend/compiler.hpp"
#include "sim/frontend/diagnostics.hpp"

namespace kernelab::sim::frontend {

/// Moves each from a library's header to the user's line that led there, drops the notes about libraries,
/// rewords a call of the other side's function, and adds hints.
void explain(std::vector<Diagnostic>& diagnostics);

/// The features that errors are for the lack of, each once.
std::vector<MissingFeature> find_missing_features(const std::vector<Diagnostic>& diagnostics);

}  // namespace kernelab::sim::frontend
