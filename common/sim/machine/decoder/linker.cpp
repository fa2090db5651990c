#include "sim/machine/decoder/linker.hpp"

#include <utility>

#include "sim/machine/decoder/decoder.hpp"
#include "sim/machine/limits.hpp"

namespace kernelab::sim::machine {
namespace {

constexpr std::size_t most_shared_variables = (Address{1} << 32) / window::shared_slot - 1;

std::size_t aligned(std::size_t offset, std::size_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

}  // namespace

Kernel Linker::link(const Symbol& entry) {
    const auto named = entry.module->names.functions.find(entry.function->name);
    kernel.name = named != entry.module->names.functions.end() ? named->second.name : entry.function->name;
    kernel.max_threads = entry.function->max_threads;
    kernel.min_blocks = entry.function->min_blocks;
    lay_out_parameters(entry);

    routine(entry);
    for (std::size_t i = 0; i < functions_.size(); ++i) {
        const Routine decoded = Decoder(*this, *functions_[i]).decode();
        kernel.routines.push_back(decoded);
    }
    return std::move(kernel);
}

void Linker::lay_out_parameters(const Symbol& entry) {
    const ptx::Function& function = *entry.function;
    const auto named = entry.module->names.functions.find(function.name);
    const bool has_names = named != entry.module->names.functions.end() &&
                           named->second.parameters.size() == function.parameter_count;
    for (std::size_t i = 0; i < function.parameter_count; ++i) {
        const ptx::Variable& variable = function.variables[i];
        const std::size_t offset = aligned(kernel.parameter_bytes, variable.alignment);
        kernel.parameter_bytes = offset + variable.size;
        if (kernel.parameter_bytes > limits::parameter_bytes)
            throw Unsupported("parameters of more than 32,764 bytes");
        kernel.parameters.push_back({offset, variable.size,
                                     static_cast<std::uint32_t>(kernel.constants.size()),
                                     has_names ? named->second.parameters[i] : ptx::Declaration()});
        kernel.constants.resize(kernel.constants.size() + rows_for(variable));
    }
}

std::uint32_t Linker::routine(const Symbol& function) {
    const auto [entry, is_new] = routines_.try_emplace(&function, functions_.size());
    if (is_new) functions_.push_back(&function);
    return entry->second;
}

void Linker::add_routines_with_address_taken() {
    if (std::exchange(has_indirect_calls_, true)) return;
    for (const Symbol* function : program.functions_with_address_taken()) routine(*function);
}

Slot Linker::constant(Bits bits, bool is_wide) {
    const auto [entry, is_new] = constant_rows_.try_emplace(bits, kernel.constants.size());
    if (is_new) {
        kernel.constants.emplace_back().fill(static_cast<std::uint32_t>(bits));
        kernel.constants.emplace_back().fill(static_cast<std::uint32_t>(bits >> 32));
    }
    return {entry->second, is_wide, true};
}

// A variable keeps the bank and the alignment that it would have if they were all packed, as on a GPU.
Address Linker::shared_address(const ptx::Variable& variable, const Module& module) {
    const auto [entry, is_new] = shared_addresses_.try_emplace(variable.is_external ? nullptr : &variable);
    if (!is_new) return entry->second;
    if (kernel.shared.size() == most_shared_variables) throw Unsupported("more than 1,023 shared variables");

    const std::size_t packed =
        variable.is_external ? 0 : aligned(kernel.static_shared_bytes, variable.alignment);
    if (!variable.is_external) kernel.static_shared_bytes = packed + variable.size;
    entry->second =
        (kernel.shared.size() + 1) * window::shared_slot + window::shared_slot / 2 + packed % line_size;
    kernel.shared.push_back(
        {window::shared + entry->second, variable.size, variable.is_external, module.label_of(variable)});
    return entry->second;
}

}  // namespace kernelab::sim::machine
