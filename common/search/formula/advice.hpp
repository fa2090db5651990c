// What to write instead, for what a formula cannot hold. Each function gives whole sentences.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kernelab::search {

/// For a word or a sign that is known from Python, MATLAB, LaTeX, a spreadsheet or print.
std::optional<std::string> advice_on_foreign(std::string_view text);

/// For a name that means nothing. `variables` are the names that the bounds give, if they give any.
std::string advice_on_name(const std::string& name, bool is_called,
                           const std::vector<std::string>& variables);

}  // namespace kernelab::search
