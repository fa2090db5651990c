// What stands between a stranger's file and the machine. docs/grading.md says what each guard stops.

#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/build.hpp"

namespace kernelab::judge {

/// The user that root's unsandboxed stages run as. Nothing for anyone else, or with another guard.
std::optional<unsigned> unprivileged_user(Guard guard);

/// Laid over our own environment, or, under a guard, all that a stage's compiler and program get.
std::map<std::string, std::string> environment_for(const Settings& settings, Flavour flavour);

/// What goes before the builder's command line. Empty without a sandbox.
std::vector<std::string> sandbox_for_building(const Submission& submission, const Settings& settings,
                                              Flavour flavour, const std::filesystem::path& folder);

/// The command line that runs a program in `folder`, in a sandbox of its own if the guard is that.
std::vector<std::string> command_to_run(const std::filesystem::path& program, const Settings& settings,
                                        Flavour flavour, const std::filesystem::path& folder);

/// The program that builds a stage under a guard.
std::filesystem::path builder_program();

}  // namespace kernelab::judge
