// Modules, and launches: their checks against the device's limits, their place in a stream and in the report.

#include "sim/cudart/server/launches.hpp"

#include <algorithm>
#include <cstring>

#include "sim/cudart/server/runtime.hpp"
#include "sim/cudart/server/sparse_run.hpp"
#include "sim/profile/resources.hpp"
#include "sim/report/device_faults.hpp"
#include "sim/report/group_faults.hpp"

namespace kernelab::sim::cudart {
namespace {

namespace limits = machine::limits;
using machine::Configuration;
using machine::Ending;
using machine::Kernel;

cudaError_t register_module(Call& call, Address module) {
    call.runtime.modules[module] = &call.runtime.device.program.load(call.message.bytes);
    return cudaSuccess;
}

const machine::Symbol* named_symbol(const Call& call, Address module) {
    const auto found = call.runtime.modules.find(module);
    return found != call.runtime.modules.end()
               ? call.runtime.device.program.find(*found->second, call.message.bytes)
               : nullptr;
}

cudaError_t register_kernel(Call& call, Address module, Address stub) {
    const machine::Symbol* symbol = named_symbol(call, module);
    if (symbol == nullptr || symbol->function == nullptr || !symbol->function->is_kernel)
        return cudaErrorInvalidDeviceFunction;
    call.runtime.kernels[stub] = symbol;
    return cudaSuccess;
}

cudaError_t register_variable(Call& call, Address module, Address stand_in) {
    Runtime& runtime = call.runtime;
    const machine::Symbol* symbol = named_symbol(call, module);
    if (symbol == nullptr || symbol->variable == nullptr) return cudaErrorInvalidSymbol;
    if (!runtime.variables.emplace(stand_in, symbol).second || !symbol->variable->is_managed)
        return cudaSuccess;

    // The stand-in has pages of its own, which become the variable itself.
    const Host::SharedBytes shared = runtime.host.allocate_shared(symbol->variable->size);
    Region* region = shared.bytes != nullptr ? runtime.device.memory.adopt(stand_in, symbol->variable->size,
                                                                           Space::managed, shared.bytes)
                                             : nullptr;
    if (region == nullptr)
        throw machine::Unsupported("__managed__ variables that are larger than the device's memory");
    runtime.device.program.place(*symbol, *region);
    runtime.host.map(stand_in, shared);
    return cudaSuccess;
}

cudaError_t parameter_sizes(Call& call, Address stub) {
    const Kernel* kernel = call.runtime.find_kernel(stub);
    if (kernel == nullptr) return cudaErrorInvalidDeviceFunction;
    for (const machine::Parameter& parameter : kernel->parameters) {
        const auto size = static_cast<std::uint32_t>(parameter.size);
        call.reply.append(reinterpret_cast<const char*>(&size), sizeof size);
    }
    return cudaSuccess;
}

std::size_t dynamic_shared_limit(const Kernel& kernel) {
    if (kernel.dynamic_shared_allowance != 0) return kernel.dynamic_shared_allowance;
    return limits::shared_per_block - std::min(kernel.static_shared_bytes, limits::shared_per_block);
}

std::optional<Refused> check_limits(const Kernel& kernel, const Configuration& shape) {
    const auto fits = [](const machine::Dimensions& wanted, const machine::Dimensions& limit) {
        return std::ranges::equal(wanted, limit, std::less_equal());
    };
    const std::uint64_t threads = machine::volume(shape.block);
    constexpr cudaError_t misshapen = cudaErrorInvalidConfiguration;
    if (std::ranges::min(shape.grid) == 0 || std::ranges::min(shape.block) == 0)
        return Refused{misshapen, wording::empty_shape()};
    if (threads > limits::threads_per_block)
        return Refused{misshapen, wording::too_many_threads(threads, limits::threads_per_block)};
    if (!fits(shape.block, limits::block_shape))
        return Refused{misshapen, wording::block_too_long(limits::block_shape)};
    if (!fits(shape.grid, limits::grid_shape))
        return Refused{misshapen, wording::grid_too_long(limits::grid_shape)};
    if (kernel.max_threads != 0 && threads > kernel.max_threads)
        return Refused{cudaErrorInvalidValue, wording::past_launch_bounds(threads, kernel.max_threads)};
    // With __launch_bounds__ the compiler makes a kernel fit. Without, it fails only when clearly over.
    if (kernel.max_threads == 0 && threads > profile::most_threads_with(kernel.registers.carried)) {
        return Refused{
            cudaErrorLaunchOutOfResources,
            wording::too_many_registers(kernel.registers.carried, threads, limits::registers_per_block)};
    }
    const std::size_t fixed = kernel.static_shared_bytes;
    if (fixed > limits::shared_per_block)
        return Refused{cudaErrorInvalidValue, wording::too_much_shared(fixed, limits::shared_per_block)};
    if (shape.dynamic_shared > dynamic_shared_limit(kernel)) {
        return Refused{cudaErrorInvalidValue,
                       wording::too_much_shared(std::max(shape.dynamic_shared, fixed + shape.dynamic_shared),
                                                fixed + dynamic_shared_limit(kernel))};
    }
    if (!shape.is_cooperative) return std::nullopt;
    const unsigned resident =
        profile::estimate_resources(kernel, threads, shape.dynamic_shared).resident_blocks;
    const std::uint64_t blocks = machine::volume(shape.grid);
    if (blocks <= std::uint64_t{resident} * limits::multiprocessors) return std::nullopt;
    return Refused{cudaErrorCooperativeLaunchTooLarge,
                   wording::too_many_blocks_to_cooperate(blocks, resident, limits::multiprocessors)};
}

/// The program sends the arguments one after another, without the padding between them.
std::vector<std::byte> laid_out(const Kernel& kernel, std::string_view packed) {
    std::vector<std::byte> arguments(kernel.parameter_bytes);
    for (const machine::Parameter& parameter : kernel.parameters)
        packed.remove_prefix(
            packed.copy(reinterpret_cast<char*>(arguments.data() + parameter.offset), parameter.size));
    return arguments;
}

cudaError_t error_of(Ending ending) {
    switch (ending) {
        case Ending::finished: return cudaSuccess;
        case Ending::illegal_address: return cudaErrorIllegalAddress;
        case Ending::misaligned_address: return cudaErrorMisalignedAddress;
        case Ending::invalid_address_space: return cudaErrorInvalidAddressSpace;
        case Ending::invalid_program_counter: return cudaErrorInvalidPc;
        case Ending::assertion: return cudaErrorAssert;
        case Ending::trap: return cudaErrorLaunchFailure;
        case Ending::stalled:
        case Ending::interrupted: break;
    }
    throw ProgramEnded();
}

Work launch_work(Address stub, Grid launched) {
    const auto as_dim3 = [](const machine::Dimensions& sides) { return dim3(sides[0], sides[1], sides[2]); };
    const auto grid = std::make_shared<const Grid>(std::move(launched));
    Work work{.description = {cudaGraphNodeTypeKernel}, .label = grid->kernel->name, .grid = grid};
    work.description.kernel = {reinterpret_cast<void*>(stub), as_dim3(grid->shape.grid),
                               as_dim3(grid->shape.block), static_cast<unsigned>(grid->shape.dynamic_shared)};
    work.perform = [grid](Call& call, Stream& stream) {
        if (call.runtime.kernel_error != cudaSuccess)
            return cudaSuccess;  // it is queued behind one that has failed
        call.runtime.device.streams.enqueue(stream);
        run_grid(call.runtime, *grid, stream, 0);
        return cudaSuccess;
    };
    return work;
}

template <bool is_cooperative>
cudaError_t launch_kernel(Call& call, Address stub, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                          unsigned block_x, unsigned block_y, unsigned block_z, std::size_t dynamic_shared,
                          std::uint64_t handle) {
    Runtime& runtime = call.runtime;
    Kernel* kernel = runtime.find_kernel(stub);
    if (kernel == nullptr) return call.fail(cudaErrorInvalidDeviceFunction, wording::not_a_kernel());
    const Configuration shape{.grid = {grid_x, grid_y, grid_z},
                              .block = {block_x, block_y, block_z},
                              .dynamic_shared = dynamic_shared,
                              .place = call.message.place,
                              .is_cooperative = is_cooperative};
    Stream* stream = runtime.find_stream(handle);
    const std::optional<Refused> refused =
        stream != nullptr ? check_launch(*kernel, shape)
                          : Refused{cudaErrorInvalidResourceHandle, wording::no_such_stream()};
    if (refused) {
        if (stream != nullptr && stream->is_captured) runtime.captures.of(*stream)->has_failed = true;
        return call.fail(refused->error,
                         wording::bad_launch({kernel->name, shape.grid, shape.block}, refused->why));
    }
    if (stream->device != runtime.current_device())
        return call.fail(cudaErrorInvalidResourceHandle,
                         wording::stream_of_other_device(runtime.current_device(), stream->device));
    Grid grid{kernel, shape, laid_out(*kernel, call.message.bytes)};
    if (runtime.held.holds_launch(call, grid, *stream)) return cudaSuccess;
    return submit(call, handle, launch_work(stub, std::move(grid)));
}

cudaError_t refuse_plain_call(Call& call, Address stub) {
    const Kernel* kernel = call.runtime.find_kernel(stub);
    return call.fail(cudaErrorMissingConfiguration, kernel != nullptr
                                                        ? wording::called_without_launch(kernel->name)
                                                        : wording::not_a_kernel());
}

cudaError_t set_attribute(Call& call, Address stub, int attribute, int value) {
    Kernel* kernel = call.runtime.find_kernel(stub);
    if (kernel == nullptr) return cudaErrorInvalidDeviceFunction;
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
    if (value < 0 || kernel->static_shared_bytes + value > limits::shared_per_block_on_request)
        return cudaErrorInvalidValue;
    kernel->dynamic_shared_allowance = value;
    return cudaSuccess;
}

cudaError_t get_attributes(Call& call, Address result, Address stub) {
    constexpr int architecture = 80;
    const Kernel* kernel = call.runtime.find_kernel(stub);
    if (kernel == nullptr) return cudaErrorInvalidDeviceFunction;
    const unsigned registers = profile::estimated_registers(*kernel);
    const unsigned most_threads = kernel->max_threads != 0
                                      ? std::min(kernel->max_threads, limits::threads_per_block)
                                      : profile::most_threads_with(registers);
    return call.give(result, cudaFuncAttributes{.sharedSizeBytes = kernel->static_shared_bytes,
                                                .localSizeBytes = kernel->routines[0].stack_bytes,
                                                .maxThreadsPerBlock = static_cast<int>(most_threads),
                                                .numRegs = static_cast<int>(registers),
                                                .ptxVersion = architecture,
                                                .binaryVersion = architecture,
                                                .maxDynamicSharedSizeBytes =
                                                    static_cast<int>(dynamic_shared_limit(*kernel))});
}

cudaError_t occupancy(Call& call, Address result, Address stub, int threads, std::size_t dynamic_shared) {
    const Kernel* kernel = call.runtime.find_kernel(stub);
    if (kernel == nullptr) return cudaErrorInvalidDeviceFunction;
    if (threads <= 0) return cudaErrorInvalidValue;
    const bool fits = !check_limits(
        *kernel, {.block = {static_cast<unsigned>(threads), 1, 1}, .dynamic_shared = dynamic_shared});
    return call.give(
        result, fits ? profile::estimate_resources(*kernel, threads, dynamic_shared).resident_blocks : 0);
}

cudaError_t available_shared(Call& call, Address result, Address stub, int blocks, int threads) {
    const Kernel* kernel = call.runtime.find_kernel(stub);
    if (kernel == nullptr) return cudaErrorInvalidDeviceFunction;
    if (blocks <= 0 || threads <= 0 ||
        profile::estimate_resources(*kernel, threads, 0).resident_blocks < static_cast<unsigned>(blocks))
        return cudaErrorInvalidValue;
    const std::size_t share = limits::shared_per_multiprocessor / blocks - limits::reserved_shared_per_block;
    return call.give(result, std::min(share - kernel->static_shared_bytes, dynamic_shared_limit(*kernel)));
}

cudaError_t kernel_name(Call& call, Address stub) {
    if (!call.runtime.kernels.contains(stub)) return cudaErrorInvalidDeviceFunction;
    call.reply = call.runtime.kernels.at(stub)->function->name;
    return cudaSuccess;
}

}  // namespace

cudaError_t prepare_launch(Call& call, const cudaKernelNodeParams& parameters, Work& work) {
    if (parameters.extra != nullptr) throw machine::Unsupported("a kernel's arguments in `extra`");
    Kernel* kernel = call.runtime.find_kernel(to_handle(parameters.func));
    if (kernel == nullptr) return call.fail(cudaErrorInvalidDeviceFunction, wording::not_a_kernel());
    const auto sides = [](dim3 size) { return machine::Dimensions{size.x, size.y, size.z}; };
    Grid grid{kernel,
              {sides(parameters.gridDim), sides(parameters.blockDim), parameters.sharedMemBytes,
               call.message.place},
              std::vector<std::byte>(kernel->parameter_bytes)};
    grid.shape.is_cooperative = work.grid != nullptr && work.grid->shape.is_cooperative;
    std::optional<Refused> refused = check_launch(*kernel, grid.shape);
    Address list = to_handle(parameters.kernelParams);
    if (list == 0 && !kernel->parameters.empty()) refused = {cudaErrorInvalidValue, wording::no_arguments()};
    if (refused)
        return call.fail(
            cudaErrorInvalidValue,
            wording::bad_launch({kernel->name, grid.shape.grid, grid.shape.block}, refused->why));
    for (const machine::Parameter& parameter : kernel->parameters) {
        call.runtime.host.read(call.take<Address>(list),
                               std::span(grid.arguments).subspan(parameter.offset, parameter.size));
        list += sizeof(Address);
    }
    work = launch_work(to_handle(parameters.func), std::move(grid));
    return cudaSuccess;
}

std::optional<Refused> check_launch(const Kernel& kernel, const Configuration& shape) {
    return check_limits(kernel, shape);
}

// NOLINTNEXTLINE(misc-no-recursion): children have children
void run_grid(Runtime& runtime, const Grid& grid, Stream& stream, unsigned depth) {
    if (runtime.reports.skips_kernels) return;
    if (runtime.reports.sparse_run) return runtime.reports.sparse_run->run(grid, stream);
    if (machine::volume(grid.shape.grid) > limits::threads_per_launch / machine::volume(grid.shape.block))
        throw machine::Unsupported("launches of more than 2^31 threads", grid.shape.place);
    Kernel& build = runtime.checks.rehearsals.choose_build(*grid.kernel, grid.shape, grid.arguments, stream);
    const Ending ending = machine::Launch(runtime.device, build, grid.shape, grid.arguments, stream).run();
    runtime.was_interrupted = ending == Ending::interrupted;
    if (runtime.was_interrupted) {
        Note note = wording::interrupted(grid.kernel->name);
        note.place = grid.shape.place;
        runtime.journal.add(std::move(note));
    }
    if (const cudaError_t error = error_of(ending)) runtime.kernel_error = error;

    Launch record = runtime.profiler.take_launch();
    const profile::KernelTime& time = runtime.profiler.modelled_time();
    record.span = runtime.device.streams.occupy(stream, machine::Engine::multiprocessors, time.us,
                                                time.multiprocessors);
    record.depth = depth;
    add_launch(runtime, std::move(record));
    runtime.children.run(stream, depth + 1);
}

void add_launch_services(Services& services) {
    add_services(services, {
                               {"__cudaRegisterFatBinary", lasting_service<register_module>},
                               {"__cudaRegisterFunction", lasting_service<register_kernel>},
                               {"__cudaRegisterVar", lasting_service<register_variable>},
                               {"parameter sizes", lasting_service<parameter_sizes>},
                               {"cudaLaunchKernel", service<launch_kernel<false>>},
                               {"cudaLaunchCooperativeKernel", service<launch_kernel<true>>},
                               {"kernel called without a launch", service<refuse_plain_call>},
                               {"cudaFuncSetAttribute", service<set_attribute>},
                               {"cudaFuncGetAttributes", service<get_attributes>},
                               {"cudaOccupancyMaxActiveBlocksPerMultiprocessor", service<occupancy>},
                               {"cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags", service<occupancy>},
                               {"cudaOccupancyAvailableDynamicSMemPerBlock", service<available_shared>},
                               {"cudaFuncGetName", service<kernel_name>},
                           });
}

}  // namespace kernelab::sim::cudart
