// Made-up answers, as many as a test needs.

#pragma once

#include <string>

namespace kernelab::similarity {

/// Code that shares no fingerprint with that of another `author`, since each calls functions of its own.
inline std::string own_code(int author, int statements = 30) {
    std::string code = "void own() {\n";
    for (int i = 0; i < statements; ++i)
        code += "    step_" + std::to_string(author) + "_" + std::to_string(i) + "(x, y);\n";
    return code + "}\n";
}

}  // namespace kernelab::similarity
