// Code that nvcc takes and Clang does not. Clang's errors say where it is, and the next attempt gets past it.

#pragma once

#include <map>
#include <string>

#include "sim/frontend/diagnostics.hpp"

namespace kernelab::sim::frontend {

struct Leniency {
    /// Text that the compiler reads in place of a file's, by the file's path. Every line keeps its number.
    std::map<std::string, std::string> replacements;
    /// Device code may call any constexpr function, since it calls only those that nvcc evaluates itself.
    bool relaxes_constexpr = false;

    /// Allows for whichever of these errors nvcc would not give. False if that changes nothing.
    bool allow_for(const std::vector<Diagnostic>& diagnostics);

    /// Shows the user's own line where the compiler showed a mended one.
    void restore_excerpts(std::vector<Diagnostic>& diagnostics) const;
};

}  // namespace kernelab::sim::frontend
