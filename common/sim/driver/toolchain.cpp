#include "sim/driver/toolchain.hpp"

#include <cstdlib>
#include <stdexcept>

#include "os/installation.hpp"
#include "os/process.hpp"
#include "sim/driver/build_tree.hpp"

namespace kernelab::sim {
namespace {

namespace fs = std::filesystem;

/// The program that the variable names, or else the usual one. Clang will not do: the hooks are g++'s.
std::string find_tool(const char* variable, const std::string& usual) {
    const char* chosen = std::getenv(variable);
    std::optional<fs::path> tool = chosen != nullptr ? os::find_program(chosen) : std::nullopt;
    if (!tool || tool->filename().string().find("clang") != std::string::npos) tool = os::find_program(usual);
    if (!tool) {
        throw std::runtime_error("the simulator needs " + usual +
                                 ", which is not on PATH. Install g++, or activate the conda environment.");
    }
    return *tool;
}

std::vector<std::string> with_boost(const fs::path& runtime) {
    const fs::path boost = build_tree::boost_context;
    if (boost.empty()) return {runtime};
    return {runtime, boost, "-Wl,-rpath," + boost.parent_path().string()};
}

Toolchain locate() {
    const std::optional<fs::path> prefix = os::installed_prefix();
    if (!prefix) {
        return {build_tree::compiler, build_tree::objcopy, build_tree::headers, build_tree::driver,
                with_boost(build_tree::runtime)};
    }
    return {find_tool("CXX", "g++"), find_tool("OBJCOPY", "objcopy"),
            *prefix / "include/kernelab/sim/include", *prefix / "bin/kernelab-simcc",
            with_boost(*prefix / "lib/kernelab" / fs::path(build_tree::runtime).filename())};
}

}  // namespace

const Toolchain& toolchain() {
    static const Toolchain tools = locate();
    return tools;
}

}  // namespace kernelab::sim
