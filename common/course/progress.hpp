// What is remembered between commands, in .kernelab/progress.toml.

#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>

#include "course/course.hpp"

namespace kernelab::course {

struct Record {
    judge::Status status = judge::Status::not_run;
    int points = 0;
    std::string digest;  ///< of the text that was checked
    int hints = 0;       ///< how many have been shown
};

struct Progress {
    std::string student;
    std::map<std::string, Record> stages;  ///< by Stage::id()
};

std::string digest(const std::string& text);

/// Changes with the text, the student's own headers that it includes, and the variant that it is to solve.
std::string digest(const Course& course, const Stage& stage, const std::string& text);

/// A damaged file reads as no progress: a check restores the marks.
Progress read_progress(const Course& course);

/// Reads, changes and writes under a lock. A damaged file is kept as a backup.
void update_progress(const Course& course, const std::function<void(Progress&)>& change);

/// The stage's record if its file is still the one checked; otherwise not-started or not-run, and no points.
Record standing(const Course& course, const Progress& progress, const Stage& stage);

/// Counts one more hint as shown, if any is left, and gives how many are.
std::size_t take_hint(const Course& course, const Stage& stage);

/// Throws if the id is empty, too long or not printable.
void remember_student(const Course& course, const std::string& id);

}  // namespace kernelab::course
