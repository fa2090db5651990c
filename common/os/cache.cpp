#include "os/cache.hpp"

#include <chrono>
#include <map>

namespace kernelab::os {

namespace fs = std::filesystem;

namespace {

// Longer than any check, so that an entry in use is never removed.
constexpr std::chrono::minutes grace{20};

fs::path folder_for(const fs::path& cache, const std::string& key) {
    return cache / std::to_string(std::hash<std::string>()(key));
}

fs::path lock_of(const fs::path& folder) { return folder.string() + ".lock"; }

void prune(const fs::path& cache, std::size_t capacity) {
    std::error_code ignored;  // another process may be pruning too
    std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
    for (const fs::directory_entry& entry : fs::directory_iterator(cache)) {
        if (entry.is_directory(ignored)) newest_first.emplace(entry.last_write_time(ignored), entry.path());
    }
    std::size_t rank = 0;
    for (const auto& [used, folder] : newest_first) {
        if (++rank <= capacity || used > fs::file_time_type::clock::now() - grace) continue;
        fs::remove(folder / "key", ignored);
        fs::remove_all(folder, ignored);
        fs::remove(lock_of(folder), ignored);
    }
}

}  // namespace

CacheEntry::CacheEntry(const fs::path& cache, std::string key, std::size_t capacity)
    : key_(std::move(key)), folder_(folder_for(cache, key_)), lock_(lock_of(folder_)) {
    complete_ = find_in_cache(cache, key_).has_value();
    if (complete_) {
        fs::last_write_time(folder_, fs::file_time_type::clock::now());
        return;
    }
    fs::remove_all(folder_);
    fs::create_directories(folder_);
    prune(cache, capacity);
}

void CacheEntry::complete() {
    write_file(folder_ / "key", key_);
    complete_ = true;
}

std::optional<fs::path> find_in_cache(const fs::path& cache, const std::string& key) {
    const fs::path folder = folder_for(cache, key);
    if (fs::exists(folder / "key") && read_file(folder / "key") == key) return folder;
    return std::nullopt;
}

}  // namespace kernelab::os
