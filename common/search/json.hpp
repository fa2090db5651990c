// The lines of a search's log. The last is also what --json prints. docs/search.md lists the keys.

#pragma once

#include <string>

#include "search/search.hpp"

namespace kernelab::search {

/// Each is one line, without a newline.
std::string start_json(const Problem& problem, const Settings& settings);
std::string improvement_json(const Result& so_far);
std::string result_json(const Problem& problem, const Settings& settings, const Result& result);

}  // namespace kernelab::search
