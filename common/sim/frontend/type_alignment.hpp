// Gives each access the alignment of its type, as nvcc does.

#pragma once

#include <string>
#include <string_view>

namespace kernelab::sim::frontend {

/// For `*(float4*)&tile[i]`, Clang trusts the array's alignment and not the cast's, and so would move four
/// floats, at any address. Only its alias metadata (-new-struct-path-tbaa) names the type. This reads that,
/// raises the alignments in the IR, and then drops it, so that the optimizer assumes nothing from types. It
/// learns only what alignment proves: `a[i].x` is never `b[j].y`, so a copy by members can become one access.
std::string align_accesses_to_types(std::string_view ir);

}  // namespace kernelab::sim::frontend
