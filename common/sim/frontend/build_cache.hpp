// What a compiler made, kept for as long as every file that it read has the same bytes.

#pragma once

#include "os/cache.hpp"
#include "sim/frontend/toolchain.hpp"

namespace kernelab::sim::frontend {

/// The folder for one command. Nobody else has it while this lives.
class CachedBuild {
public:
    CachedBuild(const std::filesystem::path& cache, const Arguments& command, std::size_t capacity);

    const std::filesystem::path& folder() const { return entry_.folder(); }
    /// Whether the folder holds what the command would make now. If not, the caller builds into it.
    bool is_fresh() const { return is_fresh_; }
    /// The files that a fresh build read.
    const Paths& inputs() const { return inputs_; }

    /// Records what the build read. It goes stale if one of those changes, or if a file appears in
    /// `user_folders` or beside a user's file that an #include would find first.
    void complete(const Paths& inputs, const Paths& user_folders);

private:
    os::CacheEntry entry_;
    bool is_fresh_ = false;
    Paths inputs_;
    std::filesystem::file_time_type started_;
};

/// The folder of a command's completed build, in a cache that is only read. Its inputs are not compared.
std::optional<std::filesystem::path> find_build(const std::filesystem::path& cache, const Arguments& command);

/// The prerequisites of a Makefile's rule, as a compiler's -MD writes it.
Paths read_prerequisites(std::string_view rule);

/// Such a rule.
std::string make_rule(const std::filesystem::path& target, const Paths& prerequisites);

}  // namespace kernelab::sim::frontend
