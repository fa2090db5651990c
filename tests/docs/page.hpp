// What a Markdown page refers to, and what others may refer to in it.

#pragma once

#include <set>
#include <string>
#include <vector>

namespace kernelab::docs {

/// A simple command of the shell, or whatever else stands in backticks.
struct Code {
    std::vector<std::string> words;  ///< without their quotes
    bool in_block = false;           ///< to be run as it stands, and not just mentioned
};

struct Page {
    std::vector<std::string> links;  ///< and images
    std::set<std::string> anchors;   ///< of the headings, as GitHub makes them
    std::vector<Code> code;          ///< from backticks and `sh` blocks
};

Page read_page(const std::string& markdown);

}  // namespace kernelab::docs
