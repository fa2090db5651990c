// All of the workbench that the tool links.

#pragma once

#include <optional>

namespace kernelab::web {

/// Builds the workbench's program if need be, and becomes it. Throws if a library is missing.
[[noreturn]] void launch_workbench(std::optional<unsigned> port);

}  // namespace kernelab::web
