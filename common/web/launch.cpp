#include "web/launch.hpp"

#include <unistd.h>

#include <stdexcept>

#include "course/builder.hpp"
#include "course/places.hpp"
#include "os/files.hpp"
#include "os/process.hpp"

namespace kernelab::web {
namespace {

/// Configures again before it gives up, since the libraries may have been installed a moment ago.
bool has_libraries(const std::filesystem::path& build) {
    const std::filesystem::path marker = build / "workbench-available";
    if (exists(marker)) return true;
    const os::FileLock lock(build / "build.lock");
    os::run({.arguments = {course::places::cmake, build}});
    return exists(marker);
}

}  // namespace

void launch_workbench(std::optional<unsigned> port) {
    const std::filesystem::path build = course::places::build;
    if (!has_libraries(build)) {
        throw std::runtime_error(
            "the workbench needs cpp-httplib. Install it, and run `./lab serve` again.\n"
            "On Debian or Ubuntu:\n"
            "    sudo apt-get install libcpp-httplib-dev libmd4c-html0-dev libjs-katex pkg-config\n"
            "Elsewhere, or without root:\n"
            "    conda install -c conda-forge cpp-httplib");
    }
    if (const kit::Problem problem = course::build_targets("the workbench", {"kernelab-workbench"}))
        throw std::runtime_error(*problem);

    const std::string program = build / "bin/kernelab-workbench";
    const std::string number = std::to_string(port.value_or(0));
    execl(program.c_str(), program.c_str(), port ? "--port" : nullptr, number.c_str(), nullptr);
    os::throw_errno("cannot start " + program);
}

}  // namespace kernelab::web
