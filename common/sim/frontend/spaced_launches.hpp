// Visual Studio's formatter writes a launch as `kernel << <1, 1 >> > ()`, which nvcc takes and Clang does
// not.

#pragma once

#include <string>

namespace kernelab::sim::frontend {

/// The source with such brackets joined. Everything else keeps its line and column.
std::string join_launch_brackets(std::string source);

}  // namespace kernelab::sim::frontend
