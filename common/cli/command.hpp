// How a subcommand declares itself. Only parser.cpp sees CLI11, which is slow to compile.

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kit/options.hpp"

namespace kernelab::cli {

/// Throw this, or any std::exception, to end with "lab: message" and status 2.
using kit::UsageError;

struct Option {
    std::string name;   ///< "--seed", "-I", or without a dash for a positional argument: "LAB"
    std::string value;  ///< what --help calls the value, such as "N"; empty for a flag or a positional
    std::string help;
    bool repeated = false;
    bool required = false;
    /// The only values that it takes, in any letter case; for a LAB, those beside the labs. A few can be
    /// written in `value` instead: "cpu|gpu".
    std::vector<std::string> choices;

    std::vector<std::string> all_choices() const;
    bool is_positional() const { return !name.starts_with('-'); }
    bool takes_lab() const { return name == "LAB" || value == "LAB"; }
    bool takes_stage() const { return takes_lab() && help.find("LAB:STAGE") != std::string::npos; }
};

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

struct Command {
    std::string name;
    std::string summary;
    std::vector<Option> options;
    std::function<int(const Arguments&)> run;  ///< gives the exit status
    std::string rest;                          ///< what may follow "--", for --help; empty if nothing may
    std::string footer;                        ///< examples, at the end of --help
};

/// Parses a command line, without the program's name, and runs the subcommand. Gives the exit status.
int dispatch(const std::vector<Command>& commands, std::vector<std::string> words);

}  // namespace kernelab::cli
