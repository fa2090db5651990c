#include "course/toml_reader.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "os/files.hpp"
#include "os/names.hpp"

namespace kernelab::course {

namespace {

constexpr std::size_t size_limit = 1 << 20;
constexpr std::int64_t format = 1;

}  // namespace

toml::table parse_toml(const std::filesystem::path& file) {
    try {
        toml::table table = toml::parse(os::read_text(file, size_limit), file.string());
        const std::int64_t found = table["format"].value_or(std::int64_t{0});
        if (found > format) throw NewerFormat(file, found);
        if (found != format) throw std::runtime_error(file.string() + " must begin with `format = 1`.");
        return table;
    } catch (const toml::parse_error& error) {
        throw std::runtime_error(file.string() + ":" + std::to_string(error.source().begin.line) + ": " +
                                 std::string(error.description()));
    }
}

TomlReader::TomlReader(const toml::table& table, const std::vector<std::string>& keys) : table_(&table) {
    for (const auto& [key, value] : table) {
        const std::string name(key.str());
        if (std::find(keys.begin(), keys.end(), name) == keys.end())
            fail(name, os::unknown_name("key", name, keys));
    }
}

std::string TomlReader::text(const std::string& key, const std::optional<std::string>& otherwise) const {
    const toml::node* node = table_->get(key);
    if (node == nullptr && otherwise) return *otherwise;
    if (node == nullptr || !node->is_string()) fail(key, "`" + key + "` needs a text in quotes.");
    return node->as_string()->get();
}

int TomlReader::integer(const std::string& key, int low, int high) const {
    const auto* node = table_->get_as<std::int64_t>(key);
    if (node == nullptr || node->get() < low || node->get() > high) {
        fail(key, "`" + key + "` needs a whole number from " + std::to_string(low) + " to " +
                      std::to_string(high) + ".");
    }
    return static_cast<int>(node->get());
}

double TomlReader::real(const std::string& key, int low, int high) const {
    const double number = (*table_)[key].value_or(std::nan(""));
    if (!(number >= low && number <= high)) {
        fail(key, "`" + key + "` needs a number from " + std::to_string(low) + " to " + std::to_string(high) +
                      ".");
    }
    return number;
}

TomlReader::Moment TomlReader::moment(const std::string& key) const {
    std::ostringstream text;
    if (const auto* day = table_->get_as<toml::date>(key)) {
        text << day->get() << "T23:59:59";
        return {text.str(), false};
    }
    const auto* instant = table_->get_as<toml::date_time>(key);
    if (instant == nullptr)
        fail(key, "`" + key + "` needs a date without quotes, such as 2027-03-15 or 2027-03-15T18:00:00.");
    text << instant->get();
    return {text.str(), instant->get().offset.has_value()};
}

double TomlReader::positive(const std::string& key) const {
    const double number = (*table_)[key].value_or(0.0);
    if (!std::isfinite(number) || number <= 0) fail(key, "`" + key + "` needs a number above 0.");
    return number;
}

bool TomlReader::flag(const std::string& key) const {
    const toml::node* node = table_->get(key);
    if (node != nullptr && !node->is_boolean())
        fail(key, "`" + key + "` needs true or false, without quotes.");
    return node != nullptr && node->as_boolean()->get();
}

std::size_t TomlReader::choice(const std::string& key, const std::vector<std::string>& choices,
                               const std::optional<std::string>& otherwise) const {
    const std::string value = text(key, otherwise);
    const auto found = std::find(choices.begin(), choices.end(), value);
    if (found == choices.end()) fail(key, os::unknown_name(key, value, choices));
    return static_cast<std::size_t>(found - choices.begin());
}

std::vector<std::string> TomlReader::texts(const std::string& key) const {
    const toml::node* node = table_->get(key);
    if (node == nullptr) return {};
    if (!node->is_array()) return {text(key)};

    std::vector<std::string> list;
    for (const toml::node& element : *node->as_array()) {
        if (!element.is_string()) fail(key, "`" + key + "` needs a list of texts in quotes.");
        list.push_back(element.as_string()->get());
    }
    return list;
}

std::optional<TomlReader> TomlReader::table(const std::string& key,
                                            const std::vector<std::string>& keys) const {
    const toml::node* node = table_->get(key);
    if (node == nullptr) return std::nullopt;
    if (!node->is_table()) fail(key, "`" + key + "` needs its keys in braces.");
    return TomlReader(*node->as_table(), keys);
}

std::vector<TomlReader> TomlReader::tables(const std::string& key,
                                           const std::vector<std::string>& keys) const {
    const toml::node* node = table_->get(key);
    if (node == nullptr) return {};
    if (!node->is_array_of_tables()) fail(key, "each " + key + " must begin with [[" + key + "]].");

    std::vector<TomlReader> readers;
    for (const toml::node& element : *node->as_array())
        readers.push_back(keys.empty() ? TomlReader(*element.as_table())
                                       : TomlReader(*element.as_table(), keys));
    return readers;
}

void TomlReader::fail(const std::string& key, const std::string& problem) const {
    const toml::source_region& source = table_->contains(key) ? table_->get(key)->source() : table_->source();
    throw std::runtime_error((source.path ? *source.path : "") + ":" + std::to_string(source.begin.line) +
                             ": " + problem);
}

}  // namespace kernelab::course
