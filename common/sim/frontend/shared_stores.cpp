#include "sim/frontend/shared_stores.hpp"

#include <vector>

#include "os/text.hpp"

namespace kernelab::sim::frontend {

std::string keep_shared_stores(std::string ir) {
    constexpr std::string_view definition = " = internal addrspace(3) global ";
    std::vector<std::string> variables;
    for (std::size_t at = ir.find(definition); at != ir.npos; at = ir.find(definition, at + 1)) {
        const std::size_t line = ir.rfind('\n', at) + 1;
        if (ir[line] == '@')
            variables.push_back("ptr addrspacecast (ptr addrspace(3) " + ir.substr(line, at - line) +
                                " to ptr)");
    }
    if (variables.empty() || ir.find("\n@llvm.used = ") != ir.npos) return ir;
    return ir + "@llvm.used = appending global [" + std::to_string(variables.size()) + " x ptr] [" +
           os::join(variables, ", ") + "], section \"llvm.metadata\"\n";
}

}  // namespace kernelab::sim::frontend
