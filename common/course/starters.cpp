#include "course/starters.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <utility>

#include "os/files.hpp"
#include "os/text.hpp"

namespace kernelab::course {

namespace fs = std::filesystem;

namespace {

/// If the line is this marker: the text after its colon, or an empty one.
std::optional<std::string> marker_text(const std::string& line, std::string_view marker) {
    const std::string_view content = os::trim(line);
    if (content == marker) return "";
    if (!content.starts_with(std::string(marker) + ":")) return std::nullopt;
    return std::string(os::trim(content.substr(marker.size() + 1)));
}

bool ends_sentence(std::string_view text) { return text.ends_with('.') || text.ends_with('?'); }

std::string without_spacing(std::string text) {
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t' || letter == '\n'; });
    return text;
}

}  // namespace

std::string make_starter(const std::string& solution, const std::string& name) {
    std::string text;
    int number = 0;
    int opened_at = 0;
    bool in_task = false;
    const auto fail = [&](int line, const std::string& problem) {
        throw std::runtime_error(name + ":" + std::to_string(line) + ": " + problem);
    };

    for (const std::string& line : os::split_lines(solution)) {
        ++number;
        const auto add = [&](const std::string& code) {
            text += line.substr(0, line.find("//")) + code + '\n';
        };
        const bool continues_task = std::exchange(in_task, false);

        if (const auto task = marker_text(line, "// BEGIN SOLUTION")) {
            if (opened_at != 0) fail(number, "a region begins inside another.");
            opened_at = number;
            if (!task->empty()) add("// TODO: " + *task);
            in_task = !task->empty() && !ends_sentence(*task);
        } else if (const auto last = marker_text(line, "// END SOLUTION")) {
            if (std::exchange(opened_at, 0) == 0) fail(number, "no region is open here.");
            if (!last->empty()) add(*last);
        } else if (const auto code = marker_text(line, "// STARTER")) {
            if (opened_at == 0) fail(number, "no region is open here.");
            add(*code);
        } else if (line.find(" SOLUTION") != std::string::npos) {
            fail(number, "a marker needs a line of its own, and a colon before any text.");
        } else if (continues_task && os::trim(line).starts_with("//")) {
            text += line + '\n';
            in_task = !ends_sentence(line);
        } else if (opened_at == 0 && !(line.empty() && text.ends_with("\n\n"))) {
            text += line + '\n';
        }
    }
    if (opened_at != 0) fail(opened_at, "this region never ends.");
    if (solution.find("// BEGIN SOLUTION") == std::string::npos)
        fail(1, "no region is marked, so the starter would be the solution.");
    return text;
}

std::string starter(const Course& course, const Stage& stage) {
    const fs::path pristine = course.lab_folder(stage.lab) / ".starters" / stage.file;
    if (fs::exists(pristine)) return os::read_text(pristine);
    if (!course.has_solutions())
        throw std::runtime_error(pristine.string() + " is missing. `./lab update RELEASE` brings it back.");
    return make_starter(course.solution(stage), "solutions/" + stage.lab + "/" + stage.file);
}

bool differs(const std::string& text, const std::string& starter) {
    return without_spacing(text) != without_spacing(starter);
}

fs::path lock_of_student_files(const fs::path& root) { return root / ".kernelab" / "reset.lock"; }

fs::path back_up(const fs::path& file) { return back_up(file, os::read_file(file)); }

fs::path back_up(const fs::path& file, const std::string& bytes) {
    const std::string prefix = file.filename().string() + ".backup-";
    unsigned long long last = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(file.parent_path())) {
        const std::string name = entry.path().filename();
        if (name.starts_with(prefix))
            last = std::max(last, std::strtoull(name.substr(prefix.size(), 15).c_str(), nullptr, 10));
    }
    fs::path backup = file.parent_path() / (prefix + std::to_string(last + 1));
    os::write_file(backup, bytes);
    return backup;
}

Reset reset(const Course& course, const Stage& stage) {
    const std::string text = starter(course, stage);
    const fs::path file = course.student_file(stage);
    const os::FileLock lock(lock_of_student_files(course.root()));

    Reset result = {.changed = !fs::exists(file) || os::read_file(file) != text};
    if (result.changed && fs::exists(file)) result.backup = back_up(file);
    if (result.changed) os::write_file(file, text);
    return result;
}

Selection select_sound(const Course& course, const std::string& typed) {
    if (!typed.empty() || course.lab_names().empty()) return {course.select(typed)};
    Selection selection;
    for (const std::string& name : course.lab_names()) {
        try {
            const std::vector<Stage>& stages = course.lab(name).stages;
            for (const Stage& stage : stages) starter(course, stage);
            selection.stages.insert(selection.stages.end(), stages.begin(), stages.end());
        } catch (const std::runtime_error& error) {
            std::cerr << "lab: " << name << " is left out. " << os::printable(error.what()) << '\n';
            selection.is_whole = false;
        }
    }
    return selection;
}

}  // namespace kernelab::course
