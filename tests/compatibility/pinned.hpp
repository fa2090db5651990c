// The files of earlier releases. README.md has the rules.

#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "os/files.hpp"
#include "os/text.hpp"

namespace kernelab {

namespace fs = std::filesystem;

inline const fs::path release_1_0 = SOURCE "/tests/compatibility/fixture/1.0";

/// Each line that the release has in the list of this name must be among today's, which are left in the
/// build.
inline void expect_pinned_lines(const std::string& list, const std::vector<std::string>& today) {
    os::write_file(fs::path(LISTS) / list, os::join(today, "\n") + '\n');
    const std::vector<std::string> pinned = os::split_lines(os::read_text(release_1_0 / list));
    EXPECT_FALSE(pinned.empty());
    for (const std::string& line : pinned)
        EXPECT_NE(std::ranges::find(today, line), today.end()) << "This no longer holds: " << line;
}

}  // namespace kernelab
