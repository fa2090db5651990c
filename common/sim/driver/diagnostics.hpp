// What g++ and the linker say, taken apart and put together again.

#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "sim/report.hpp"

namespace kernelab::sim {

struct Diagnostic {
    std::vector<std::string> context;  ///< the lines before it: "In file included from", "In function"
    Place place;
    int column = 0;        ///< 0 if there is none
    std::string severity;  ///< "error", "fatal error", "warning" or "note"; empty if there is only context
    std::string message;
    std::vector<std::string> excerpt;  ///< the source lines after it, and the marks under them

    bool is_error() const { return severity.ends_with("error"); }
    bool says(std::string_view words) const { return message.find(words) != std::string::npos; }
};

/// Any text is accepted.
std::vector<Diagnostic> read_diagnostics(std::string_view text);

/// As g++ prints them, and with a hint after the errors that newcomers to CUDA meet.
std::string to_text(const std::vector<Diagnostic>& diagnostics);

/// Leaves a diagnostic its source line, but no column and no marks.
void show_line_alone(Diagnostic& diagnostic);

/// The names that follow a phrase of the linker's, such as "undefined reference to".
std::set<std::string> symbols_after(std::string_view phrase, std::string_view linker_output);

}  // namespace kernelab::sim
