// From a formula as typed to its program. docs/search.md has the language.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "search/formula/code.hpp"
#include "search/formula/variables.hpp"

namespace kernelab::search {

constexpr int max_operations = 100'000;  ///< with the sums and products written out

/// `names` are none, or one for each dimension. Throws BadInput, with the place and the fix.
Code parse_formula(std::string_view text, int dimensions, const std::vector<std::string>& names = {});

/// The program of an inequality gives 0 where it holds. Elsewhere it gives by how much it fails, or NaN.
Code parse_inequality(std::string_view text, int dimensions, const std::vector<std::string>& names = {});

}  // namespace kernelab::search
