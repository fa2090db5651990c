#include "sim/frontend/build_cache.hpp"

#include <algorithm>
#include <set>
#include <sstream>
#include <utility>

#include "os/text.hpp"

namespace kernelab::sim::frontend {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view absent = "absent";

std::string digest(const fs::path& file) {
    std::error_code unreadable;
    if (!fs::is_regular_file(file, unreadable)) return std::string(absent);
    return std::to_string(std::hash<std::string>()(os::read_file(file)));
}

/// An #include may have named `a/b/c.h` as c.h, as b/c.h and so on. These are the files that it would have
/// found under those names in the folders, and that do not exist.
std::set<fs::path> possible_shadows(const Paths& inputs, const std::set<fs::path>& folders) {
    std::set<fs::path> shadows;
    std::error_code unreadable;
    for (const fs::path& input : inputs) {
        fs::path name = input.filename();
        for (fs::path above = input.parent_path(); above.has_relative_path(); above = above.parent_path()) {
            for (const fs::path& folder : folders) {
                if (!fs::is_regular_file(folder / name, unreadable)) shadows.insert(folder / name);
            }
            name = above.filename() / name;
        }
    }
    return shadows;
}

std::string key_of(const Arguments& command) {
    return toolchain().clang_version + os::join(command, std::string(1, '\0'));
}

}  // namespace

CachedBuild::CachedBuild(const fs::path& cache, const Arguments& command, std::size_t capacity)
    : entry_(cache, key_of(command), capacity) {
    const fs::path record = folder() / "inputs";
    is_fresh_ = entry_.is_complete() && fs::exists(record);
    std::istringstream fields(is_fresh_ ? os::read_file(record) : "");
    for (std::string known, file;
         is_fresh_ && std::getline(fields, known, '\0') && std::getline(fields, file, '\0');) {
        is_fresh_ = digest(file) == known;
        if (known != absent) inputs_.emplace_back(file);
    }
    if (is_fresh_) return;
    fs::remove(record);
    started_ = fs::last_write_time(os::TemporaryFolder(folder()).path());  // by the files' own clock
}

void CachedBuild::complete(const Paths& inputs, const Paths& user_folders) {
    inputs_ = inputs;
    std::string record;
    for (const fs::path& input : inputs) {
        record += digest(input) + '\0' + input.string() + '\0';
        // If it was saved meanwhile, nobody knows which version the compiler read.
        std::error_code gone;
        if (fs::last_write_time(input, gone) > started_ || gone) return;
    }
    for (const fs::path& shadow : possible_shadows(inputs, {user_folders.begin(), user_folders.end()}))
        record.append(absent) += '\0' + shadow.string() + '\0';
    os::write_file(folder() / "inputs", record);
    entry_.complete();
}

std::optional<fs::path> find_build(const fs::path& cache, const Arguments& command) {
    return os::find_in_cache(cache, key_of(command));
}

Paths read_prerequisites(std::string_view rule) {
    Paths files;
    std::string name;
    const std::string text = os::replace_all(rule.substr(rule.find(':') + 1), "\\\n", " ") + '\n';
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::string_view pair = std::string_view(text).substr(i, 2);
        if (pair == "\\ " || pair == "\\#" || pair == "$$") {
            name += text[++i];
        } else if (text[i] != ' ' && text[i] != '\n') {
            name += text[i];
        } else if (!name.empty()) {
            files.emplace_back(std::exchange(name, {}));
        }
    }
    return files;
}

std::string make_rule(const fs::path& target, const Paths& prerequisites) {
    const auto escaped = [](const fs::path& file) {
        return os::replace_all(os::replace_all(os::replace_all(file.string(), " ", "\\ "), "#", "\\#"), "$",
                               "$$");
    };
    std::string rule = escaped(target) + ':';
    for (const fs::path& file : prerequisites) rule += " \\\n  " + escaped(file);
    return rule + '\n';
}

}  // namespace kernelab::sim::frontend
