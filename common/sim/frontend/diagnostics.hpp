// What a compiler says, taken apart and put together again.

#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "sim/report.hpp"

namespace kernelab::sim::frontend {

struct Message {
    Place place;           ///< with no file if the compiler named none
    int column = 0;        ///< 0 if there is none
    std::string severity;  ///< "error", "warning" or "note"
    std::string text;
    std::string excerpt;  ///< the source lines, and the marks under them

    bool says(std::string_view words) const { return text.find(words) != text.npos; }
};

struct Diagnostic {
    Message message;
    std::vector<Message> notes;
    std::vector<Place> included_from;
    std::string hint;
    bool is_on_both_sides = false;  ///< it is about a call from a __host__ __device__ function

    bool is_error() const { return message.severity == "error"; }
};

/// Lines that are no part of a diagnostic, such as "1 error generated.", are dropped.
std::vector<Diagnostic> read_diagnostics(std::string_view output);

/// An error of our own, with its source line.
Diagnostic error_at(const Place& place, std::string text, std::string hint = {});

/// As a compiler prints them, up to 20 errors. Each hint is given once.
std::string to_text(const std::vector<Diagnostic>& diagnostics);

/// The names that follow a phrase of the linker's, such as "undefined reference to".
std::set<std::string> symbols_after(std::string_view phrase, std::string_view linker_output);

}  // namespace kernelab::sim::frontend
