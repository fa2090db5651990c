// Compiles one stage's file, runs it apart, and gives the verdict.

#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "judge/rules.hpp"
#include "judge/whole_program.hpp"

namespace kernelab::judge {

/// One that the student wrote.
struct Header {
    std::string name;  ///< its path from the lab's folder
    std::string text;
};

/// Cases that only the grader runs. A students' release knows of them, but lacks them.
enum class HiddenCases : std::uint8_t { none, present, withheld };

struct Submission {
    std::string lab;                   ///< "03-vectors"
    std::string stage;                 ///< "by-thread"
    std::string file_name;             ///< what messages call the file
    std::string text;                  ///< its content, decoded
    std::filesystem::path lab_folder;  ///< where the lab's headers are
    Rules rules;
    std::string variant;  ///< for the check; empty if the stage has none
    bool simulator_only = false;
    int capability = 0;  ///< the least that a GPU needs to run it: 80 for 8.0
    std::optional<FastRule> fast;
    std::vector<Header> headers;  ///< held to the same rules as the file
    HiddenCases hidden_cases = HiddenCases::none;
    WholeProgram program;  ///< if that is its kind
};

enum class Guard : std::uint8_t {
    none,     ///< for one's own code
    limits,   ///< for a stranger's, where there is no sandbox
    sandbox,  ///< the limits, and bubblewrap around the compiler and the program
};

enum class Hidden : std::uint8_t {
    skipped,
    concealed,  ///< they are run, and a failure says nothing of their data
    shown,
};

struct Settings {
    std::uint64_t seed = 1;
    bool gpu = false;                      ///< what passes on the simulator then runs on the GPU too
    std::chrono::seconds time_limit{120};  ///< a backstop: the simulator's count of steps ends a loop sooner
    bool rehearse = false;                 ///< the simulator runs the timed case too, small and for no mark
    int samples = 0;  ///< above 0, Verdict::trace is kept, with this many of each source line's requests

    /// Any but `none` needs the target kernelab-builder, caches nothing, and counts the time limit in
    /// processor time, so that a busy machine gives the same verdict.
    Guard guard = Guard::none;
    std::filesystem::path workspace;             ///< for a guard's temporary folders; the system's if empty
    std::vector<std::filesystem::path> secrets;  ///< hidden even if they lie among the system's files
    unsigned device = 0;                         ///< which GPU, under a guard
    bool gpu_decides_fast_alone = false;         ///< a failure there leaves the simulator's marks standing
    Hidden hidden = Hidden::skipped;
    std::filesystem::path kept_cases;  ///< where the cases are written for a debugger: see replay.hpp
};

/// The build's target LAB-judge must be up to date. Threads and processes may call this at once.
/// Our own failures, such as a full disk, come back as Status::error.
Verdict judge(const Submission& submission, const Settings& settings);

/// Throws unless the stage's cases are all here, the hidden ones too if they are wanted.
void require_cases(const Submission& submission, Hidden hidden);

/// Why stages cannot run on a GPU here. Nothing if they can.
std::optional<std::string> gpu_obstacle();

/// How many devices stages can run on.
unsigned gpu_count();

/// Why Guard::sandbox cannot be had here. Nothing if it can.
std::optional<std::string> sandbox_obstacle();

/// The files that a guarded verdict on the simulator depends on: the check, the runner, the device, the
/// compilers and the headers.
std::vector<std::filesystem::path> ingredients(const Submission& submission);

}  // namespace kernelab::judge
