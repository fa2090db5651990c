// Faults and notes as people read them.

#include <exception>

#include "os/digits.hpp"
#include "os/files.hpp"
#include "os/text.hpp"
#include "sim/report.hpp"

namespace kernelab::sim {
namespace {

constexpr std::size_t largest_source = 16 << 20;
constexpr std::size_t longest_excerpt = 200;

std::string excerpt(const Place& place, const std::string& label) {
    const std::string line = source_line(place);
    const std::string_view text = os::trim(line);
    const std::string padding(label.size() < 4 ? 4 - label.size() : 0, ' ');
    return padding + label + " |  " + std::string(text.substr(0, longest_excerpt)) + "\n";
}

}  // namespace

std::string number(std::uint64_t value) { return os::group_digits(value); }

// A program can name any file as its source, with #line. Only what looks like source is ever shown.
std::string source_line(const Place& place) {
    const std::string extension = os::to_lower(std::filesystem::path(place.file).extension().string());
    if (place.line <= 0 ||
        !(extension.starts_with(".c") || extension.starts_with(".h") || extension == ".inl"))
        return {};
    try {
        const std::vector<std::string> lines = os::split_lines(os::read_text(place.file, largest_source));
        return static_cast<std::size_t>(place.line) <= lines.size() ? lines[place.line - 1] : "";
    } catch (const std::exception&) {
        return {};
    }
}

std::string describe(const Place& place, const std::string& base) {
    const std::string prefix = base.ends_with('/') ? base : base + "/";
    const bool is_inside = !base.empty() && place.file.starts_with(prefix);
    return place.file.substr(is_inside ? prefix.size() : 0) + ":" + std::to_string(place.line);
}

std::string describe(const Fault& fault, const std::string& base) {
    std::string text = fault.title + "\n";
    if (fault.place.line != 0) {
        text = describe(fault.place, base) + "  " + text +
               excerpt(fault.place, std::to_string(fault.place.line));
    }
    if (fault.other.line != 0 && fault.other != fault.place) {
        const bool same_file = fault.other.file == fault.place.file;
        text +=
            excerpt(fault.other, same_file ? std::to_string(fault.other.line) : describe(fault.other, base));
    }
    text += fault.message;
    if (fault.count == 2) text += " That happened once more.";
    if (fault.count > 2) text += " That happened " + number(fault.count - 1) + " more times.";
    return os::printable(text + "\n" + (fault.cause.empty() ? "" : fault.cause + "\n"));
}

std::string describe(const Note& note, const std::string& base) {
    const std::string place = note.place.line != 0 ? describe(note.place, base) + "  " : "";
    return os::printable(place + "note: " + note.message + "\n");
}

}  // namespace kernelab::sim
