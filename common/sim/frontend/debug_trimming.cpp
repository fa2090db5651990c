#include "sim/frontend/debug_trimming.hpp"

#include "os/text.hpp"

namespace kernelab::sim::frontend {

std::string without_imports(std::string ir) {
    const std::size_t imports = ir.find(", imports: !", ir.rfind("distinct !DICompileUnit("));
    if (imports != ir.npos) ir.erase(imports, ir.find(',', imports + 1) - imports);
    return ir;
}

std::string without_variable_locations(const std::string& ir) {
    std::string kept;
    for (const std::string& line : os::split_lines(ir)) {
        if (!line.starts_with("    #dbg_")) kept += line + '\n';
    }
    return kept;
}

}  // namespace kernelab::sim::frontend
