// From verdicts to marks, and what differs between two runs.

#pragma once

#include <string>
#include <vector>

#include "course/course.hpp"
#include "course/grading/records.hpp"
#include "course/grading/run.hpp"

namespace kernelab::grading {

/// Gives the mark its verdict and points, or holds it if the verdict says nothing about the student's work.
void award(Mark& mark, const course::Stage& stage, const Record& record);

std::vector<Change> changes_between(const Run& before, const Run& after);

}  // namespace kernelab::grading
