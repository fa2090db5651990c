#include "sim/ptx/registers.hpp"

#include <algorithm>

namespace kernelab::sim::ptx {
namespace {

constexpr std::uint64_t most_liveness_steps = 50'000'000;

/// The blocks that write a register, and those that read it before they write it.
struct Uses {
    std::vector<std::uint32_t> writers;
    std::vector<std::uint32_t> readers;
};

std::vector<Uses> find_uses(const Function& function, const ControlFlow& flow) {
    std::vector<Uses> uses(function.registers.size());
    for (std::size_t i = 0; i < function.instructions.size(); ++i) {
        const Instruction& instruction = function.instructions[i];
        const std::uint32_t block = flow.block_of[i];
        const auto note = [&](const Operand& operand, bool writes) {
            if (operand.kind != Operand::reg) return;
            auto& [writers, readers] = uses[operand.index];
            if (writes) {
                writers.push_back(block);
            } else if (writers.empty() || writers.back() != block) {
                readers.push_back(block);
            }
        };
        // Sources come before the result, which is the first operand.
        for (std::size_t n = instruction.operands.size(); n-- > 0;) {
            const Operand& operand = instruction.operands[n];
            const bool writes = n == 0 && !operand.is_address && instruction.operands.size() > 1;
            note(operand, writes);
            for (const Operand& item : operand.items) note(item, writes);
        }
    }
    return uses;
}

}  // namespace

unsigned least_registers(const Function& function, const ControlFlow& flow) {
    std::vector<std::vector<std::uint32_t>> predecessors(flow.blocks.size());
    for (std::uint32_t block = 0; block < flow.blocks.size(); ++block) {
        for (const std::uint32_t next : flow.blocks[block].successors) predecessors[next].push_back(block);
    }

    std::vector<Uses> uses = find_uses(function, flow);
    std::vector<unsigned> live_on_entry(flow.blocks.size());
    std::vector<std::size_t> last_visitor(flow.blocks.size(), SIZE_MAX);
    std::uint64_t steps = 0;
    for (std::size_t reg = 0; reg < uses.size(); ++reg) {
        auto& [writers, pending] = uses[reg];
        if (writers.size() < 2 || function.registers[reg].kind == Type::predicate) continue;
        while (!pending.empty()) {
            const std::uint32_t block = pending.back();
            pending.pop_back();
            if (last_visitor[block] == reg) continue;
            last_visitor[block] = reg;
            live_on_entry[block] += function.registers[reg].bits > 32 ? 2 : 1;
            for (const std::uint32_t before : predecessors[block]) {
                if (++steps > most_liveness_steps) return 0;
                if (!std::ranges::binary_search(writers, before)) pending.push_back(before);
            }
        }
    }
    return std::ranges::max(live_on_entry);
}

}  // namespace kernelab::sim::ptx
