// Numbers, bounds and points as people type them. A number may be a constant formula, such as 2*pi.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "search/problem.hpp"

namespace kernelab::search {

/// Infinity and NaN pass here, so that validate() can say what is wrong with them.
std::optional<double> parse_number(std::string_view typed);

/// Reads "-5:5", "0:1,2:3" or "r=0:1,h=2:3". Throws BadInput, naming the variable.
std::vector<Interval> parse_bounds(std::string_view text);

/// The names in such bounds, as far as they have any.
std::vector<std::string> parse_variables(std::string_view bounds);

/// Reads "1.5,-2", or "[1.5,-2]" as JSON has it. Throws BadInput, naming the variable.
std::vector<double> parse_point(std::string_view text);

}  // namespace kernelab::search
