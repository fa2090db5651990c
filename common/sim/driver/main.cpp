// kernelab-simcc: the driver as a program, for build systems.

#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "os/files.hpp"
#include "sim/driver/compiler.hpp"

namespace {

using namespace kernelab;

constexpr const char* usage =
    "usage: kernelab-simcc [-c] FILE... -o OUTPUT [-MF DEPENDENCIES] [-I DIR] [-D NAME] [g++ options]\n"
    "Builds CUDA for the simulator: with -c one object, and otherwise a program.\n";

bool report(const sim::BuildResult& result) {
    std::cerr << result.diagnostics;
    return result.succeeded;
}

int run(const std::vector<std::string>& arguments) {
    sim::CompileJob job;
    std::vector<std::filesystem::path> sources;
    bool links = true;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string& argument = arguments[i];
        if ((argument == "-o" || argument == "-MF") && i + 1 < arguments.size()) {
            (argument == "-o" ? job.object : job.dependencies) = arguments[++i];
        } else if ((argument == "-I" || argument == "-D") && i + 1 < arguments.size()) {
            job.flags.push_back(argument + arguments[++i]);
        } else if (argument == "--help" || argument == "-h") {
            std::cout << usage;
            return 0;
        } else if (argument == "-c") {
            links = false;
        } else if (argument.starts_with('-')) {
            job.flags.push_back(argument);
        } else if (!argument.empty()) {
            sources.emplace_back(argument);
        }
    }
    if (sources.empty() || job.object.empty() || (!links && sources.size() != 1)) {
        std::cerr << usage;
        return 2;
    }

    const os::TemporaryFolder scratch;
    const std::filesystem::path output = std::filesystem::absolute(job.object);
    if (!links) std::filesystem::create_directories(output.parent_path());
    std::vector<std::filesystem::path> objects;
    for (const std::filesystem::path& source : sources) {
        job.source = source;
        if (links) job.object = objects.emplace_back(scratch / (std::to_string(objects.size()) + ".o"));
        if (!report(sim::compile(job))) return 1;
    }
    return !links || report(sim::link(objects, output)) ? 0 : 1;
}

}  // namespace

int main(int count, char** arguments) {
    try {
        return run({arguments + 1, arguments + count});
    } catch (const std::exception& error) {
        std::cerr << "kernelab-simcc: " << error.what() << '\n';
        return 2;
    }
}
