#include "course/headers.hpp"

#include <algorithm>
#include <stdexcept>

#include "course/starters.hpp"
#include "os/files.hpp"
#include "os/text.hpp"

namespace kernelab::course {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t header_limit = 1 << 20;

struct Directive {
    std::string name;
    bool quoted = false;
};

std::vector<Directive> directives_in(const std::string& text) {
    std::vector<Directive> directives;
    for (const std::string& line : os::split_lines(text)) {
        std::string_view rest = os::trim(line);
        if (!rest.starts_with('#')) continue;
        rest = os::trim(rest.substr(1));
        if (!rest.starts_with("include")) continue;
        rest = os::trim(rest.substr(std::string_view("include").size()));
        if (!rest.starts_with('"') && !rest.starts_with('<')) continue;
        const std::string name(rest.substr(1, rest.find_first_of("\">", 1) - 1));
        if (has_header_name(name) && name.find("..") == std::string::npos && !name.starts_with('/'))
            directives.push_back({name, rest.starts_with('"')});
    }
    return directives;
}

bool includes(const Course& course, const Stage& stage, const std::string& text, const std::string& name) {
    return std::ranges::count(included_headers(course, stage, text), name, &judge::Header::name) > 0;
}

}  // namespace

bool has_header_name(const std::string& name) {
    return name.ends_with(".h") || name.ends_with(".hpp") || name.ends_with(".cuh");
}

Includes follow_includes(const std::string& text, const HeaderSource& source) {
    Includes includes = {.found = {{"", text}}};
    const auto take = [&](const fs::path& path) {
        const std::string name = path.lexically_normal();
        if (std::ranges::count(includes.found, name, &judge::Header::name) > 0) return true;
        const std::optional<std::string> header = source(name);
        if (header) includes.found.push_back({name, *header});
        return header.has_value();
    };
    for (std::size_t i = 0; i < includes.found.size(); ++i) {
        if (i > most_headers)
            throw std::runtime_error("it includes more than the limit of " + std::to_string(most_headers) +
                                     " headers");
        const fs::path folder = fs::path(includes.found[i].name).parent_path();
        for (const auto& [name, quoted] : directives_in(includes.found[i].text)) {
            if (!(quoted && take(folder / name)) && !take(name) && quoted) includes.missing.push_back(name);
        }
    }
    includes.found.erase(includes.found.begin());
    return includes;
}

std::vector<judge::Header> included_headers(const Course& course, const Stage& stage,
                                            const std::string& text) {
    const auto in_lab_folder = [&](const std::string& name) -> std::optional<std::string> {
        const fs::path file = course.lab_folder(stage.lab) / name;
        if (std::error_code unreadable; !fs::is_regular_file(file, unreadable)) return std::nullopt;
        return os::read_text(file, header_limit);
    };
    return follow_includes(text, in_lab_folder).found;
}

bool is_given_header(const Course& course, const Stage& stage, const std::string& name) {
    if (includes(course, stage, starter(course, stage), name)) return true;
    const fs::path stamp = course.root() / "release.toml";
    if (fs::exists(stamp))
        return os::read_text(stamp).find("\"labs/" + stage.lab + "/" + name + '"') != std::string::npos;

    std::vector<fs::path> sources = {course.lab_folder(stage.lab) / "main.cpp"};
    for (const Stage& other : course.lab(stage.lab).stages)
        sources.push_back(course.solution_folder(stage.lab) / other.file);
    return std::ranges::any_of(sources, [&](const fs::path& file) {
        return fs::exists(file) && includes(course, stage, os::read_text(file), name);
    });
}

std::vector<judge::Header> own_headers(const Course& course, const Stage& stage, const std::string& text) {
    std::vector<judge::Header> headers = included_headers(course, stage, text);
    std::erase_if(headers,
                  [&](const judge::Header& header) { return is_given_header(course, stage, header.name); });
    return headers;
}

}  // namespace kernelab::course
