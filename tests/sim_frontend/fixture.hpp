// What the front end's tests share.

#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "os/files.hpp"
#include "os/process.hpp"
#include "os/text.hpp"
#include "sim/frontend/compiler.hpp"
#include "sim/frontend/toolchain.hpp"

namespace kernelab::sim::frontend {

namespace fs = std::filesystem;

inline const fs::path project_folder = PROJECT_FOLDER;
inline const fs::path tests_folder = project_folder / "tests/sim_frontend";

inline int occurrences(std::string_view text, std::string_view words) {
    int count = 0;
    for (std::size_t at = text.find(words); at != text.npos; at = text.find(words, at + 1)) ++count;
    return count;
}

inline bool holds(std::string_view text, std::string_view words) { return occurrences(text, words) > 0; }
inline bool lacks(std::string_view text, std::string_view words) { return !holds(text, words); }

class InAFolder : public testing::Test {
protected:
    fs::path write(const std::string& name, const std::string& text) const {
        os::write_file(folder_ / name, text);
        return folder_ / name;
    }

    static BuildResult compile_file(const fs::path& source, const Arguments& flags = {}) {
        return compile({.source = source, .flags = flags, .cache = HEADER_CACHE});
    }
    BuildResult compile_text(const std::string& text, const Arguments& flags = {}) const {
        return compile_file(write("a.cu", text), flags);
    }

    /// Runs kernelab-simcc in the test's folder.
    os::Outcome simcc(Arguments arguments, std::map<std::string, std::string> environment = {}) const {
        arguments.insert(arguments.begin(), SIMCC);
        environment.emplace("XDG_CACHE_HOME", folder_ / "cache");
        return os::run(
            {.arguments = arguments, .environment = std::move(environment), .folder = folder_.path()});
    }

    os::TemporaryFolder folder_;
};

}  // namespace kernelab::sim::frontend
