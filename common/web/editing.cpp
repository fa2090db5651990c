#include "web/editing.hpp"

#include <algorithm>
#include <optional>

#include "course/starters.hpp"
#include "os/files.hpp"
#include "os/hashes.hpp"
#include "os/json.hpp"
#include "os/text.hpp"
#include "sim/frontend/user_cache.hpp"
#include "web/guard.hpp"
#include "web/own_files.hpp"
#include "web/saved_text.hpp"

namespace kernelab::web {

namespace fs = std::filesystem;
namespace json = os::json;

namespace {

constexpr std::size_t longest_edited = 256 << 10;
constexpr std::size_t largest_opened = 1 << 20;
constexpr std::size_t longest_ptx = 8 << 20;

/// A file's bytes, or nothing if it is not there.
using OnDisk = std::optional<std::string>;

OnDisk look_at(const fs::path& file) {
    return fs::exists(file) ? OnDisk(os::read_file(file, largest_opened)) : std::nullopt;
}

std::string version_of(const OnDisk& bytes) { return bytes ? std::to_string(os::fnv1a(*bytes)) : "missing"; }

/// Why this text would not come back from the editor as it went in. Empty if it would.
std::string flaw_of(const std::string& text) {
    if (text.size() > longest_edited)
        return "It is longer than " + std::to_string(longest_edited >> 10) + " KiB.";
    const std::string shown = os::printable(text);
    if (shown == text) return "";
    const auto line = std::count(text.begin(), std::ranges::mismatch(text, shown).in1, '\n') + 1;
    return "Line " + std::to_string(line) + " has a control character, or a byte that is not UTF-8.";
}

/// Why the file can only be shown. Empty if it can be saved.
std::string obstacle_to_saving(const fs::path& file, const OnDisk& bytes) {
    if (!bytes) return "";
    if ((fs::status(file).permissions() & fs::perms::owner_write) == fs::perms::none)
        return "It is read-only.";
    return flaw_of(os::decode_text(*bytes));
}

std::string state_json(const fs::path& file, const OnDisk& bytes) {
    return json::object({{"path", json::string(os::printable(file.string()))},
                         {"text", json::string(os::printable(os::decode_text(bytes.value_or(""))))},
                         {"version", json::string(version_of(bytes))},
                         {"obstacle", json::string(obstacle_to_saving(file, bytes))}});
}

/// A form without one must not empty the file.
std::string text_in(const Fields& fields) {
    if (!fields.values.contains("text")) throw Refusal(400, "The form has no text.");
    return fields["text"];
}

std::string name_json(const fs::path& file) { return json::string(os::printable(file.filename().string())); }

/// Removed when this goes, unless it has been renamed.
struct Draft {
    fs::path path;

    ~Draft() {
        std::error_code ignored;
        fs::remove(path, ignored);
    }
};

/// The new bytes are on the disk before the last look, so that only an instant lies between that and the
/// change. False, with nothing changed, if the file is no longer `old`.
bool replace_if_unchanged(const fs::path& file, const OnDisk& old, const std::string& bytes) {
    const Draft draft{file.string() + ".draft-" + make_token()};
    os::write_file(draft.path, bytes);
    if (const fs::file_status status = fs::status(file); fs::exists(status))
        fs::permissions(draft.path, status.permissions());
    if (look_at(file) != old) return false;
    fs::rename(draft.path, file);
    return true;
}

/// Saves if the file is still at `version`, and with `back-up` keeps a copy of that. Gives the file as it
/// then is.
Reply save(const course::Course& course, const fs::path& file, const Fields& fields) {
    const std::string text = text_in(fields);
    if (const std::string flaw = flaw_of(text); !flaw.empty())
        throw Refusal(400, "The text is not saved. " + flaw + " Mend that, and save again.", "text");

    const os::FileLock lock(course::lock_of_student_files(course.root()));
    const OnDisk old = look_at(file);
    const auto conflict = [&] {
        return Reply{json::object({{"conflict", state_json(file, look_at(file))}})};
    };
    if (fields["version"] != version_of(old)) return conflict();
    if (const std::string obstacle = obstacle_to_saving(file, old); !obstacle.empty())
        throw Refusal(400, "The file is not replaced. " + obstacle + " Use another editor.", "text");

    const std::string backup =
        old && !fields["back-up"].empty() ? name_json(course::back_up(file, *old)) : json::null;
    const std::string bytes = encode_like(old.value_or(""), text);
    if (bytes != old && !replace_if_unchanged(file, old, bytes)) return conflict();
    return {json::object({{"saved", state_json(file, bytes)}, {"backup", backup}})};
}

/// Keeps the editor's text beside the file, which stays as it is.
Reply set_aside(const course::Course& course, const fs::path& file, const Fields& fields) {
    const std::string text = text_in(fields);
    const os::FileLock lock(course::lock_of_student_files(course.root()));
    return {json::object({{"backup", name_json(course::back_up(file, text))}})};
}

/// What the simulator runs: Clang's optimized PTX, with the lines that it came from.
Reply ptx_of(const fs::path& file, std::vector<std::string> flags) {
    sim::frontend::BuildResult built = {.diagnostics = "Only a .cu file has PTX."};
    if (sim::frontend::is_cuda_file(file))
        built = sim::frontend::compile_in_either_standard({.source = file, .flags = std::move(flags)});
    if (built.ptx.size() > longest_ptx) built = {.diagnostics = "The PTX is too long to show."};
    const std::string said = built.diagnostics.empty() ? "It does not compile." : built.diagnostics;
    return {json::object({{"ptx", json::string(os::printable(built.ptx))},
                          {"problem", json::string(built.succeeded ? "" : os::printable(said))}})};
}

}  // namespace

Routes editing_routes(const course::Course& course, const OwnProgram& program) {
    const auto files = std::make_shared<const OwnFiles>(course, program.files);
    const auto on_file = [files](auto action) {
        return [files, action](const Fields& fields) { return action(files->find(fields["file"]), fields); };
    };
    const auto read = [](const fs::path& file, const Fields&) {
        return Reply{state_json(file, look_at(file))};
    };
    const auto ptx = [&program](const fs::path& file, const Fields& fields) {
        const bool is_stage = fields["file"].starts_with("labs/");
        return ptx_of(file, is_stage ? std::vector{"-I" + file.parent_path().string(),
                                                   "-I" + std::string(KERNELAB_COMMON)}
                                     : program.flags);
    };
    return {{"GET api/file", on_file(read)},
            {"POST api/file/save", on_file(std::bind_front(save, std::cref(course)))},
            {"POST api/file/set-aside", on_file(std::bind_front(set_aside, std::cref(course)))},
            {"POST api/ptx", on_file(ptx)}};
}

}  // namespace kernelab::web
