// A run's marks and the instructor's own, put together.

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "course/gradebook/own_marks.hpp"
#include "course/grading/run.hpp"

namespace kernelab::gradebook {

/// Nothing while a person has yet to decide. That is never a zero.
using Points = std::optional<double>;

/// A stage or an item.
struct Part {
    std::string name;
    double out_of = 0;
    Points points;
    std::optional<std::string> reason;  ///< set, if only to "", where the instructor gave the points
};

/// One student's result in one lab.
struct Score {
    std::vector<Part> parts;  ///< the lab's stages, and then its items
    bool handed_in = false;
    double penalty = 0;                         ///< the share of the parts' points that lateness costs
    std::optional<std::string> penalty_reason;  ///< where the instructor set it
    std::vector<OwnMark> adjustments;
    std::vector<std::string> holds;  ///< why there is no total yet

    double out_of() const;
    /// Of the parts that are decided.
    double earned() const;
    /// After the penalty and the adjustments; not below 0.
    Points total() const;
};

struct Book {
    std::filesystem::path folder;
    grading::Run run;
    std::vector<std::vector<Score>> scores;  ///< by the run's students, and then by its labs
    std::vector<std::string> problems;       ///< rows of marks.csv that count for nobody
    std::string note;
};

Book make_book(grading::Run run, const OwnMarks& own);

/// From run.json and marks.csv.
Book read_book(const std::filesystem::path& folder);

/// The run without the holds that marks.csv has settled.
grading::Run unsettled(const Book& book);

/// "7.5" or "held".
std::string show(const Points& points);

/// "2027-03-15T17:00:00Z" as "2027-03-15 17:00:00 UTC".
std::string show_time(const std::string& time);

std::string first_line(const std::string& text);

/// "Ann Lee (alee)", or the id alone.
std::string label(const grading::Student& student);

}  // namespace kernelab::gradebook
