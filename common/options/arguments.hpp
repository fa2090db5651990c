// A command line's options after parsing, for the tool, the programs that it starts and the workbench's form.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kit/options.hpp"

namespace kernelab::options {

/// What was typed, by the names of the options. A value that is not what is asked for throws UsageError.
struct Arguments {
    std::map<std::string, std::vector<std::string>> values;
    std::vector<std::string> rest;  ///< what follows "--"

    bool has(const std::string& name) const { return values.contains(name); }
    std::vector<std::string> all(const std::string& name) const;
    std::string text(const std::string& name, const std::string& otherwise = "") const;

    /// One of `choices`, in any letter case; the result is spelt as in the list.
    std::optional<std::string> choice(const std::string& name, const std::vector<std::string>& choices) const;
    /// Also takes "64k", "1,000" and "2^20".
    std::optional<std::uint64_t> count(const std::string& name, std::uint64_t low = 0,
                                       std::uint64_t high = UINT64_MAX) const;
    /// A finite number.
    std::optional<double> real(const std::string& name) const;
};

}  // namespace kernelab::options
