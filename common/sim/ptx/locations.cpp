#include "sim/ptx/locations.hpp"

#include <charconv>

namespace kernelab::sim::ptx {
namespace {

constexpr std::size_t longest_path = 4096;
constexpr std::size_t most_path_bytes = std::size_t{256} << 20;

/// Takes ":12" off the end of the text.
std::optional<int> take_last_number(std::string_view& text) {
    const std::size_t colon = text.rfind(':');
    int number = 0;
    if (colon == text.npos || std::from_chars(text.begin() + colon + 1, text.end(), number).ptr != text.end())
        return std::nullopt;
    text = text.substr(0, colon);
    return number;
}

/// From "add.cu:18:8", or "add.cu:18".
SourceLine parse_source_line(std::string_view text) {
    const std::optional<int> last = take_last_number(text);
    const std::optional<int> first = take_last_number(text);
    return {std::string(text), first.value_or(last.value_or(0)), first ? *last : 0};
}

Location parse_chain(std::string_view comment) {
    constexpr std::string_view inlined_at = " @[ ";
    while (comment.ends_with(" ]")) comment.remove_suffix(2);
    Location chain;
    for (std::size_t end = 0; (end = comment.find(inlined_at)) != comment.npos;) {
        chain.push_back(parse_source_line(comment.substr(0, end)));
        comment.remove_prefix(end + inlined_at.size());
    }
    chain.push_back(parse_source_line(comment));
    return chain;
}

}  // namespace

void Locations::add_file(std::uint64_t number, std::string path) {
    if (path.size() <= longest_path) files_[number] = std::move(path);
}

std::uint32_t Locations::add(std::uint64_t file, std::uint64_t line, std::string_view comment) {
    return indices_.try_emplace({file, line, comment}, indices_.size() + 1).first->second;
}

std::vector<Location> Locations::resolve() const {
    // A comment names a file as the compiler was given it. Where that file is innermost, `.file` has its
    // path.
    std::vector<Location> locations(indices_.size() + 1);
    std::map<std::string, const std::string*> paths;
    for (const auto& [key, index] : indices_) {
        const auto& [file, line, comment] = key;
        const auto path = files_.find(file);
        if (path == files_.end() || line > INT32_MAX) continue;
        Location& chain = locations[index] = parse_chain(comment);
        if (chain[0].file.empty() || chain[0].line != static_cast<int>(line))
            chain = {{"#" + std::to_string(file), static_cast<int>(line)}};
        paths.emplace(chain[0].file, &path->second);
    }

    std::size_t path_bytes = 0;
    for (Location& chain : locations) {
        for (SourceLine& source : chain) {
            if (const auto path = paths.find(source.file); path != paths.end()) source.file = *path->second;
            path_bytes += sizeof source + source.file.size();
            if (path_bytes > most_path_bytes) throw Error(1, "the line information is larger than 256 MiB");
        }
    }
    return locations;
}

}  // namespace kernelab::sim::ptx
