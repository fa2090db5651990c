#include "classroom/release/update.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "classroom/release/fetch.hpp"
#include "course/starters.hpp"
#include "os/files.hpp"
#include "os/text.hpp"

namespace kernelab::release {

namespace fs = std::filesystem;

namespace {

/// Empty for nothing there. A link, a folder or a huge file is somebody's own, and equals no release's file.
std::string digest_at(const fs::path& file) {
    const fs::file_status status = fs::symlink_status(file);
    if (!fs::exists(status)) return "";
    return fs::is_regular_file(status) && fs::file_size(file) <= release_limit
               ? digest_of(os::read_file(file))
               : "own";
}

/// NAME.new, or NAME.2.new and so on if the student has that too. Jupyter needs NAME.new.ipynb.
std::string spare_name(const fs::path& root, const std::string& path, const std::string& digest) {
    const std::string ending = path.ends_with(".ipynb") ? ".ipynb" : "";
    const std::string stem = path.substr(0, path.size() - ending.size());
    for (int number = 1;; ++number) {
        std::string name = stem + (number > 1 ? "." + std::to_string(number) : "") + ".new" + ending;
        if (const std::string there = digest_at(root / name); there.empty() || there == digest) return name;
    }
}

/// "03-vectors" for a file of that lab or of its checks.
std::string lab_of(const std::string& path) {
    const std::size_t start = path.starts_with("labs/") ? 5 : path.starts_with("tests/labs/") ? 11 : 0;
    return start == 0 ? "" : path.substr(start, path.find('/', start) - start);
}

std::set<std::string> labs_in(const Stamp& stamp) {
    std::set<std::string> labs;
    for (const auto& [path, entry] : stamp.files) labs.insert(lab_of(path));
    labs.erase("");
    return labs;
}

void remove_with_empty_folders(const fs::path& root, const std::string& path) {
    std::error_code not_empty;
    fs::path rest = path;
    while (!rest.empty() && fs::remove(root / rest, not_empty)) rest = rest.parent_path();
}

}  // namespace

Changes install(const Release& release, const Stamp& earlier, const fs::path& root) {
    Changes changes;
    {
        const os::TemporaryFolder aside(root / ".kernelab");
        std::vector<std::string> moves;
        const auto prepare = [&](const std::string& path, const std::string& bytes, bool executable) {
            const fs::path draft = aside / std::to_string(moves.size());
            os::write_file(draft, bytes);
            if (executable) fs::permissions(draft, fs::perms(0111), fs::perm_options::add);
            fs::create_directories((root / path).parent_path());
            moves.push_back(path);
        };
        for (const exchange::File& file : release.files) {
            const std::string& wanted = release.stamp.files.at(file.path).digest;
            const std::string original =
                earlier.files.contains(file.path) ? earlier.files.at(file.path).digest : "";
            const std::string present = digest_at(root / file.path);
            if (present == wanted) continue;
            if (present.empty() || present == original) {
                prepare(file.path, file.bytes, file.executable);
                (present.empty() ? changes.added : changes.replaced).push_back(file.path);
            } else if (wanted != original) {
                prepare(spare_name(root, file.path, wanted), file.bytes, false);
                changes.kept.push_back(file.path + " (the release's is " +
                                       fs::path(moves.back()).filename().string() + ")");
            }
        }
        os::write_file(aside / stamp_file, to_toml(release.stamp));

        for (std::size_t i = 0; i < moves.size(); ++i) fs::rename(aside / std::to_string(i), root / moves[i]);
        for (const auto& [path, entry] : earlier.files) {
            if (release.stamp.files.contains(path) || digest_at(root / path) != entry.digest) continue;
            remove_with_empty_folders(root, path);
            changes.removed.push_back(path);
        }
        fs::rename(aside / stamp_file, root / stamp_file);
    }
    remove_with_empty_folders(root, ".kernelab");
    return changes;
}

std::string update(const fs::path& root, const std::string& source, bool even_if_older) {
    if (!fs::exists(root / stamp_file)) {
        throw std::runtime_error(
            root.string() + " has no " + stamp_file +
            ", so your edits cannot be told from the originals. Only a copy made by `lab "
            "release` can be updated.");
    }
    Release release = fetch_release(source);
    const os::FileLock lock(course::lock_of_student_files(root));
    const Stamp earlier = read_stamp(root / stamp_file);
    if (release.stamp.made < earlier.made && release.stamp.id != earlier.id && !even_if_older) {
        throw std::runtime_error("that release, of " + release.stamp.made + ", is older than yours, of " +
                                 earlier.made + ". To go back to it, add --older.");
    }

    const std::set<std::string> had = labs_in(earlier);
    const std::set<std::string> brought = labs_in(release.stamp);
    for (const auto& [path, entry] : earlier.files) {
        if (!lab_of(path).empty() && !brought.contains(lab_of(path))) release.stamp.files[path] = entry;
    }
    const Changes changes = install(release, earlier, root);

    std::string text = "You have release " + release.stamp.id + ", of " + release.stamp.made +
                       ". Files: " + std::to_string(changes.added.size()) + " added, " +
                       std::to_string(changes.replaced.size()) + " replaced, " +
                       std::to_string(changes.removed.size()) + " removed.\n";
    for (const std::string& lab : brought) {
        if (!had.contains(lab)) text += "New: labs/" + lab + "\n";
    }
    if (!changes.kept.empty()) {
        text += "The release changes files that you have edited. Yours are kept, so compare them:\n" +
                os::indent(os::join(changes.kept, "\n"), "  ");
    }
    if (!changes.replaced.empty())
        text += "A check may have changed, so run ./lab check again before you hand in.\n";
    return text;
}

}  // namespace kernelab::release
