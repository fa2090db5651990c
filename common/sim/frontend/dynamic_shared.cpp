#include "sim/frontend/dynamic_shared.hpp"

#include "os/text.hpp"
#include "sim/frontend/ir_text.hpp"

namespace kernelab::sim::frontend {

std::string type_dynamic_shared(std::string ptx, std::string_view ir) {
    constexpr std::string_view unsized = " addrspace(3) global [0 x ";
    for (std::size_t at = ir.find(unsized); at != ir.npos; at = ir.find(unsized, at + 1)) {
        const std::string array = field(ir.substr(ir.rfind('\n', at)), "@", " ") + "[];";
        const std::string type = field(ir.substr(at), unsized, "]");
        const char* const width = type == "i16"                       ? ".b16 "
                                  : type == "i32" || type == "float"  ? ".b32 "
                                  : type == "i64" || type == "double" ? ".b64 "
                                                                      : ".b8 ";
        ptx = os::replace_all(ptx, ".b8 " + array, width + array);
    }
    return ptx;
}

}  // namespace kernelab::sim::frontend
