#include "sim/frontend/vector_copies.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <vector>

#include "os/text.hpp"
#include "sim/frontend/ir_text.hpp"

namespace kernelab::sim::frontend {
namespace {

constexpr unsigned widest_access = 16;
constexpr unsigned largest_copy = 256;  ///< in bytes; more would not fit in registers

struct Copy {
    std::string to;
    std::string from;
    unsigned bytes = 0;
    unsigned alignment = 0;
    std::string location;
};

/// Takes "PREFIX 12" off the front, and gives 12. Gives 0 if there is no such thing.
unsigned take_number_after(std::string_view prefix, std::string_view& text) {
    unsigned value = 0;
    if (!text.starts_with(prefix)) return 0;
    const char* end = std::from_chars(text.data() + prefix.size(), text.data() + text.size(), value).ptr;
    text.remove_prefix(end - text.data());
    return value;
}

// call void @llvm.memcpy.p0.p0.i64(ptr align 16 %4, ptr align 16 %7, i64 16, i1 false), !dbg !12
std::optional<Copy> read_copy(std::string_view line) {
    constexpr std::string_view call = "  call void @llvm.memcpy.p0.p0.i64(";
    if (!line.starts_with(call)) return std::nullopt;
    const std::vector<std::string> operands = operands_of(line.substr(call.size()));
    const bool is_plain = operands.size() == 4 && operands[3] == "i1 false";  // and so not volatile
    if (!is_plain) return std::nullopt;

    std::string_view to = operands[0];
    std::string_view from = operands[1];
    std::string_view size = operands[2];
    Copy copy;
    copy.alignment = std::min(take_number_after("ptr align ", to), take_number_after("ptr align ", from));
    copy.bytes = take_number_after("i64 ", size);
    copy.to = to;
    copy.from = from;
    copy.location = debug_location(line);
    return copy;
}

/// The bytes of each access, or 0 for a struct that nvcc too copies member by member.
unsigned access_width(const Copy& copy) {
    const unsigned width = std::min({copy.bytes, copy.alignment, widest_access});
    if (width == widest_access) return copy.bytes % width == 0 && copy.bytes <= largest_copy ? width : 0;
    return width == copy.bytes && (width == 2 || width == 4 || width == 8) ? width : 0;
}

/// All loads come first, since a struct may be assigned to itself.
std::string loads_and_stores(const Copy& copy, unsigned width, std::size_t line_number) {
    const std::string type =
        width <= 4 ? "i" + std::to_string(8 * width) : "<" + std::to_string(width / 4) + " x i32>";
    const std::string ending = ", align " + std::to_string(width) + copy.location + '\n';
    std::string loads;
    std::string stores;
    for (unsigned offset = 0; offset < copy.bytes; offset += width) {
        const std::string value = "%copy." + std::to_string(line_number) + '.' + std::to_string(offset);
        const auto address = [&](const char* side, const std::string& base) {
            return "  " + value + side + " = getelementptr inbounds i8, ptr" + base + ", i64 " +
                   std::to_string(offset) + '\n';
        };
        loads += address(".from", copy.from) + "  " + value + " = load " + type + ", ptr " + value + ".from" +
                 ending;
        stores +=
            address(".to", copy.to) + "  store " + type + ' ' + value + ", ptr " + value + ".to" + ending;
    }
    return loads + stores;
}

}  // namespace

std::string vectorize_copies(std::string_view ir) {
    std::string result;
    std::size_t line_number = 0;
    for (const std::string& line : os::split_lines(ir)) {
        const std::optional<Copy> copy = read_copy(line);
        const unsigned width = copy ? access_width(*copy) : 0;
        result += width != 0 ? loads_and_stores(*copy, width, line_number) : line + '\n';
        ++line_number;
    }
    return result;
}

}  // namespace kernelab::sim::frontend
