// The options of `lab search` as a problem and its settings. Both throw UsageError or BadInput.

#pragma once

#include "options/arguments.hpp"
#include "search/search.hpp"

namespace kernelab::search {

Settings read_settings(const options::Arguments& arguments);
Problem read_problem(const options::Arguments& arguments, const Settings& settings);

}  // namespace kernelab::search
