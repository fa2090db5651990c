// The source's own names for what PTX knows only by symbols and sizes, from a module's DWARF.

#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "sim/ptx/module.hpp"

namespace kernelab::sim::ptx {

/// A variable or a parameter.
struct Declaration {
    std::string name;
    bool is_pointer = false;       ///< or a reference
    std::size_t element_size = 0;  ///< of what a pointer points to, or of an array's elements; 0 if unknown
    std::vector<std::size_t> extents;  ///< of an array, the outermost first; 0 where it is not given
};

struct Signature {
    std::string name;  ///< "transpose<16>"
    std::vector<Declaration> parameters;
};

/// Each by its symbol in the PTX.
struct DebugInfo {
    std::map<std::string, Signature> functions;
    std::map<std::string, Declaration> variables;
};

/// Names only make messages better, so what is missing or malformed is left out.
DebugInfo read_debug_info(const Module& module);

}  // namespace kernelab::sim::ptx
