// How the tool hands a command's arguments to a program that does the work: as pairs of a name and a value.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "options/arguments.hpp"

namespace kernelab::options {

/// Throws UsageError if an option's value is empty.
std::vector<std::string> to_pairs(const Arguments& arguments);

/// All of such a program's main(). An exception ends it with "lab: message" and status 2, as it ends the
/// tool.
int run_with_pairs(int count, char** words, const std::function<int(const Arguments&)>& work);

}  // namespace kernelab::options
