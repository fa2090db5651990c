#include "sim/report/phrases.hpp"

#include <cxxabi.h>

#include <bit>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <memory>

namespace kernelab::sim::wording {
namespace {

using Triple = std::array<unsigned, 3>;

/// Only as many as the shape has.
std::string coordinates(const Triple& values, const Triple& shape) {
    const int count = shape[2] != 1 ? 3 : shape[1] != 1 ? 2 : 1;
    std::string text = std::to_string(values[0]);
    for (int axis = 1; axis < count; ++axis) text += ", " + std::to_string(values[axis]);
    return count == 1 ? text : "(" + text + ")";
}

/// "[9][1]", or nothing unless the inner extents are known.
std::string subscripts(std::int64_t index, const std::vector<std::size_t>& extents) {
    std::string text;
    for (std::size_t axis = extents.size() - 1; axis > 0; --axis) {
        const auto extent = static_cast<std::int64_t>(extents[axis]);
        if (extent <= 0) return "";
        const std::int64_t own = index % extent + (index % extent < 0 ? extent : 0);
        text.insert(0, "[" + std::to_string(own) + "]");
        index = (index - own) / extent;
    }
    return "[" + std::to_string(index) + "]" + text;
}

}  // namespace

std::string amount(std::uint64_t count, std::string_view noun) {
    return (number(count) + " ").append(noun).append(count == 1 ? "" : "s");
}

std::string capitalized(std::string text) {
    if (!text.empty())
        text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
    return text;
}

std::string hexadecimal(std::uint64_t value) {
    char digits[16];
    return "0x" + std::string(digits, std::to_chars(digits, std::end(digits), value, 16).ptr);
}

std::string lanes_name(std::uint32_t mask) {
    std::string runs;
    for (std::uint64_t rest = mask; rest != 0; rest &= rest + (rest & -rest)) {
        const int first = std::countr_zero(rest);
        const int last = first + std::countr_one(rest >> first) - 1;
        runs += (runs.empty() ? "" : ", ") + std::to_string(first) +
                (last > first ? "-" + std::to_string(last) : "");
    }
    return (std::has_single_bit(mask) ? "lane " : "lanes ") + runs;
}

std::string short_name(const Place& place) {
    return describe(Place{place.file.substr(place.file.rfind('/') + 1), place.line});
}

std::string demangled(const std::string& symbol) {
    if (!symbol.starts_with("_Z")) return symbol;
    const std::unique_ptr<char, void (*)(void*)> name(
        abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
    return name != nullptr ? name.get() : symbol;
}

std::string Label::buffer_name() const {
    if (is_name_inside) return "the buffer that `" + name + "` points into";
    if (!name.empty()) return "`" + name + "`";
    return allocated_at.line == 0 ? "a buffer" : "the buffer allocated at " + short_name(allocated_at);
}

std::string Label::element_name(std::int64_t offset, std::size_t size, bool is_variable) const {
    const bool is_inside = offset >= 0 && static_cast<std::size_t>(offset) < size;
    if (is_variable && is_inside && size == element_size && extents.empty()) return buffer_name();
    const std::uint64_t index = offset >= 0 ? offset / unit() : (unit() - 1 - offset) / unit();
    if ((is_inside || is_variable) && extents.size() > 1 && !is_name_inside) {
        const std::string place =
            subscripts(static_cast<std::int64_t>(offset < 0 ? 0 - index : index), extents);
        if (!place.empty()) return "`" + name + place + "`";
    }
    return (element_size == 0 ? "byte " : "element ") + std::string(offset < 0 ? "-" : "") + number(index) +
           " of " + buffer_name();
}

std::string Grid::name() const {
    return kernel + "<<<" + coordinates(blocks, blocks) + ", " + coordinates(threads, threads) + ">>>";
}

std::string Grid::thread_name(const ThreadId& id) const {
    return "block " + coordinates(id.block, blocks) + ", thread " + coordinates(id.thread, threads);
}

Fault Grid::containing(Fault fault) const {
    fault.kernel = kernel;
    fault.title += " in " + name();
    return fault;
}

}  // namespace kernelab::sim::wording
