// A fault inside a library is shown at the user's line that called it.

#pragma once

#include <algorithm>
#include <string_view>

namespace kernelab::sim {

/// Whether a path, or a text that holds one, is of Thrust, CUB or libcu++.
inline bool is_in_cccl(std::string_view path) { return path.find("/include/cccl/") != path.npos; }

/// Whether a source file is the compiler's, the system's, CCCL's or one of our CUDA headers, wherever they
/// are installed.
inline bool is_library_file(std::string_view path) {
    constexpr std::string_view folders[] = {"/usr/include/", "/usr/local/include/", "/include/c++/",
                                            "/lib/gcc/",     "/lib/clang/",         "/sysroot/usr/",
                                            "/sim/include/"};
    return is_in_cccl(path) || std::ranges::any_of(folders, [&](std::string_view folder) {
               return path.find(folder) != path.npos;
           });
}

/// Each function of such a header is one instruction, so its caller's line says more than its own.
inline bool only_wraps_instructions(std::string_view path) { return path.ends_with("kit/tensor_core.cuh"); }

}  // namespace kernelab::sim
