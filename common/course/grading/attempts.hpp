// Adding to a run's attempts, and taking out.

#pragma once

#include <set>
#include <string>
#include <vector>

#include "course/grading/run.hpp"

namespace kernelab::grading {

/// Those that the run has already, by their owner and their files, are not added again. Gives the numbers of
/// all.
std::set<int> add_attempts(Run& run, const std::vector<Attempt>& arrivals);

/// The latest attempt of each submission's name, for each lab.
std::set<int> latest_attempts(const Run& run);

/// Drops unmatched work that has come again under a name that is matched, as after renaming its folder.
void drop_renamed(Run& run, const std::set<int>& arrived, int last_known);

/// `name` is "attempt:7", the name of a submission, or a student's id, which stands for that student's
/// attempts up to the number `last_known`. Gives that id, if it is one. Throws if it is none of these.
std::string remove_work(Run& run, const std::string& name, int last_known);

}  // namespace kernelab::grading
