// Builds a stranger's file in a process of its own, since a compiler too can be made to misbehave.

#pragma once

#include <filesystem>
#include <optional>

#include "judge/build.hpp"

namespace kernelab::judge {

/// As build(), in a process of its own under the settings' guard.
std::optional<Verdict> build_guarded(const Submission& submission, const Settings& settings, Flavour flavour,
                                     const std::filesystem::path& folder);

/// That process's side. Gives its exit status.
int serve_guarded_build();

}  // namespace kernelab::judge
