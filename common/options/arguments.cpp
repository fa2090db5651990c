#include "options/arguments.hpp"

#include <charconv>
#include <cmath>

#include "os/names.hpp"
#include "os/text.hpp"

namespace kernelab::options {

using kit::UsageError;

std::vector<std::string> Arguments::all(const std::string& name) const {
    return has(name) ? values.at(name) : std::vector<std::string>();
}

std::string Arguments::text(const std::string& name, const std::string& otherwise) const {
    return has(name) ? values.at(name).back() : otherwise;
}

std::optional<std::string> Arguments::choice(const std::string& name,
                                             const std::vector<std::string>& choices) const {
    if (!has(name)) return std::nullopt;
    for (const std::string& candidate : choices) {
        if (os::to_lower(candidate) == os::to_lower(text(name))) return candidate;
    }
    throw UsageError(os::unknown_name(name, text(name), choices));
}

std::optional<std::uint64_t> Arguments::count(const std::string& name, std::uint64_t low,
                                              std::uint64_t high) const {
    if (!has(name)) return std::nullopt;
    const std::uint64_t number = kit::parse_count(text(name), name);
    if (number < low || number > high) {
        throw UsageError(name + " must be from " + std::to_string(low) + " to " + std::to_string(high) +
                         ", not " + text(name) + ".");
    }
    return number;
}

std::optional<double> Arguments::real(const std::string& name) const {
    if (!has(name)) return std::nullopt;
    const std::string typed = text(name);
    std::string_view digits = os::trim(typed);
    if (digits.starts_with('+')) digits.remove_prefix(1);

    double number = 0;
    const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc() || stop != digits.data() + digits.size() || !std::isfinite(number)) {
        throw UsageError(name + " needs a finite number, such as 0.5 or 1e-6, not '" + os::printable(typed) +
                         "'.");
    }
    return number;
}

}  // namespace kernelab::options
