#include "sim/cudart/server/runtime.hpp"

namespace kernelab::sim::cudart {
namespace {

checks::HostAddress describe_host_address(Runtime& runtime, Address address) {
    if (const Region* variable = runtime.find_variable(address))
        return {checks::HostAddress::in_program, variable->label.buffer_name()};
    const Mapping mapping = runtime.host.look_up(address);
    return {mapping == Mapping::none      ? checks::HostAddress::unmapped
            : mapping == Mapping::program ? checks::HostAddress::in_program
                                          : checks::HostAddress::elsewhere};
}

}  // namespace

Runtime::Runtime(Host& program, const machine::Settings& settings)
    : host(program),
      device(settings),
      checks(device, journal, [this](Address address) { return describe_host_address(*this, address); }) {
    device.observers.insert(device.observers.end(), {&profiler, &registered_memory});
    device.runtime = &children;
}

void Runtime::tell_host() {
    if (!device.output.empty()) host.print(std::exchange(device.output, {}));
    sticky_error = kernel_error;
}

void Runtime::wait_for(const machine::Progress& progress) {
    device.streams.wait_for(progress);
    tell_host();
}

void Runtime::wait_for_device() {
    device.streams.wait_for_device();
    tell_host();
}

Stream* Runtime::find_stream(std::uint64_t handle) {
    if (handle == 0 || handle == reinterpret_cast<std::uintptr_t>(cudaStreamLegacy))
        return &device.streams.default_stream();
    return handle > first_handle && handle <= INT32_MAX
               ? device.streams.find(static_cast<int>(handle - first_handle))
               : nullptr;
}

Region* Runtime::find_variable(Address stand_in) {
    const auto after = variables.upper_bound(stand_in);
    if (after == variables.begin()) return nullptr;
    const auto& [start, symbol] = *std::prev(after);
    return stand_in - start < symbol->variable->size ? &device.program.region(*symbol) : nullptr;
}

machine::Kernel* Runtime::find_kernel(Address stub) {
    const auto found = kernels.find(stub);
    return found != kernels.end() ? &device.program.kernel(*found->second) : nullptr;
}

cudaError_t Call::fail(cudaError_t error, Fault fault) const {
    fault.place = message.place;
    if (fault.title.empty()) fault.title = fault.kind + " in " + message.name;
    runtime.journal.add(std::move(fault));
    runtime.journal.work_was_lost = true;
    return error;
}

void Call::note(Note remark) const {
    remark.place = message.place;
    runtime.journal.add(std::move(remark));
}

}  // namespace kernelab::sim::cudart
