// Adds one command's submissions, lists and removals to a run. Nothing is judged here.

#pragma once

#include <filesystem>
#include <vector>

#include "course/course.hpp"
#include "course/grading/enrolment.hpp"
#include "course/grading/request.hpp"

namespace kernelab::grading {

/// `run` has its labs, and the students and attempts of earlier commands, of which those up to the number
/// `last_known` have marks. Files are kept in `folder`. Gives the work that is nobody's for certain, which is
/// also listed in the run's `unmatched`.
std::vector<Unclaimed> admit(const course::Course& course, const Request& request,
                             const std::filesystem::path& folder, int last_known, Run& run);

}  // namespace kernelab::grading
