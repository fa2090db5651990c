// One whole run of `lab grade`.

#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "course/grading/run.hpp"

namespace kernelab::grading {

/// docs/grading.md explains each, as the option of its name.
struct Request {
    std::filesystem::path submissions;
    std::filesystem::path out;
    std::vector<std::string> labs;
    std::filesystem::path roster;
    std::filesystem::path times;
    std::string one;
    std::string handed_in;
    bool on_time = false;
    unsigned jobs = 0;  ///< 0 leaves the choice to the grader
    std::optional<std::uint64_t> seed;
    int time_limit = 120;
    bool sandboxed = true;
    std::optional<bool> gpu;
    bool slurm = false;
    std::vector<std::string> sbatch_options;
};

/// Slurm has ended with files unjudged. Nothing is lost.
class Unfinished : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Grades what the folder has no record of yet, and stores the run. `finish` is called while the folder is
/// still locked. Bad input throws std::runtime_error before any file is judged.
void grade(const course::Course& course, const Request& request, const std::function<void()>& finish);

}  // namespace kernelab::grading
