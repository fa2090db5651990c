#include "sim/frontend/type_alignment.hpp"

#include <algorithm>
#include <map>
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
        const unsigned bytes = number_field(nodes_[enclosing], "i64 ");
        const std::string name = field(nodes_[enclosing], "!\"", "\"");
        if (!name.starts_with("_ZTS")) return bytes;

        const auto found = std::ranges::find_if(structs_, [&](const AlignedStruct& each) {
            if (!each.mangled.empty()) return each.mangled == name;
            return each.bytes == bytes && source_name(name).ends_with("::" + each.name);
        });
        return found != structs_.end() ? found->alignment : 0;
    }

private:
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
        raise_alignments(line, types.alignment_for(field(line, ", !tbaa ")));
        erase_attachment(line, ", !tbaa ");
        erase_attachment(line, ", !tbaa.struct ");
    }
    return os::join(lines, "\n") + '\n';
}

}  // namespace kernelab::sim::frontend
