// Reading the text of LLVM IR, as Clang 22 prints it.

#pragma once

#include <cstdlib>
#include <string>
#include <string_view>

namespace kernelab::sim::frontend {

/// What follows the first `label`, up to one of `ends`. Empty if there is no such label.
inline std::string field(std::string_view line, std::string_view label, std::string_view ends = ",)}") {
    const std::size_t at = line.find(label);
    if (at == line.npos) return {};
    line.remove_prefix(at + label.size());
    return std::string(line.substr(0, line.find_first_of(ends)));
}

/// The same as a number, or 0.
inline unsigned number_field(std::string_view line, std::string_view label) {
    return std::strtoul(field(line, label).c_str(), nullptr, 10);
}

/// ", !dbg !12", or nothing. An instruction that stands in for another takes that one's.
inline std::string debug_location(std::string_view line) {
    const std::string node = field(line, ", !dbg ");
    return node.empty() ? "" : ", !dbg " + node;
}

}  // namespace kernelab::sim::frontend
