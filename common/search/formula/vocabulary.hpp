// The names that mean something in every formula. All are in lower case, as tokens are.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "search/formula/program.hpp"

namespace kernelab::search {

/// The instruction of a function, by its own name or by one that NumPy, C or a spreadsheet gives it.
std::optional<Instruction> function_named(const std::string& name);

/// The functions' own names, with sum and prod.
std::vector<std::string> function_names();

/// Whether it is a function, sum, prod or pi, and so can name neither a variable nor an index.
bool is_reserved(const std::string& name);

/// What follows the x of x2, x_2, xi or x_i. Empty for a name that does not begin with x.
std::string subscript_of(const std::string& name);

/// Whether it is like x2 or x_2.
bool is_numbered(const std::string& name);

/// Whether it is x, y or z.
bool is_lettered(const std::string& name);

}  // namespace kernelab::search
