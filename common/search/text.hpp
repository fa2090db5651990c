// Results as people read them.

#pragma once

#include <string>

#include "search/search.hpp"

namespace kernelab::search {

/// One line, without a newline. The value is infinite while there is none.
std::string progress_text(double seconds, std::uint64_t evaluations, double best_value);

std::string result_text(const Problem& problem, const Settings& settings, const Result& result);

}  // namespace kernelab::search
