// Reads TOML strictly: a wrong type, a missing key or an unknown one throws, naming the file and the line.

#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "course/newer_format.hpp"

namespace kernelab::course {

/// Also checks that the file says `format = 1`, and throws NewerFormat for more.
toml::table parse_toml(const std::filesystem::path& file);

class TomlReader {
public:
    /// `table` must outlive this, and may hold no key but these.
    TomlReader(const toml::table& table, const std::vector<std::string>& keys);
    /// For a file to which a later Kernelab may add keys that this one can do without.
    explicit TomlReader(const toml::table& table) : table_(&table) {}

    bool has(const std::string& key) const { return table_->contains(key); }

    /// Without `otherwise`, the key is required.
    std::string text(const std::string& key,
                     const std::optional<std::string>& otherwise = std::nullopt) const;
    int integer(const std::string& key, int low, int high) const;
    double real(const std::string& key, int low, int high) const;
    /// A finite number above 0.
    double positive(const std::string& key) const;
    /// False if the key is left out.
    bool flag(const std::string& key) const;
    /// The index of the key's text in `choices`.
    std::size_t choice(const std::string& key, const std::vector<std::string>& choices,
                       const std::optional<std::string>& otherwise = std::nullopt) const;

    struct Moment {
        std::string text;  ///< in ISO 8601
        bool has_offset = false;
    };
    /// A date and a time. A date alone means its last second.
    Moment moment(const std::string& key) const;

    /// A list, a single text, or nothing.
    std::vector<std::string> texts(const std::string& key) const;
    /// `key = { ... }`, if it is there.
    std::optional<TomlReader> table(const std::string& key, const std::vector<std::string>& keys) const;
    /// Each [[key]]. Without `keys`, they may hold any.
    std::vector<TomlReader> tables(const std::string& key, const std::vector<std::string>& keys = {}) const;

    [[noreturn]] void fail(const std::string& key, const std::string& problem) const;

private:
    const toml::table* table_;
};

}  // namespace kernelab::course
