// Whether this program was installed, or runs where it was built.

#pragma once

#include <filesystem>
#include <optional>

namespace kernelab::os {

/// The folder that holds our bin/, include/, lib/ and share/, wherever it has been moved. None in a build
/// tree.
std::optional<std::filesystem::path> installed_prefix();

}  // namespace kernelab::os
