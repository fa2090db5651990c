// Makes the copy of an aligned struct one access, as it is under nvcc.

#pragma once

#include <string>
#include <string_view>

namespace kernelab::sim::frontend {

/// Clang copies a struct with llvm.memcpy, which the optimizer takes apart: a float4 would move in two
/// halves. This turns such calls, in the text of LLVM IR that is yet to be optimized, into vector loads and
/// stores.
std::string vectorize_copies(std::string_view ir);

}  // namespace kernelab::sim::frontend
