// Folders of built programs, found again by everything that went into them.

#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "os/files.hpp"

namespace kernelab::os {

/// The folder for one key. Nobody else has it while this lives.
class CacheEntry {
public:
    /// The folder is empty unless an earlier entry with the very same key was completed.
    /// Past `capacity`, the entries that have gone unused longest are removed.
    CacheEntry(const std::filesystem::path& cache, std::string key, std::size_t capacity = 256);

    const std::filesystem::path& folder() const { return folder_; }
    bool is_complete() const { return complete_; }
    void complete();

private:
    std::string key_;
    std::filesystem::path folder_;
    FileLock lock_;
    bool complete_ = false;
};

/// The folder of a completed entry, for a reader that can neither lock the cache nor write to it.
std::optional<std::filesystem::path> find_in_cache(const std::filesystem::path& cache,
                                                   const std::string& key);

}  // namespace kernelab::os
