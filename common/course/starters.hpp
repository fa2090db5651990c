// Starters: made from the solutions, recognized when untouched, and brought back.

#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "course/course.hpp"

namespace kernelab::course {

/// Replaces the marked regions, as docs/writing-labs.md describes. `name` is for errors.
std::string make_starter(const std::string& solution, const std::string& name);

/// From the solution, or, in a copy without solutions, from the lab's .starters folder.
std::string starter(const Course& course, const Stage& stage);

/// Whether the two differ by more than spacing, which an editor may change on its own.
bool differs(const std::string& text, const std::string& starter);

/// Keeps a copy as NAME.backup-N, numbered after every earlier one, and gives its path.
std::filesystem::path back_up(const std::filesystem::path& file);
/// The same for other bytes than it holds.
std::filesystem::path back_up(const std::filesystem::path& file, const std::string& bytes);

/// For the os::FileLock that whoever replaces a student's file holds. The notebook's magics take it too.
std::filesystem::path lock_of_student_files(const std::filesystem::path& course_root);

struct Reset {
    bool changed = false;
    std::optional<std::filesystem::path> backup;
};

/// Puts the starter in the student's folder. What was there, if it differed, is backed up first.
Reset reset(const Course& course, const Stage& stage);

struct Selection {
    std::vector<Stage> stages;
    bool is_whole = true;  ///< no lab was left out
};

/// As Course::select(), but from the whole course it leaves out a lab whose manifest or solutions are broken,
/// and says why on standard error.
Selection select_sound(const Course& course, const std::string& typed);

}  // namespace kernelab::course
