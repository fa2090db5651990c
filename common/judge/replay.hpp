// What a debugger needs in order to run one case of a stage again and again, with no check.

#pragma once

#include <filesystem>

#include "judge/judge.hpp"

namespace kernelab::judge {

/// Judges on the simulator. The request of each case that is begun is added to `file`, with its
/// protocol::label. A whole program's are only labels, one for each of its cases. Throws if the fault is
/// ours.
Verdict judge_and_keep_cases(const Submission& submission, Settings settings,
                             const std::filesystem::path& file);

/// Makes the debugger's build in `folder`, and gives the job for a StageProcess. Throws if it does not build.
Values job_to_debug(const Submission& submission, const Settings& settings,
                    const std::filesystem::path& folder, const std::filesystem::path& working_folder);

/// "./homework 100 < input.txt"
std::string label_of(const std::string& name, const ProgramCase& one);

}  // namespace kernelab::judge
