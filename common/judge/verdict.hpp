// What the judge says of one stage.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/fast.hpp"
#include "judge/values.hpp"

namespace kernelab::judge {

/// `error` is our own fault. Only `passed` earns anything.
enum class Status : std::uint8_t { passed, failed, not_started, not_run, error };

/// "passed", "not-started" and so on.
std::string_view name_of(Status status);

/// What a whole program did on one case.
struct Observation {
    std::string output;
    int status = 0;
    bool needs_kernels = false;  ///< the output is another if its kernels are skipped
    std::map<std::string, std::uint64_t> counts;
};

struct Verdict {
    Status correct = Status::not_run;
    Status efficient = Status::not_run;  ///< also where the stage has no such bound
    Status fast = Status::not_run;       ///< passed only if the whole mark is earned
    bool ran = false;                    ///< the file was built, and its code was called
    bool ran_on_gpu = false;
    bool needs_newer_gpu = false;     ///< than the one that it would have run on
    std::string where;                ///< the case that failed
    std::string message;              ///< what went wrong, or why nothing ran
    std::string output;               ///< what the stage printed, abridged
    std::string warnings;             ///< the compiler's, abridged
    std::vector<std::string> faults;  ///< the kinds that the simulator reported
    std::optional<Times> times;       ///< of the timed case, if it ran on a GPU and was right
    std::string fast_note;            ///< what came of that case
    std::string trace;  ///< with Settings::samples, a line for each case: {"case": label, "calls": [reports]}
    std::string picture;  ///< with Settings::samples, the JSON of a wrong output: see picture.hpp
    std::vector<Observation> observations;  ///< of a whole program's cases that expect nothing yet

    /// Of the whole stage. Fast adds points, but never decides this.
    Status status() const {
        return correct == Status::passed && efficient == Status::failed ? Status::failed : correct;
    }
};

inline constexpr const char* not_efficient_yet =
    "The results are right, but the Efficient mark is not earned yet.\n";

/// The part that a check finds out, on its way back to the judge.
Values to_values(const Verdict& verdict);
Verdict to_verdict(const Values& values);

/// Whether a message holds Clang's or g++'s complaint that there is no such header.
bool says_header_is_missing(const std::string& message, const std::string& header);

}  // namespace kernelab::judge
