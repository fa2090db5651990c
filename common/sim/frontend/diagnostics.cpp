#include "sim/frontend/diagnostics.hpp"

#include <optional>
#include <regex>
#include <set>

#include "os/text.hpp"

namespace kernelab::sim::frontend {
namespace {

/// std::regex recurses on each letter, so it is shown only the beginning of a line.
constexpr std::size_t longest_heading = 1000;
constexpr std::size_t most_errors = 20;

bool match_start(const std::string& line, const std::regex& pattern, std::smatch& parts) {
    const auto end = line.begin() + std::min(line.size(), longest_heading);
    return std::regex_search(line.begin(), end, parts, pattern, std::regex_constants::match_continuous);
}

/// FILE:LINE:COLUMN: SEVERITY: TEXT, of which the column, or the whole place, may be missing.
std::optional<Message> read_message(const std::string& line) {
    static const std::regex heading(
        R"((?:(.+?):(\d{1,9})(?::(\d{1,9}))?: |[^ :]+: )?(?:fatal )?(error|warning|note): )");
    std::smatch parts;
    if (!match_start(line, heading, parts)) return std::nullopt;
    const auto number = [&](int part) { return parts[part].matched ? std::stoi(parts[part]) : 0; };
    return Message{{parts[1], number(2)}, number(3), parts[4], line.substr(parts.length())};
}

std::string to_text(const Message& message) {
    std::string heading = message.place.file.empty() ? "" : describe(message.place) + ':';
    if (message.column != 0) heading += std::to_string(message.column) + ':';
    return heading + (heading.empty() ? "" : " ") + message.severity + ": " + message.text + '\n' +
           message.excerpt;
}

}  // namespace

std::vector<Diagnostic> read_diagnostics(std::string_view output) {
    static const std::regex excerpt(R"( *\+*\d* \|)");
    static const std::regex inclusion(R"((?:In file included| +) from (.+):(\d{1,9})[:,]$)");
    std::vector<Diagnostic> diagnostics;
    std::vector<Place> included_from;
    Message* latest = nullptr;
    for (const std::string& line : os::split_lines(output)) {
        if (std::smatch parts; match_start(line, excerpt, parts)) {
            if (latest != nullptr) latest->excerpt += line + '\n';
        } else if (match_start(line, inclusion, parts)) {
            included_from.push_back({parts[1], std::stoi(parts[2])});
        } else if (std::optional<Message> message = read_message(line)) {
            if (message->severity == "note" && !diagnostics.empty()) {
                latest = &diagnostics.back().notes.emplace_back(*message);
            } else {
                diagnostics.push_back({.message = *message, .included_from = included_from});
                latest = &diagnostics.back().message;
            }
            included_from.clear();
        }
    }
    return diagnostics;
}

Diagnostic error_at(const Place& place, std::string text, std::string hint) {
    const std::string line = source_line(place);
    std::string margin = std::to_string(place.line);
    margin.insert(0, margin.size() < 5 ? 5 - margin.size() : 0, ' ');
    return {.message = {place, 0, "error", std::move(text), line.empty() ? "" : margin + " | " + line + '\n'},
            .hint = std::move(hint)};
}

std::string to_text(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    std::set<std::string> hints_given = {""};
    std::size_t errors = 0;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.is_error() && ++errors > most_errors) {
            text += "There are more errors. Mend these first.\n";
            break;
        }
        text += to_text(diagnostic.message);
        for (const Message& note : diagnostic.notes) text += to_text(note);
        if (hints_given.insert(diagnostic.hint).second) text += "hint: " + diagnostic.hint + '\n';
    }
    return os::printable(text);
}

std::set<std::string> symbols_after(std::string_view phrase, std::string_view linker_output) {
    const std::string opening = std::string(phrase) + " `";
    std::set<std::string> symbols;
    for (const std::string& line : os::split_lines(linker_output)) {
        const std::size_t at = line.find(opening);
        if (at == line.npos) continue;
        const std::string rest = line.substr(at + opening.size());
        symbols.insert(rest.substr(0, rest.find('\'')));
    }
    return symbols;
}

}  // namespace kernelab::sim::frontend
