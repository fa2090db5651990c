#include "course/grading/hand_in.hpp"

#include <algorithm>
#include <cstdlib>
#include <iomanip>
#include <sstream>

#include "course/grading/run.hpp"
#include "course/starters.hpp"
#include "os/text.hpp"

namespace kernelab::grading {

namespace {

constexpr std::size_t source_limit = 1 << 20;
constexpr std::size_t sources_limit = 32 << 20;
constexpr std::size_t archive_limit = 128 << 20;
constexpr std::size_t expansion_limit = 1 << 30;
constexpr std::size_t most_candidates = 1000;
constexpr int deepest_archive = 2;
constexpr std::size_t most_named = 5;

template <typename T>
void extend(std::vector<T>& list, const std::vector<T>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

/// Two lines of submission.toml. It comes from a stranger and decides no mark, so no damage is an error.
void read_claims(const std::string& stamp, HandIn& hand_in) {
    for (const std::string& line : os::split_lines(os::decode_text(stamp))) {
        const std::string_view key = os::trim(std::string_view(line).substr(0, line.find('=')));
        const std::string value(os::trim(std::string_view(line).substr(line.find('=') + 1, 200)));
        if (key == "student" && value.size() >= 2)
            std::istringstream(value) >> std::quoted(hand_in.claimed_id, value.front());
        if (key == "format" && std::strtol(value.c_str(), nullptr, 10) > 1)
            hand_in.doubt = "A newer Kernelab packed this submission. Grade it with that one.";
    }
}

std::string folder_of(const Candidate& file) { return file.path.substr(0, file.path.rfind('/') + 1); }

std::string list_of(const std::vector<const Candidate*>& files) {
    std::vector<std::string> paths;
    for (std::size_t i = 0; i < std::min(files.size(), most_named); ++i) paths.push_back(files[i]->path);
    return os::join(paths, ", ");
}

/// Keeps the files that score highest.
void keep_best(std::vector<const Candidate*>& files, int (*score)(const Candidate&)) {
    int best = score(*files.front());
    for (const Candidate* file : files) best = std::max(best, score(*file));
    std::erase_if(files, [&](const Candidate* file) { return score(*file) < best; });
}

bool all_alike(const std::vector<const Candidate*>& files) {
    return std::ranges::all_of(files,
                               [&](const Candidate* file) { return file->digest == files.front()->digest; });
}

}  // namespace

void HandIn::absorb(const HandIn& other) {
    extend(owners, other.owners);
    extend(sources, other.sources);
    extend(candidates, other.candidates);
    extend(refusals, other.refusals);
    extend(strays, other.strays);
    if (claimed_id.empty()) claimed_id = other.claimed_id;
    if (doubt.empty()) doubt = other.doubt;
}

Collector::Collector(const course::Course& course, const std::vector<course::Stage>& stages,
                     std::filesystem::path run_folder)
    : course_(course), run_folder_(std::move(run_folder)) {
    for (const course::Stage& stage : stages) {
        by_file_.insert({plain_file_name(stage.file).plain, stage});
        starters_[stage.id()] = course::starter(course, stage);
    }
}

bool Collector::is_stage_file(const std::string& name) const {
    return by_file_.contains(plain_file_name(name).plain);
}

std::string Collector::lab_named(const std::string& folder) const {
    for (const course::Lab& lab : course_.labs()) {
        if (course::names_lab(folder, lab.name)) return lab.name;
    }
    return "";
}

void Collector::take(HandIn& hand_in, const std::string& path, const exchange::Member& member,
                     int depth) const {
    const std::vector<std::string> parts = parts_of_path(path);
    for (std::size_t i = 0; i + 1 < parts.size(); ++i) {
        const bool is_ours = (parts[i] == "solutions" && lab_named(parts[i + 1]) == parts[i + 1]) ||
                             (parts[i] == "tests" && i + 2 < parts.size());
        if (is_ours || parts[i].starts_with('.') || parts[i] == "build") return;
    }
    const std::string name = os::to_lower(parts.back());
    if (is_stage_file(name)) {
        take_source(hand_in, path, member, depth);
    } else if (!member.danger.empty()) {
        return;
    } else if (exchange::has_archive_name(name) || name.ends_with(".rar")) {
        take_archive(hand_in, path, member, depth + 1);
    } else if (name == "submission.toml" && member.size < source_limit) {
        read_claims(member.read(source_limit), hand_in);
    } else if (name.ends_with(".cu") && hand_in.strays.size() < most_named &&
               std::ranges::none_of(
                   parts, [](const std::string& part) { return part == "labs" || part == "common"; })) {
        hand_in.strays.push_back(path);
    }
}

void Collector::take_archive(HandIn& hand_in, const std::string& name, const exchange::Member& member,
                             int depth) const {
    const std::size_t earlier = hand_in.candidates.size();
    try {
        if (depth > deepest_archive) throw exchange::BadArchive("it lies in too many other archives");
        if (hand_in.expanded_bytes > expansion_limit)
            throw exchange::BadArchive("the submission expands to more than 1 GiB");
        const std::string bytes = member.read(archive_limit);
        exchange::visit_archive(exchange::InMemory{bytes}, [&](const exchange::Member& inner) {
            if (!inner.danger.empty()) throw exchange::BadArchive(inner.path + " " + inner.danger);
            hand_in.expanded_bytes += std::min(inner.size, expansion_limit + 1);
            if (hand_in.expanded_bytes > expansion_limit)
                throw exchange::BadArchive("it expands to more than 1 GiB");
            take(hand_in, name + "/" + inner.path, inner, depth);
        });
    } catch (const exchange::BadArchive& error) {
        hand_in.candidates.resize(earlier);
        if (hand_in.refusals.size() < most_named)
            hand_in.refusals.push_back(name + " was refused: " + error.what() + ".");
    }
}

void Collector::take_source(HandIn& hand_in, const std::string& path, const exchange::Member& member,
                            int depth) const {
    const std::vector<std::string> parts = parts_of_path(path);
    const FileName name = plain_file_name(parts.back());
    std::string lab;
    for (const std::string& part : parts) {
        if (const std::string named = lab_named(part); !named.empty()) lab = named;
    }
    std::vector<const course::Stage*> stages;
    for (auto [entry, end] = by_file_.equal_range(name.plain); entry != end; ++entry) {
        if (lab.empty() || lab == entry->second.lab) stages.push_back(&entry->second);
    }
    if (stages.empty() || !hand_in.doubt.empty()) return;

    Candidate file = {.path = path,
                      .problem = member.danger,
                      .lab_unsure = stages.size() > 1,
                      .copy = name.copy,
                      .depth = depth};
    file.in_place = parts.size() > 2 && parts[parts.size() - 3] == "labs" && parts[parts.size() - 2] == lab;
    if (member.size > source_limit) file.problem = "is larger than the limit of 1 MiB";
    std::string text;
    if (file.problem.empty()) {
        text = os::decode_text(member.read(source_limit));
        file.digest = store_source(run_folder_, text);
        hand_in.source_bytes += text.size();
    }
    for (const course::Stage* stage : stages) {
        file.stage = stage->id();
        file.untouched = file.problem.empty() && !course::differs(text, starters_.at(file.stage));
        hand_in.candidates.push_back(file);
    }
    if (hand_in.source_bytes > sources_limit || hand_in.candidates.size() > most_candidates)
        hand_in.doubt = "The submission has more than 1000 files, or 32 MiB, under the stages' names.";
}

Choice choose_file(const HandIn& hand_in, const course::Stage& stage) {
    if (!hand_in.doubt.empty()) return {.held = hand_in.doubt};
    std::vector<const Candidate*> files;
    for (const Candidate& file : hand_in.candidates) {
        if (file.stage == stage.id()) files.push_back(&file);
    }
    std::ranges::sort(files, {}, &Candidate::path);
    if (!files.empty()) keep_best(files, [](const Candidate& file) { return file.untouched ? 0 : 1; });

    if (files.empty() || files.front()->untouched) {
        if (!hand_in.refusals.empty()) return {.held = hand_in.refusals.front()};
        if (hand_in.candidates.empty() && !hand_in.strays.empty())
            return {.held =
                        "No file has a stage's name. There is only " + os::join(hand_in.strays, ", ") + "."};
        return {.file = files.empty() ? nullptr : files.front()};
    }

    // What `lab check` would have seen counts. Failing that, the latest of a browser's or a platform's
    // copies.
    const std::vector<const Candidate*> edited = files;
    keep_best(files, [](const Candidate& file) { return file.in_place ? 1 : 0; });
    keep_best(files, [](const Candidate& file) { return -file.depth; });
    if (std::ranges::all_of(
            files, [&](const Candidate* file) { return folder_of(*file) == folder_of(*files.front()); }))
        keep_best(files, [](const Candidate& file) {
            return file.in_place && file.copy == 0 ? 1'000'000 : file.copy;
        });

    if (!all_alike(files))
        return {.held = "These differ, and any could be the stage's file: " + list_of(files) + "."};
    if (files.front()->lab_unsure)
        return {.held = files.front()->path +
                        " could belong to more than one lab. Grade one at a time, with --lab."};
    return {.file = files.front(),
            .note = all_alike(edited)
                        ? ""
                        : "Of " + list_of(edited) + ", the one graded is " + files.front()->path + "."};
}

}  // namespace kernelab::grading
