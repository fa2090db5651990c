#include "search/input.hpp"

#include <charconv>

#include "os/text.hpp"
#include "search/formula/parser.hpp"

namespace kernelab::search {
namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != text.npos; text.remove_prefix(end + 1)) {
        parts.push_back(text.substr(0, end));
    }
    parts.push_back(text);
    return parts;
}

}  // namespace

std::optional<double> parse_number(std::string_view typed) {
    const std::string_view text = os::trim(typed);
    double number = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc() && stop == text.data() + text.size()) return number;
    try {
        const Code code = parse_formula(text, unknown_dimensions);
        return is_number(code) ? std::optional(code[0].number) : std::nullopt;
    } catch (const BadInput&) {
        return std::nullopt;
    }
}

std::vector<Interval> parse_bounds(std::string_view text) {
    std::vector<Interval> bounds;
    for (const std::string_view part : split(text, ',')) {
        const std::size_t equals = part.find('=');
        const std::vector<std::string_view> ends =
            split(part.substr(equals == part.npos ? 0 : equals + 1), ':');
        const std::optional<double> lower = parse_number(ends.front());
        const std::optional<double> upper = parse_number(ends.back());
        if (ends.size() != 2 || !lower || !upper) {
            throw BadInput("the bounds of x" + std::to_string(bounds.size() + 1) + " are '" +
                           std::string(part) +
                           "'. Write two finite numbers as LO:HI, with a decimal point, and commas between "
                           "the pairs, as in "
                           "--bounds=-1.5:1.5,0:2*pi.");
        }
        bounds.push_back({*lower, *upper});
    }
    return bounds;
}

std::vector<std::string> parse_variables(std::string_view bounds) {
    std::vector<std::string> names;
    for (const std::string_view part : split(bounds, ',')) {
        if (const std::size_t equals = part.find('='); equals != part.npos)
            names.emplace_back(os::trim(part.substr(0, equals)));
    }
    return names;
}

std::vector<double> parse_point(std::string_view text) {
    text = os::trim(text);
    if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
    std::vector<double> point;
    for (const std::string_view part : split(text, ',')) {
        const std::optional<double> number = parse_number(part);
        if (!number) {
            throw BadInput("x" + std::to_string(point.size() + 1) + " is given as '" + std::string(part) +
                           "'. Write a point as numbers with commas between them, as in -1.2,1.");
        }
        point.push_back(*number);
    }
    return point;
}

}  // namespace kernelab::search
