// Where the compiler and the simulator's own files are.

#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace kernelab::sim {

struct Toolchain {
    std::string compiler;
    std::string objcopy;
    std::filesystem::path headers;
    std::filesystem::path driver;      ///< a file that this code is in
    std::vector<std::string> runtime;  ///< what a simulated program is linked with
};

/// Those of the build. An installed program has its own files, and the compiler of the machine it runs on:
/// it throws std::runtime_error if there is none.
const Toolchain& toolchain();

}  // namespace kernelab::sim
