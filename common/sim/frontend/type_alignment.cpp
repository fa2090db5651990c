#include "sim/frontend/type_alignment.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <vector>

#include "os/text.hpp"
#include "sim/frontend/ir_text.hpp"
#include "sim/frontend/outline.hpp"

namespace kernelab::sim::frontend {
namespace {

/// One with an alignment of its own, from the debug information.
struct AlignedStruct {
    std::string name;
    std::string mangled;  ///< empty if only this file can see it
    unsigned bytes;
    unsigned alignment;
};

/// An access of `size` bytes lies `offset` past a multiple of `alignment`.
struct Position {
    unsigned offset;
    unsigned size;
    unsigned alignment;
};

/// Alias information that holds whatever the types. Two accesses of one size cannot meet if a known bit of
/// their addresses differs, so a tree has a level for each bit. LLVM lets only a node and its ancestors
/// alias, and anything in another tree.
std::string alias_tag(const Position& position) {
    std::string node = "!{!\"accesses of " + std::to_string(position.size) + "\"}";
    for (unsigned known = 2 * position.size; known <= position.alignment; known *= 2) {
        const std::string name = std::to_string(position.offset % known) + " modulo " + std::to_string(known);
        node = "!{!\"" + name + "\", " + node.append(", i64 0}");
    }
    return "!{" + node + ", " + node + ", i64 0}";
}

class Types {
public:
    explicit Types(const std::vector<std::string>& lines) {
        for (const std::string& line : lines) {
            if (!line.starts_with('!')) continue;
            if (line.find(" = !{!") != line.npos) nodes_[field(line, "", " ")] = field(line, " = !{", "\n");
            if (line.find("DICompositeType(") != line.npos && line.find(", align: ") != line.npos) {
                structs_.push_back({field(line, "name: \"", "\""), field(line, "identifier: \"", "\""),
                                    number_field(line, "size: ") / 8, number_field(line, ", align: ") / 8});
            }
        }
    }

    /// 0 if it is not known, or if a member is accessed: its struct may be packed.
    //     !1 = !{!2, !2, i64 0, i64 16}                 the enclosing type, the type, an offset and a size
    //     !2 = !{!3, i64 16, !"_ZTS6float4", ...}
    unsigned alignment_for(const std::string& tag) {
        const std::string enclosing = field(nodes_[tag], "");
        if (enclosing != field(nodes_[tag], ", ")) return 0;
        const bool is_scalar = !field(nodes_[enclosing], "!\"", "\"").starts_with("_ZTS");
        return is_scalar ? number_field(nodes_[enclosing], "i64 ") : alignment_of_struct(enclosing);
    }

    /// Of a member of a struct with an alignment of its own: what that says of the member's address.
    std::optional<Position> position_for(const std::string& tag) {
        const std::string enclosing = field(nodes_[tag], "");
        const std::string offset_and_size = field(nodes_[tag], ", i64 ", "}");
        const Position position{number_field(offset_and_size, ""), number_field(offset_and_size, "i64 "),
                                alignment_of_struct(enclosing)};
        const bool fits = std::has_single_bit(position.size) && position.offset % position.size == 0 &&
                          position.size < position.alignment;
        return fits ? std::optional(position) : std::nullopt;
    }

private:
    unsigned alignment_of_struct(const std::string& type) {
        const unsigned bytes = number_field(nodes_[type], "i64 ");
        const std::string name = field(nodes_[type], "!\"", "\"");
        if (!name.starts_with("_ZTS")) return 0;
        const auto found = std::ranges::find_if(structs_, [&](const AlignedStruct& each) {
            if (!each.mangled.empty()) return each.mangled == name;
            return each.bytes == bytes && source_name(name).ends_with("::" + each.name);
        });
        return found != structs_.end() ? found->alignment : 0;
    }

    std::map<std::string, std::string> nodes_;
    std::vector<AlignedStruct> structs_;
};

void raise_alignments(std::string& line, unsigned alignment) {
    constexpr std::string_view label = " align ";
    for (std::size_t at = line.find(label); at != line.npos; at = line.find(label, at + 1)) {
        const std::string_view rest = std::string_view(line).substr(at);
        if (number_field(rest, label) < alignment)
            line.replace(at + label.size(), field(rest, label, " ,").size(), std::to_string(alignment));
    }
}

void erase_attachment(std::string& line, const std::string& label) {
    if (const std::size_t at = line.find(label); at != line.npos)
        line.erase(at, label.size() + field(line, label).size());
}

}  // namespace

std::string align_accesses_to_types(std::string_view ir) {
    std::vector<std::string> lines = os::split_lines(ir);
    Types types(lines);
    for (std::string& line : lines) {
        if (!line.starts_with("  ") || line.find(", !tbaa") == line.npos) continue;
        const std::string tag = field(line, ", !tbaa ");
        raise_alignments(line, types.alignment_for(tag));
        erase_attachment(line, ", !tbaa ");
        erase_attachment(line, ", !tbaa.struct ");
        if (const std::optional<Position> position = types.position_for(tag))
            line += ", !tbaa " + alias_tag(*position);
    }
    return os::join(lines, "\n") + '\n';
}

}  // namespace kernelab::sim::frontend
