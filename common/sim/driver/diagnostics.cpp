#include "sim/driver/diagnostics.hpp"

#include <algorithm>
#include <charconv>

#include "os/text.hpp"
#include "sim/driver/hints.hpp"

namespace kernelab::sim {
namespace {

/// Takes ":12" off the end, and gives 12. Gives 0 if there is no such thing.
int take_last_number(std::string& text) {
    const std::size_t colon = text.find_last_not_of("0123456789");
    if (colon == text.npos || text[colon] != ':') return 0;
    int number = 0;
    std::from_chars(text.data() + colon + 1, text.data() + text.size(), number);
    text.erase(colon);
    return number;
}

/// FILE:LINE:COLUMN: SEVERITY: MESSAGE, with or without the column. False for any other line.
bool read_heading(const std::string& line, Diagnostic& diagnostic) {
    for (const std::string severity : {"fatal error", "error", "warning", "note"}) {
        const std::size_t end = line.find(": " + severity + ": ");
        if (end == line.npos) continue;
        std::string file = line.substr(0, end);
        const int last = take_last_number(file);
        if (last == 0) continue;
        const int first = take_last_number(file);
        diagnostic.place = {file, first != 0 ? first : last};
        diagnostic.column = first != 0 ? last : 0;
        diagnostic.severity = severity;
        diagnostic.message = line.substr(end + severity.size() + 4);
        return true;
    }
    return false;
}

bool is_excerpt(std::string_view line) {
    const std::size_t bar = line.find_first_not_of(" +0123456789");
    return bar != line.npos && bar > 0 && line[bar] == '|';
}

}  // namespace

std::vector<Diagnostic> read_diagnostics(std::string_view text) {
    std::vector<Diagnostic> diagnostics;
    Diagnostic coming;
    for (const std::string& line : os::split_lines(text)) {
        if (is_excerpt(line)) {
            const bool follows_heading = coming.context.empty() && !diagnostics.empty();
            (follows_heading ? diagnostics.back().excerpt : coming.context).push_back(line);
        } else if (read_heading(line, coming)) {
            diagnostics.push_back(std::move(coming));
            coming = {};
        } else {
            coming.context.push_back(line);
        }
    }
    if (!coming.context.empty()) diagnostics.push_back(std::move(coming));
    return diagnostics;
}

std::string to_text(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    std::set<std::string_view> given;
    for (const Diagnostic& diagnostic : diagnostics) {
        for (const std::string& line : diagnostic.context) text += line + "\n";
        if (diagnostic.severity.empty()) continue;
        text += describe(diagnostic.place) +
                (diagnostic.column != 0 ? ":" + std::to_string(diagnostic.column) : "") + ": " +
                diagnostic.severity + ": " + diagnostic.message + "\n";
        for (const std::string& line : diagnostic.excerpt) text += line + "\n";
        const std::string_view hint = hint_for(diagnostic);
        if (!hint.empty() && given.insert(hint).second) text.append("hint: ").append(hint) += '\n';
    }
    return text;
}

void show_line_alone(Diagnostic& diagnostic) {
    constexpr std::size_t margin = 5;
    const std::string number = std::to_string(diagnostic.place.line);
    const std::string line = source_line(diagnostic.place);
    diagnostic.column = 0;
    diagnostic.excerpt.clear();
    if (!line.empty())
        diagnostic.excerpt.push_back(std::string(margin - std::min(margin, number.size()), ' ') + number +
                                     " | " + line);
}

// The linker quotes a name as `name'.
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

}  // namespace kernelab::sim
