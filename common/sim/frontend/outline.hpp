// The variables and functions of PTX as Clang lays it out, one statement a line, and which of them use which.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "sim/report.hpp"

namespace kernelab::sim::frontend {

struct Variable {
    std::string name;
    std::string space;        ///< "global", "const" or "shared"
    std::uint64_t bytes = 0;  ///< 0 if it is defined elsewhere
};

struct Function {
    bool is_kernel = false;
    Place place;
    std::uint64_t parameter_bytes = 0;  ///< of its structs
    /// The variables and functions that it names, each with the first line that does.
    std::map<std::string, Place> uses;
};

struct Outline {
    std::map<std::string, Variable> variables;
    std::map<std::string, Function> functions;  ///< those with a body
};

/// The variable that a line declares, if it does.
std::optional<Variable> read_variable(std::string_view line);

Outline read_outline(std::string_view ptx);
/// The functions alone, before any is inlined or any use is optimized away. Their names are as in PTX.
Outline read_outline_of_ir(std::string_view ir);

/// A symbol as the source spells it.
std::string demangle(const std::string& symbol);
/// The same without a function's parameters.
std::string source_name(const std::string& symbol);

}  // namespace kernelab::sim::frontend
