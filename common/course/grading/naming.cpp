#include "course/grading/naming.hpp"

#include <algorithm>

#include "course/exchange/archive.hpp"
#include "course/exchange/encoding.hpp"
#include "os/text.hpp"

namespace kernelab::grading {

namespace {

constexpr const char* digits = "0123456789";

bool is_number(const std::string& text) {
    return !text.empty() && text.find_first_not_of(digits) == std::string::npos;
}

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts(1);
    for (const char letter : text) {
        if (letter == separator) {
            parts.emplace_back();
        } else {
            parts.back() += letter;
        }
    }
    return parts;
}

/// Takes " (2)" off the end, and gives the number, or 0.
int take_bracketed_number(std::string& stem) {
    const std::size_t open = stem.rfind('(');
    if (open == std::string::npos || open == 0 || !stem.ends_with(')')) return 0;
    const std::string number = stem.substr(open + 1, stem.size() - open - 2);
    if (!is_number(number) || number.size() > 3) return 0;
    stem = os::trim(stem.substr(0, open));
    return std::stoi(number);
}

/// The same for "-2", " 2" and " - copy".
int take_suffix(std::string& stem) {
    const std::size_t start = stem.find_last_of("- ");
    if (start == std::string::npos || start == 0) return 0;
    const std::string word = stem.substr(start + 1);
    if (word != "copy" && (!is_number(word) || word.size() > 3)) return 0;
    stem.erase(stem.find_last_not_of("- ", start) + 1);
    return word == "copy" ? 1 : std::max(std::stoi(word), 1);
}

}  // namespace

Owner owner_of(const std::string& entry, bool is_folder) {
    const std::vector<std::string> parts = split(entry, '_');
    const auto joined = [&](std::size_t from, std::size_t to) {
        return os::join(
            {parts.begin() + static_cast<long>(std::min(from, to)), parts.begin() + static_cast<long>(to)},
            "_");
    };
    for (std::size_t i = 1; i + 2 < parts.size(); ++i) {
        if (is_number(parts[i]) && parts[i + 1] == "assignsubmission")
            return {Platform::moodle, exchange::tidy(joined(0, i)), parts[i], false,
                    joined(i + 3, parts.size())};
    }
    for (std::size_t i = 1; !is_folder && i + 2 < parts.size(); ++i) {
        if (!is_number(parts[i]) || !is_number(parts[i + 1]) || parts[i + 1].size() < 3) continue;
        const bool late = os::to_lower(parts[i - 1]) == "late";
        return {Platform::canvas, joined(0, late ? i - 1 : i), parts[i], late, joined(i + 2, parts.size())};
    }

    std::string name = entry;
    if (!is_folder && exchange::has_archive_name(name)) {
        name.erase(name.rfind('.'));
        if (os::to_lower(name).ends_with(".tar")) name.erase(name.size() - 4);
    }
    take_bracketed_number(name);
    return {.name = exchange::tidy(name)};
}

FileName plain_file_name(const std::string& name) {
    std::string stem = os::to_lower(os::trim(name));
    if (stem.ends_with(".txt")) stem.erase(stem.size() - 4);
    const std::size_t dot = std::min(stem.rfind('.'), stem.size());
    const std::string extension = stem.substr(dot);
    stem.erase(dot);

    int copy = 0;
    while (const int number = take_bracketed_number(stem) + take_suffix(stem)) copy += number;
    std::ranges::replace_if(
        stem, [](char letter) { return letter == '-' || letter == ' '; }, '_');
    return {stem + extension, copy};
}

std::vector<std::string> parts_of_path(const std::string& path) { return split(path, '/'); }

}  // namespace kernelab::grading
