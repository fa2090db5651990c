#pragma once

#include <gtest/gtest.h>

#include <sstream>
#include <string>
#include <vector>

#include "os/files.hpp"
#include "os/text.hpp"
#include "sim/frontend/program.hpp"

namespace kernelab::sim::test {

using namespace frontend;

inline std::vector<std::string> split(const std::string& line, char separator) {
    std::vector<std::string> fields;
    std::istringstream stream(line);
    for (std::string field; std::getline(stream, field, separator);) fields.push_back(field);
    return fields;
}

inline std::string all_faults(const Report& report) {
    std::string text;
    for (const Fault& fault : report.faults) text += describe(fault);
    return text;
}

/// A program built from text, which can be run many times.
class Built {
public:
    explicit Built(const std::string& source) {
        os::write_file(folder_ / "test.cu", source);
        const BuiltProgram built = build_program({{folder_ / "test.cu"}}, folder_ / "test");
        if (!built.succeeded) throw std::runtime_error(built.diagnostics);
    }

    Run run(std::vector<std::string> arguments = {}, std::uint64_t seed = 0) const {
        return run_program(folder_ / "test",
                           {.arguments = std::move(arguments), .seed = seed, .streams = os::Streams::merged});
    }

private:
    os::TemporaryFolder folder_;
};

}  // namespace kernelab::sim::test
