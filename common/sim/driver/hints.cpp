#include "sim/driver/hints.hpp"

#include <algorithm>
#include <initializer_list>

namespace kernelab::sim {
namespace {

struct Hint {
    std::initializer_list<std::string_view> phrases;  ///< the message holds one of these
    std::string_view in_source;                       ///< and its line holds this
    std::string_view text;
};

/// The first that fits is given.
const Hint hints[] = {
    {{"helper_cuda.h: No such", "helper_functions.h: No such", "helper_math.h: No such",
      "helper_timer.h: No such"},
     "",
     "This header comes with NVIDIA's cuda-samples, not with CUDA. Give `lab run` their Common folder with "
     "-I, or "
     "write out what you use of it."},
    {{"indows.h: No such", "conio.h: No such", "stdafx.h: No such"},
     "",
     "This header is for Windows alone. Take it out; <chrono> has clocks."},
    {{"No such file or directory"},
     "",
     "Check the name, capitals too. `lab run` looks beside the source, and in each folder given with -I."},
    {{"'threadIdx' was not", "'blockIdx' was not", "'blockDim' was not"},
     "",
     "Kernels and their launches belong in a file whose name ends in .cu."},
    {{"expected primary-expression before '<'", "to binary 'operator<<'"},
     ">(",
     "A launch is kernel<<<blocks, threads>>>(arguments), with three brackets on each side, in a .cu file."},
    {{"'__syncthreads' was not"}, "", "Write __syncthreads(); with its parentheses."},
    {{"'__shfl' was not", "'__shfl_up' was not", "'__shfl_down' was not", "'__shfl_xor' was not",
      "'__ballot' was not", "'__any' was not", "'__all' was not"},
     "",
     "Today's GPUs have only the forms that end in _sync and take a mask of lanes first, as in "
     "__shfl_down_sync(0xffffffff, value, 1)."},
    {{"'texture' does not name a type", "'cudaBindTexture", "'cudaUnbindTexture"},
     "",
     "CUDA 12 removed texture references. Make a cudaTextureObject_t with cudaCreateTextureObject(), and "
     "pass it "
     "to the kernel."},
    {{"constant-expression", "constant expression"},
     "__shared__",
     "A __shared__ array's size is a constexpr or a macro. For a size that each launch picks, declare "
     "`extern __shared__ float name[];` and launch with <<<blocks, threads, bytes>>>."},
    {{"no matching function for call to 'atomic"},
     "",
     "An atomic takes the address of an int, an unsigned or an unsigned long long, and atomicAdd() also that "
     "of "
     "a float or a double. Build any other with atomicCAS()."},
    {{"with a value, in function returning 'void'"},
     "",
     "Like any void function, a kernel returns no value. Store the result through a pointer."},
};

bool may_be_missing_cuda(const Diagnostic& diagnostic) {
    const std::string& message = diagnostic.message;
    if (message.starts_with("'struct cuda")) return diagnostic.says("has no member");
    return diagnostic.says("was not declared") &&
           (message.starts_with("'cuda") || message.starts_with("'curand") || message.starts_with("'__"));
}

}  // namespace

std::string_view hint_for(const Diagnostic& diagnostic) {
    if (!diagnostic.is_error()) return {};
    const std::string line = source_line(diagnostic.place);
    for (const Hint& hint : hints) {
        const auto is_said = [&](std::string_view phrase) { return diagnostic.says(phrase); };
        if (std::ranges::any_of(hint.phrases, is_said) && line.find(hint.in_source) != line.npos)
            return hint.text;
    }
    if (!may_be_missing_cuda(diagnostic)) return {};
    return "If that is spelled rightly, it is CUDA that the simulator lacks. docs/simulator.md lists what it "
           "has.";
}

}  // namespace kernelab::sim
