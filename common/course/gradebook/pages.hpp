// What a run's folder holds for people to read.

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "course/gradebook/scores.hpp"

namespace kernelab::gradebook {

/// Writes index.html, feedback/, similarity/, gradebook.csv and, if there is none yet, marks.csv. Gives what
/// is wrong in marks.csv, a sentence each. Throws if that file cannot be read at all.
std::vector<std::string> write_pages(const course::Course& course, const std::filesystem::path& folder);

/// Whether marks.csv has changed, or gone, since the pages were written.
bool pages_are_stale(const std::filesystem::path& folder);

/// "feedback/alee.html". No two ids share one, and none leads elsewhere.
std::string feedback_file(const std::string& id);

/// It says nothing of any other student.
std::string feedback_page(const Book& book, std::size_t student);

/// `similarity` is the markup that write_similarity() gave.
std::string class_page(const Book& book, const std::string& similarity);

}  // namespace kernelab::gradebook
