#include "sim/frontend/toolchain.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "os/process.hpp"
#include "os/text.hpp"
#include "sim/frontend/build_tree.hpp"

namespace kernelab::sim::frontend {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> lines_printed_by(Arguments command) {
    return os::split_lines(os::run({.arguments = std::move(command),
                                    .environment = {{"LC_ALL", "C"}},
                                    .time_limit = std::chrono::minutes(1)})
                               .output);
}

// One major version, so that a program gets the same PTX, and so the same mark, everywhere.
[[noreturn]] void refuse_clang(const std::string& cause) {
    throw std::runtime_error("the simulator needs Clang 22, but " + cause +
                             ". Install it with `apt-get install clang-22` or `conda install -c conda-forge "
                             "clang=22`, or set KERNELAB_CLANG to the path of a copy.");
}

std::string find_clang() {
    const char* chosen = std::getenv("KERNELAB_CLANG");
    std::string name = chosen != nullptr ? chosen : "";
    if (name.empty()) name = *build_tree::clang != '\0' ? build_tree::clang : "clang-22";
    const std::optional<fs::path> program = os::find_program(name);
    if (!program) refuse_clang("there is no program " + name);
    return *program;
}

std::string checked_version(const std::string& clang) {
    const std::vector<std::string> lines = lines_printed_by({clang, "--version"});
    const std::string version = lines.empty() ? "" : lines.front();
    if (version.find("clang version 22.") == version.npos)
        refuse_clang(clang + " calls itself \"" + os::printable(version) + "\"");
    return version;
}

Paths folders_searched_by(const std::string& compiler) {
    Paths folders;
    bool is_in_list = false;
    for (const std::string& line : lines_printed_by({compiler, "-xc++", "-E", "-v", "/dev/null"})) {
        if (is_in_list && !line.starts_with(' ')) break;
        if (is_in_list) folders.push_back(fs::weakly_canonical(line.substr(1)));
        is_in_list |= line.starts_with("#include <...>");
    }
    if (folders.empty())
        throw std::runtime_error(compiler + " does not say where its headers are. Is it g++?");
    return folders;
}

Toolchain find_toolchain() {
    const std::string clang = find_clang();
    const fs::path sources = fs::canonical(build_tree::simulator_sources);
    return {.clang = clang,
            .clang_version = checked_version(clang),
            .host_compiler = build_tree::host_compiler,
            .objcopy = build_tree::objcopy,
            .cuda_headers = {sources / "include"},
            .system_headers = folders_searched_by(build_tree::host_compiler)};
}

}  // namespace

const Toolchain& toolchain() {
    static const Toolchain found = find_toolchain();
    return found;
}

bool is_library_file(const fs::path& file) {
    std::error_code unreadable;
    const std::string real = fs::weakly_canonical(file, unreadable);
    const auto holds = [&](const fs::path& folder) { return real.starts_with(folder.string() + '/'); };
    return std::ranges::any_of(toolchain().cuda_headers, holds) ||
           std::ranges::any_of(toolchain().system_headers, holds) || real.find("/lib/clang/22/") != real.npos;
}

Arguments runtime_libraries() {
    if (!fs::exists(build_tree::runtime))
        throw std::runtime_error("there is no runtime to link with. Build the target kernelab_cuda_sim.");
    return {build_tree::runtime, "-lbacktrace", "-Wl,--wrap=dl_iterate_phdr", "-pthread"};
}

Arguments openmp_library() {
    const fs::path library = fs::canonical(toolchain().clang).parent_path().parent_path() / "lib/libomp.so";
    if (!fs::exists(library)) {
        throw std::runtime_error("-fopenmp needs " + library.string() +
                                 ". Install it with `apt-get install libomp-22-dev` or `conda install -c "
                                 "conda-forge llvm-openmp=22`.");
    }
    return {library, "-Wl,-rpath," + library.parent_path().string()};
}

}  // namespace kernelab::sim::frontend
