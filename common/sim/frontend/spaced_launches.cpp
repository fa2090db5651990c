#include "sim/frontend/spaced_launches.hpp"

#include <algorithm>
#include <string_view>

#include "os/text.hpp"

namespace kernelab::sim::frontend {
namespace {

/// Where three of `bracket` end, if they begin at `start` with only blanks between them. Otherwise 0.
std::size_t end_of_triple(std::string_view text, std::size_t start, char bracket) {
    std::size_t at = start;
    for (int count = 0; count < 3; ++count, ++at) {
        if (count > 0) at = text.find_first_not_of(" \t", at);
        if (at >= text.size() || text[at] != bracket) return 0;
    }
    return at;
}

/// A launch cannot begin inside a string, and `operator<< <T>` is no launch.
bool can_begin_launch(std::string_view before) {
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    return std::ranges::count(line, '"') % 2 == 0 && !os::trim(line).ends_with("operator");
}

/// The arguments follow, or the line ends, as a macro may.
bool can_end_launch(std::string_view after) {
    const std::size_t next = after.find_first_not_of(" \t\r\\");
    return next != after.npos && (after[next] == '(' || after[next] == '\n');
}

void join(std::string& text, std::size_t start, std::size_t end, char bracket) {
    text.replace(start, end - start, std::string(3, bracket) + std::string(end - start - 3, ' '));
}

}  // namespace

std::string join_launch_brackets(std::string source) {
    constexpr std::size_t longest_configuration = 1000;
    for (std::size_t open = source.find('<'); open != source.npos; open = source.find('<', open + 1)) {
        const std::size_t opened = end_of_triple(source, open, '<');
        if (opened == 0 || !can_begin_launch(std::string_view(source).substr(0, open))) continue;
        const std::size_t limit = std::min(source.size(), opened + longest_configuration);
        for (std::size_t close = opened; close < limit && source[close] != ';'; ++close) {
            const std::size_t closed = end_of_triple(source, close, '>');
            if (closed == 0 || !can_end_launch(std::string_view(source).substr(closed))) continue;
            join(source, open, opened, '<');
            join(source, close, closed, '>');
            break;
        }
    }
    return source;
}

}  // namespace kernelab::sim::frontend
