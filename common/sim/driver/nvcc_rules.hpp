// What g++ accepts and nvcc refuses, as far as it can be told from tokens. Where in doubt, nothing is said.

#pragma once

#include <vector>

#include "sim/driver/diagnostics.hpp"
#include "sim/driver/tokens.hpp"

namespace kernelab::sim {

/// Makes g++'s -Wvla warnings errors in device code, and drops them elsewhere.
void judge_variable_lengths(std::vector<Diagnostic>& diagnostics, const Tokens& tokens);

/// Calls between host and device code, and __shared__ variables with a first value. For valid C++ only.
std::vector<Diagnostic> find_what_nvcc_refuses(const Tokens& tokens);

}  // namespace kernelab::sim
