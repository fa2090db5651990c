// A device with one module of PTX, for tests that need no compiler.

#pragma once

#include <cstring>
#include <string>
#include <vector>

#include "sim/machine/launch.hpp"

namespace kernelab::sim::machine::test {

/// A module with the kernel `k`, whose parameters are the pointers %in and %out, and which knows its %thread.
inline std::string kernel_of(const std::string& body, const std::string& before = "") {
    return ".version 8.0\n.target sm_80\n.address_size 64\n" + before + R"(
.visible .entry k(.param .u64 in, .param .u64 out) {
    .reg .pred %p<8>; .reg .b32 %r<16>, %thread; .reg .b64 %rd<16>, %in, %out, %own;
    ld.param.u64 %in, [in];
    ld.param.u64 %out, [out];
    mov.u32 %r0, %ctaid.x; mov.u32 %r1, %ntid.x; mov.u32 %r2, %tid.x;
    mad.lo.s32 %thread, %r0, %r1, %r2;
    mad.wide.u32 %own, %thread, 4, %out;
)" + body + "\nret;\n}\n";
}

class Bench {
public:
    explicit Bench(const std::string& text, const Settings& settings = {})
        : device(settings), module(device.program.load(text)) {}

    template <class T>
    Region& buffer(const std::vector<T>& values) {
        Region& region = *device.memory.allocate(values.size() * sizeof(T), Space::device);
        std::memcpy(region.bytes.get(), values.data(), region.size);
        return region;
    }

    template <class T>
    static std::vector<T> contents(const Region& region) {
        std::vector<T> values(region.size / sizeof(T));
        std::memcpy(values.data(), region.bytes.get(), region.size);
        return values;
    }

    Kernel& kernel(const std::string& name = "k") {
        return device.program.kernel(*device.program.find(module, name));
    }

    Ending launch(Kernel& code, unsigned blocks, unsigned threads, std::vector<Address> arguments) {
        arguments.resize(code.parameter_bytes / sizeof(Address) + 1);
        Stream& stream = device.streams.default_stream();
        device.streams.enqueue(stream);
        const Configuration configuration{.grid = {blocks, 1, 1}, .block = {threads, 1, 1}};
        return Launch(device, code, configuration, std::as_bytes(std::span(arguments)), stream).run();
    }

    /// Runs `k` on zeros, and gives a word of %out for each thread.
    std::vector<int> run(unsigned blocks, unsigned threads) {
        const Region& in = buffer(std::vector<int>(blocks * threads));
        const Region& out = buffer(std::vector<int>(blocks * threads));
        ending = launch(kernel(), blocks, threads, {in.base, out.base});
        return contents<int>(out);
    }

    Device device;
    const Module& module;
    Ending ending = Ending::finished;
};

}  // namespace kernelab::sim::machine::test
