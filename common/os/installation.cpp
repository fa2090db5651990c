#include "os/installation.hpp"

namespace kernelab::os {

namespace fs = std::filesystem;

std::optional<fs::path> installed_prefix() {
    std::error_code error;
    const fs::path prefix = fs::read_symlink("/proc/self/exe", error).parent_path().parent_path();
    if (error || !fs::is_directory(prefix / "lib/kernelab", error)) return std::nullopt;
    return prefix;
}

}  // namespace kernelab::os
