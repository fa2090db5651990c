#include "sim/frontend/spaced_launches.hpp"

#include <algorithm>
#include <string_view>

#include "os/text.hpp"

namespace kernelab::sim::frontend {
namespace {

/// Where three of `bracket` end, if they begin at `start`. Otherwise 0. nvcc reads them as a shift and a
/// comparison, so only the third may stand apart.
std::size_t end_of_triple(std::string_view text, std::size_t start, char bracket) {
    if (!text.substr(start).starts_with(std::string(2, bracket))) return 0;
    std::size_t third = start + 2;
    while ((third = text.find_first_not_of(" \t\r\n\\", third)) != text.npos &&
           text.substr(third).starts_with("/*"))
        third = std::min(text.find("*/", third + 2), text.size()) + 2;
    return third < text.size() && text[third] == bracket ? third + 1 : 0;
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

/// What stood between the brackets then follows them, so every line keeps its number.
void join(std::string& text, std::size_t start, std::size_t end) {
    std::rotate(&text[start + 2], &text[end - 1], &text[end]);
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
            join(source, open, opened);
            join(source, close, closed);
            break;
        }
    }
    return source;
}

}  // namespace kernelab::sim::frontend
