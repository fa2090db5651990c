// The headers that a stage's file includes: the lab's, and those that the student wrote.

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "course/course.hpp"

namespace kernelab::course {

inline constexpr std::size_t most_headers = 64;

/// Whether a stage may include a file of this name: .h, .hpp or .cuh.
bool has_header_name(const std::string& name);

/// Gives the text of a header, by its path from the lab's folder, if there is one.
using HeaderSource = std::function<std::optional<std::string>(const std::string& name)>;

struct Includes {
    std::vector<judge::Header> found;  ///< directly or through each other
    std::vector<std::string> missing;  ///< of those in quotation marks, as they are spelt
};

/// Reads the #include lines, whatever #if surrounds them. Throws past `most_headers`.
Includes follow_includes(const std::string& text, const HeaderSource& source);

/// The headers in the lab's folder that this text includes, the lab's and the student's alike.
std::vector<judge::Header> included_headers(const Course& course, const Stage& stage,
                                            const std::string& text);

/// Whether the header comes with the lab: a starter, a solution or the lab's program includes it, or the
/// release lists it. Any other is the student's own, and is held to the rules as the stage's file is.
bool is_given_header(const Course& course, const Stage& stage, const std::string& name);

/// The student's own among included_headers().
std::vector<judge::Header> own_headers(const Course& course, const Stage& stage, const std::string& text);

}  // namespace kernelab::course
