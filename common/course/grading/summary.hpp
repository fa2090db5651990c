// A finished run, for the terminal.

#pragma once

#include <string>

#include "course/grading/run.hpp"

namespace kernelab::grading {

/// How many students passed each stage, failed it and so on, by the checks alone.
std::string stage_table(const Run& run);

/// What a regrade changed, what is held and what is not matched.
std::string list_for_review(const Run& run);

/// Whether any mark is held, or anything unmatched.
bool needs_review(const Run& run);

}  // namespace kernelab::grading
