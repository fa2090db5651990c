// Reading the text of LLVM IR, as Clang 22 prints it.

#pragma once

#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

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

/// Those of a list, up to its end or its closing parenthesis. Types and constants nest, and have commas too.
inline std::vector<std::string> operands_of(std::string_view list) {
    std::vector<std::string> operands(1);
    int depth = 0;
    bool is_quoted = false;
    for (const char letter : list) {
        is_quoted ^= letter == '"';
        if (!is_quoted && std::string_view("([{<").find(letter) != list.npos) ++depth;
        if (!is_quoted && std::string_view(")]}>").find(letter) != list.npos && --depth < 0) break;
        if (letter == ',' && depth == 0 && !is_quoted) {
            operands.emplace_back();
        } else if (letter != ' ' || !operands.back().empty()) {
            operands.back() += letter;
        }
    }
    return operands;
}

/// The lengths of an array's dimensions, from a type such as "[4 x [8 x float]]". Other types have none.
inline std::vector<unsigned> extents_of(std::string_view type) {
    std::vector<unsigned> extents;
    for (; type.starts_with('['); type.remove_prefix(type.find(" x ") + 3))
        extents.push_back(number_field(type, "["));
    return extents;
}

}  // namespace kernelab::sim::frontend
