// Treats any bytes as PTX: it parses them, and decodes and runs each kernel under the checks. Whatever they
// are, that must end soon, with no crash and with no exception but a refusal. The README has the command for
// libFuzzer.

#include "target.hpp"

#include <cstdint>

#include "../bench.hpp"
#include "sim/checks/checks.hpp"
#include "sim/profile/profiler.hpp"

namespace kernelab::sim::machine::test {

Reached try_as_ptx(const std::string& text) {
    Reached reached = Reached::nothing;
    try {
        Bench bench(text, {.seed = text.size() % 2, .max_steps = 2'000});
        reached = Reached::parsed;
        Journal journal;
        const checks::Checks checks(bench.device, journal, [](Address) { return checks::HostAddress(); });
        profile::Profiler profiler;
        bench.device.observers.push_back(&profiler);
        const Address buffer = bench.buffer(std::vector<int>(1024, 3)).base;
        for (const auto& [name, symbol] : bench.module.symbols) {
            if (symbol.function == nullptr || !symbol.function->is_kernel) continue;
            Kernel& kernel = bench.device.program.kernel(symbol);
            if (kernel.static_shared_bytes > limits::shared_per_block) continue;
            bench.launch(kernel, 2, 40, {buffer, buffer + 1024, 5});
            reached = Reached::ran;
        }
    } catch (const ptx::Error&) {
        return reached;
    } catch (const Unsupported&) {
        return reached;
    }
    return reached;
}

}  // namespace kernelab::sim::machine::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    kernelab::sim::machine::test::try_as_ptx({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
