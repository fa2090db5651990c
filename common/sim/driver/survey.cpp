#include "sim/driver/survey.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "os/files.hpp"
#include "os/text.hpp"
#include "sim/missing_features.hpp"

namespace kernelab::sim {
namespace {

void add_once(std::vector<Mention>& mentions, std::optional<std::string> name, Place place) {
    if (!name || std::ranges::find(mentions, *name, &Mention::name) != mentions.end()) return;
    mentions.push_back({std::move(*name), std::move(place)});
}

std::optional<std::string_view> included_header(const Token& directive) {
    const std::size_t open = directive.text.find_first_of("<\"");
    if (!directive.text.starts_with("#include") || open == directive.text.npos) return std::nullopt;
    const std::string_view rest = directive.text.substr(open + 1);
    return rest.substr(0, rest.find_first_of(">\""));
}

/// Whether it lies beside the file that asks for it, or in a folder from -I that is not the toolkit's.
bool is_own_header(std::string_view header, const Place& asked_at, const std::vector<std::string>& flags) {
    std::vector<std::filesystem::path> folders = {std::filesystem::path(asked_at.file).parent_path()};
    for (const std::string& flag : flags) {
        if (flag.starts_with("-I")) folders.emplace_back(flag.substr(2));
    }
    std::error_code unreadable;
    return std::ranges::any_of(folders, [&](const std::filesystem::path& folder) {
        return exists(folder / header, unreadable) && !exists(folder / "cuda_runtime.h", unreadable);
    });
}

/// The names in `__attribute__((a, b(c)))` or `[[gnu::a, b(c)]]`, given the inner bracket.
void add_attributes(const Tokens& tokens, std::size_t open, std::vector<Mention>& mentions) {
    for (std::size_t i = open + 1; i < tokens[open].partner && i < tokens.size(); i = tokens.next(i)) {
        if (!tokens.is_word(i) || tokens.is(i + 1, "::")) continue;
        std::string_view name = tokens[i].text;
        if (name.size() > 4 && name.starts_with("__") && name.ends_with("__"))
            name = name.substr(2, name.size() - 4);
        mentions.push_back({"attribute " + std::string(name), tokens.place(tokens[i])});
    }
}

/// A header is named as its #include spells it: "./a.h", "util//a.h".
bool is_same_file(const std::filesystem::path& named, const std::filesystem::path& file) {
    return named.lexically_normal() == file;
}

bool names_simulator(const Tokens& tokens, std::size_t i) {
    const std::string_view word = tokens[i].text;
    return word.starts_with("kernelab_sim") || word.starts_with("__tsan_") || word.starts_with("__ubsan_") ||
           word.starts_with("__sanitizer_") ||
           (word == "sim" && tokens.is(i - 1, "::") && tokens.is(i - 2, "kernelab"));
}

/// A #line directive could pass the file's own code off as a library's. Preprocessing leaves no trace of one.
void add_line_directives(std::string_view text, const std::filesystem::path& file,
                         std::vector<Mention>& mentions) {
    int number = 0;
    for (const std::string& line : os::split_lines(os::replace_all(text, "%:", "#"))) {
        ++number;
        std::string_view rest = os::trim(line);
        if (const std::size_t comment_end = rest.rfind("*/#"); comment_end != rest.npos)
            rest.remove_prefix(comment_end + 2);
        if (!rest.starts_with('#')) continue;
        rest = os::trim(rest.substr(1));
        const bool is_obscured = rest.starts_with('\\') || rest.starts_with("/*");
        if (rest.starts_with('l') || is_obscured || (!rest.empty() && rest[0] >= '0' && rest[0] <= '9')) {
            mentions.push_back({"line directive", {file.string(), number}});
        }
    }
}

}  // namespace

std::vector<Mention> find_includes(const Tokens& tokens, const std::filesystem::path& file) {
    std::vector<Mention> includes;
    for (const Token& directive : tokens.directives()) {
        const std::optional<std::string_view> header = included_header(directive);
        if (header && is_same_file(tokens.place(directive).file, file))
            includes.push_back({std::string(*header), tokens.place(directive)});
    }
    return includes;
}

std::vector<Mention> find_extensions(const Tokens& tokens, const std::filesystem::path& file,
                                     std::string_view text) {
    std::vector<Mention> mentions;
    const auto is_own = [&](const Token& token) {
        return !token.from_library && is_same_file(tokens.place(token).file, file);
    };
    for (const Token& directive : tokens.directives()) {
        if (directive.text == os::trim(end_of_own_header) && directive.from_library &&
            is_same_file(tokens.place(directive).file, file))
            mentions.push_back({"pragma GCC system_header", {file.string()}});
        if (!directive.text.starts_with("#pragma") || !is_own(directive)) continue;
        const std::string_view rest = os::trim(directive.text.substr(7));
        mentions.push_back(
            {"pragma " + std::string(rest.substr(0, rest.find_first_of(" \t("))), tokens.place(directive)});
    }
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if ((!tokens.is_word(i) && !tokens.is(i, "[")) || !is_own(tokens[i])) continue;
        const Place place = tokens.place(tokens[i]);
        if (tokens.is_any(i, {"asm", "__asm", "__asm__"})) mentions.push_back({"asm", place});
        if (tokens[i].text.starts_with("__builtin_"))
            mentions.push_back({std::string(tokens[i].text), place});
        if (names_simulator(tokens, i)) mentions.push_back({"simulator", place});
        if (tokens.is_any(i, {"__attribute__", "__attribute"})) add_attributes(tokens, i + 2, mentions);
        if (tokens.is(i, "[") && tokens.is(i + 1, "[")) add_attributes(tokens, i + 1, mentions);
    }
    add_line_directives(text, file, mentions);
    return mentions;
}

std::vector<Mention> find_unsupported_headers(const Tokens& tokens, const std::vector<std::string>& flags) {
    std::vector<Mention> mentions;
    for (const Token& directive : tokens.directives()) {
        const std::optional<std::string_view> header = included_header(directive);
        if (!header || directive.from_library) continue;
        const Place place = tokens.place(directive);
        if (const auto feature = feature_of(*header, missing_headers);
            feature && !is_own_header(*header, place, flags))
            add_once(mentions, feature, place);
    }
    return mentions;
}

std::vector<Mention> find_unsupported_in(const std::vector<Diagnostic>& diagnostics) {
    std::vector<Mention> mentions;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (!diagnostic.is_error()) continue;
        const std::string_view message = diagnostic.message;
        if (message.ends_with("No such file or directory"))
            add_once(mentions, feature_of(message, missing_headers), diagnostic.place);
        if (const std::size_t quote = message.find('\''); quote != message.npos)
            add_once(mentions, feature_of(message.substr(quote + 1), missing_names), diagnostic.place);
    }
    return mentions;
}

std::vector<Place> find_architecture_tests(const Tokens& tokens) {
    std::set<std::string> files;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens.is(i, "__host__") && !tokens[i].from_library) files.insert(tokens.place(tokens[i]).file);
    }
    std::vector<Place> places;
    for (const std::string& file : files) {
        if (!std::filesystem::is_regular_file(file)) continue;
        const std::vector<std::string> lines = os::split_lines(os::read_text(file));
        const auto test = std::ranges::find_if(lines, [](const std::string& line) {
            return os::trim(line).starts_with('#') && line.find("__CUDA_ARCH__") != line.npos;
        });
        if (test != lines.end()) places.push_back({file, static_cast<int>(test - lines.begin()) + 1});
    }
    return places;
}

}  // namespace kernelab::sim
