// What Clang's generated code calls: to register a module's kernels and variables, and to launch.

#include <kernelab_sim/launch_attributes.h>

#include <cstring>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "sim/cudart/client/connection.hpp"
#include "sim/cudart/client/host_accesses.hpp"

namespace kernelab::sim::cudart {
namespace {

struct FatBinary {
    int magic;
    int version;
    const char* ptx;  ///< the optimized build; the checked one follows its NUL
};

struct CallConfiguration {
    dim3 grid;
    dim3 block;
    std::size_t shared_bytes;
    cudaStream_t stream;
    Place place;
};

/// An argument of a launch may itself launch.
thread_local std::vector<CallConfiguration> pushed_configurations;
/// The line of the <<<...>>> in hand. The stack would show the kernel's own, which its stub has.
thread_local Place launching_place;
/// The stub in hand was called through a pointer, without <<<...>>>.
thread_local bool lacks_configuration = false;

const std::vector<std::uint32_t>& parameter_sizes(const void* kernel, const Place& place) {
    static std::mutex mutex;
    static auto& known = *new std::map<const void*, std::vector<std::uint32_t>>;
    const std::lock_guard lock(mutex);
    const auto [entry, is_new] = known.try_emplace(kernel);
    if (is_new) {
        const std::string sizes =
            converse({.words = {to_word(kernel)}, .name = "parameter sizes", .place = place}).bytes;
        entry->second.resize(sizes.size() / sizeof(std::uint32_t));
        sizes.copy(reinterpret_cast<char*>(entry->second.data()), sizes.size());
    }
    return entry->second;
}

cudaError_t launch(const char* name, const void* kernel, dim3 grid, dim3 block, void** arguments,
                   std::size_t shared_bytes, cudaStream_t stream) {
    Message call{.words = {to_word(kernel), grid.x, grid.y, grid.z, block.x, block.y, block.z, shared_bytes,
                           to_word(stream)},
                 .name = name,
                 .place = launching_place.line != 0 ? std::exchange(launching_place, {}) : calling_place()};
    for (const std::uint32_t size : parameter_sizes(kernel, call.place))
        call.bytes.append(static_cast<const char*>(*arguments++), size);
    return make_call(call);
}

void register_symbol(const char* call, void** module, const void* address, const char* name) {
    converse({.words = {to_word(module), to_word(address)}, .name = call, .bytes = name});
}

}  // namespace
}  // namespace kernelab::sim::cudart

using namespace kernelab::sim::cudart;

extern "C" {

/// A module is known by the address of its fat binary.
void** __cudaRegisterFatBinary(void* binary) {
    const char* const optimized = static_cast<const FatBinary*>(binary)->ptx;
    const char* const checked = optimized + std::strlen(optimized) + 1;
    converse(
        {.words = {to_word(binary)}, .name = __func__, .bytes = {optimized, checked + std::strlen(checked)}});
    return static_cast<void**>(binary);
}
void __cudaRegisterFatBinaryEnd(void**) {}
void __cudaUnregisterFatBinary(void**) {}

void __cudaRegisterLinkedBinary(void (*register_symbols)(void**), void* binary, const char*,
                                void (*)(void**)) {
    register_symbols(__cudaRegisterFatBinary(binary));
}

int __cudaRegisterFunction(void** module, const void* stub, const char*, const char* name, int, void*, void*,
                           void*, void*, void*) {
    register_symbol(__func__, module, stub, name);
    return 0;
}

void __cudaRegisterVar(void** module, const void* stand_in, const char*, const char* name, int,
                       std::size_t size, int, int) {
    watch(to_word(stand_in), size, watch_all);
    register_symbol(__func__, module, stand_in, name);
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, std::size_t shared_bytes, cudaStream_t stream) {
    pushed_configurations.push_back(
        {grid, block, shared_bytes, stream, calling_place(__builtin_return_address(0))});
    return 0;
}

/// The stub goes on to cudaLaunchKernel(), whatever this returns.
cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, std::size_t* shared_bytes,
                                       cudaStream_t* stream) {
    lacks_configuration = pushed_configurations.empty();
    if (lacks_configuration) pushed_configurations.push_back({0, 0});
    CallConfiguration& last = pushed_configurations.back();
    *grid = last.grid;
    *block = last.block;
    *shared_bytes = last.shared_bytes;
    *stream = last.stream;
    launching_place = std::move(last.place);
    pushed_configurations.pop_back();
    return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             std::size_t shared_bytes, cudaStream_t stream) {
    if (std::exchange(lacks_configuration, false)) {
        return make_call({.words = {to_word(kernel)},
                          .name = "kernel called without a launch",
                          .place = calling_place_outside(running_place())});
    }
    return launch(__func__, kernel, grid, block, arguments, shared_bytes, stream);
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        std::size_t shared_bytes, cudaStream_t stream) {
    return launch(__func__, kernel, grid, block, arguments, shared_bytes, stream);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* configuration, const void* kernel,
                                void** arguments) {
    const cudaLaunchConfig_t asked = configuration != nullptr ? *configuration : cudaLaunchConfig_t{0, 0};
    bool is_cooperative = false;
    for (unsigned i = 0; asked.attrs != nullptr && i < asked.numAttrs; ++i) {
        if (asked.attrs[i].id == cudaLaunchAttributeCooperative)
            is_cooperative = asked.attrs[i].val.cooperative != 0;
    }
    return launch(is_cooperative ? "cudaLaunchCooperativeKernel" : "cudaLaunchKernel", kernel, asked.gridDim,
                  asked.blockDim, arguments, asked.dynamicSmemBytes, asked.stream);
}

}  // extern "C"
