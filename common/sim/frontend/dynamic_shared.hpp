// Clang describes no `extern __shared__` array in its debug information, and declares each as bytes.

#pragma once

#include <string>
#include <string_view>

namespace kernelab::sim::frontend {

/// Gives those of numbers their elements' width, so that a fault can count in elements.
std::string type_dynamic_shared(std::string ptx, std::string_view ir);

}  // namespace kernelab::sim::frontend
