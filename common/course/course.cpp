#include "course/course.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <stdexcept>

#include "course/manifest.hpp"
#include "course/places.hpp"
#include "course/variants.hpp"
#include "os/files.hpp"
#include "os/names.hpp"
#include "os/text.hpp"

namespace kernelab::course {

namespace fs = std::filesystem;

namespace {

std::string normalize(std::string_view typed) {
    return os::replace_all(os::to_lower(os::trim(typed)), "_", "-");
}

bool is_number(const std::string& text, int number) {
    return !text.empty() &&
           text.substr(std::min(text.find_first_not_of('0'), text.size() - 1)) == std::to_string(number);
}

const Stage& find_stage(const Lab& lab, const std::string& typed) {
    const std::string wanted = normalize(typed);
    std::vector<std::string> names;
    for (const Stage& stage : lab.stages) {
        names.push_back(stage.name);
        if (wanted == stage.name || wanted == normalize(stage.file) ||
            is_number(wanted, static_cast<int>(names.size())))
            return stage;
    }
    throw std::runtime_error(os::unknown_name("stage of " + lab.name, typed, names));
}

/// "03-vectors", and not a copy such as "03-vectors (1)".
bool is_lab_name(const std::string& name) {
    return name.find_first_not_of("0123456789") == 2 && name[2] == '-' && is_plain_name(name);
}

}  // namespace

bool names_lab(const std::string& name, const std::string& lab) {
    const auto squeeze = [](const std::string& text) {
        return os::replace_all(os::replace_all(normalize(text), "-", ""), " ", "");
    };
    const std::string squeezed = squeeze(name);
    return squeezed == squeeze(lab) || squeezed == squeeze(lab.substr(3)) ||
           (squeezed.starts_with("lab") && is_number(squeezed.substr(3), std::stoi(lab)));
}

Course::Course(const fs::path& root) : root_(fs::absolute(root)) {
    if (!fs::is_directory(root_ / "labs"))
        throw std::runtime_error(root_.string() + " is no course: it has no labs folder.");
    if (fs::exists(root_ / "course.toml")) policy_ = read_policy(root_ / "course.toml");
    for (const fs::path& folder : std::set<fs::path>(fs::directory_iterator(root_ / "labs"), {})) {
        if (is_lab_name(folder.filename()) && fs::exists(folder / "lab.toml"))
            labs_.push_back(read_manifest(folder / "lab.toml", policy_));
    }
}

fs::path Course::default_root() {
    const char* chosen = std::getenv("KERNELAB_COURSE");
    return chosen != nullptr && *chosen != '\0' ? fs::path(chosen) : fs::path(places::source);
}

std::vector<Assignment> Course::assignments() const {
    std::vector<Assignment> list = policy_.assignments;
    std::set<std::string> seen;
    try {
        for (Assignment& entry : list) {
            entry.lab = lab(entry.lab).name;
            if (!seen.insert(entry.lab).second) throw std::runtime_error(entry.lab + " is listed twice.");
        }
    } catch (const std::runtime_error& error) {
        throw std::runtime_error((root_ / "course.toml").string() + ": " + error.what());
    }
    if (policy_.assignments.empty()) {
        for (const Lab& each : labs_) list.push_back({.lab = each.name});
    }
    return list;
}

const Lab& Course::lab(const std::string& typed) const {
    std::string wanted = normalize(typed);
    while (wanted.ends_with('/')) wanted.pop_back();
    wanted.erase(0, wanted.rfind('/') + 1);

    std::vector<std::string> names;
    for (const Lab& lab : labs_) {
        if (means_lab(wanted, lab.name)) return lab;
        names.push_back(lab.name);
    }
    throw std::runtime_error(os::unknown_name("lab", typed, names));
}

std::vector<Stage> Course::select(const std::string& typed) const {
    if (const std::size_t colon = typed.find(':'); colon != std::string::npos) {
        return {find_stage(lab(typed.substr(0, colon)), typed.substr(colon + 1))};
    }
    if (typed.ends_with(".cu") || typed.ends_with(".cpp")) {  // as the shell completes it
        const fs::path file = fs::absolute(typed).lexically_normal();
        return {find_stage(lab(file.parent_path().filename()), file.filename())};
    }
    if (!typed.empty()) return lab(typed).stages;

    std::vector<Stage> all;
    for (const Lab& lab : labs_) all.insert(all.end(), lab.stages.begin(), lab.stages.end());
    if (all.empty()) throw std::runtime_error((root_ / "labs").string() + " holds no lab.");
    return all;
}

std::string Course::solution(const Stage& stage) const {
    const fs::path file = solution_folder(stage.lab) / stage.file;
    if (!has_solutions()) {
        throw std::runtime_error(
            "this copy of the course has no solutions. Leave --solutions out, or ask `./lab hint " +
            stage.short_id() + "`.");
    }
    if (!fs::exists(file)) {
        throw std::runtime_error(stage.id() + " has no solution. Write " + file.string() +
                                 ", as docs/writing-labs.md describes.");
    }
    const std::string text = os::read_text(file);
    return stage.varies() ? keep_variant(text, stage, lab(stage.lab).variants) : text;
}

judge::Submission Course::submission(const Stage& stage, const std::string& text,
                                     std::vector<judge::Header> headers) const {
    return {stage.lab,   stage.name,         stage.file,           text,       lab_folder(stage.lab),
            stage.rules, stage.variant.name, stage.simulator_only, stage.fast, std::move(headers)};
}

}  // namespace kernelab::course
