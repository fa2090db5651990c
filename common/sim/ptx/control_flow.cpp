#include "sim/ptx/control_flow.hpp"

#include <algorithm>
#include <span>

namespace kernelab::sim::ptx {
namespace {

using Graph = std::vector<std::vector<std::uint32_t>>;

/// Far more than compiled code needs. Only a graph that is built for it makes the search quadratic.
constexpr std::uint64_t most_search_steps = 200'000'000;

bool is_branch(const Instruction& instruction) {
    return instruction.mnemonic() == "bra" || instruction.mnemonic() == "brx";
}

bool ends_thread(const Instruction& instruction, const Function& function) {
    const std::string_view name = instruction.mnemonic();
    return name == "exit" || name == "trap" || (name == "ret" && function.is_kernel);
}

bool ends_block(const Instruction& instruction, const Function& function) {
    return is_branch(instruction) || instruction.mnemonic() == "ret" || ends_thread(instruction, function);
}

std::span<const Operand> branch_targets(const Instruction& instruction) {
    if (!is_branch(instruction)) return {};
    std::span<const Operand> targets = instruction.operands;
    if (instruction.mnemonic() == "brx" && !targets.empty()) targets = targets.back().items;
    const auto is_label = [](const Operand& target) { return target.kind == Operand::label; };
    if (targets.empty() || !std::ranges::all_of(targets, is_label))
        throw Error(instruction.line, "the target of this branch is no label");
    return targets;
}

ControlFlow split_into_blocks(const Function& function) {
    const std::vector<Instruction>& code = function.instructions;
    std::vector<bool> starts_block(code.size() + 1);
    starts_block[0] = true;
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (ends_block(code[i], function)) starts_block[i + 1] = true;
        for (const Operand& target : branch_targets(code[i])) starts_block[target.index] = true;
    }

    ControlFlow flow;
    for (std::uint32_t i = 0; i < code.size(); ++i) {
        if (starts_block[i]) flow.blocks.push_back({.begin = i});
        flow.blocks.back().end = i + 1;
        flow.block_of.push_back(flow.blocks.size() - 1);
    }
    for (BasicBlock& block : flow.blocks) {
        const Instruction& last = code[block.end - 1];
        for (const Operand& target : branch_targets(last))
            block.successors.push_back(flow.block_of[target.index]);
        if (last.guard || !ends_block(last, function)) block.successors.push_back(flow.block_of[block.end]);
    }
    return flow;
}

/// The nodes that reach the last one, in the postorder of a search backwards from it.
std::vector<std::uint32_t> backward_postorder(const Graph& successors) {
    Graph predecessors(successors.size());
    for (std::uint32_t node = 0; node < successors.size(); ++node) {
        for (const std::uint32_t next : successors[node]) predecessors[next].push_back(node);
    }
    std::vector<std::uint32_t> order;
    std::vector<std::uint32_t> stack = {static_cast<std::uint32_t>(successors.size() - 1)};
    std::vector<bool> seen(successors.size());
    while (!stack.empty()) {
        std::vector<std::uint32_t>& untried = predecessors[stack.back()];
        if (untried.empty()) {
            order.push_back(stack.back());
            stack.pop_back();
            continue;
        }
        if (!seen[untried.back()]) stack.push_back(untried.back());
        seen[untried.back()] = true;
        untried.pop_back();
    }
    return order;
}

/// The blocks and a last node for the exit, without the edges that lead only to a thread's end. Those stay
/// where a loop has no other way out.
Graph graph_of_waiting_paths(const ControlFlow& flow, const Function& function) {
    const auto is_dead_end = [&](std::uint32_t index) {
        const BasicBlock& block = flow.blocks[index];
        const Instruction& last = function.instructions[block.end - 1];
        return !last.guard && ends_thread(last, function) &&
               (last.mnemonic() != "ret" || block.end - block.begin == 1);
    };
    const auto exit = static_cast<std::uint32_t>(flow.blocks.size());
    Graph whole(exit + 1);
    Graph pruned(exit + 1);
    for (std::uint32_t node = 0; node < exit; ++node) {
        const BasicBlock& block = flow.blocks[node];
        const Instruction& last = function.instructions[block.end - 1];
        whole[node] = block.successors;
        if (ends_block(last, function) && !is_branch(last)) whole[node].push_back(exit);
        pruned[node] = whole[node];
        std::erase_if(pruned[node], [&](std::uint32_t next) {
            return next == exit ? ends_thread(last, function) : is_dead_end(next);
        });
        if (pruned[node].empty()) pruned[node] = whole[node];
    }
    for (const std::uint32_t node : backward_postorder(pruned)) whole[node] = pruned[node];
    return whole;
}

// Cooper, Harvey and Kennedy's iteration, on the reversed graph.
std::vector<std::uint32_t> immediate_post_dominators(const Graph& successors, unsigned line) {
    const std::vector<std::uint32_t> order = backward_postorder(successors);
    std::vector<std::uint32_t> rank(successors.size());
    for (std::uint32_t i = 0; i < order.size(); ++i) rank[order[i]] = i;

    std::vector<std::uint32_t> dominator(successors.size(), no_block);
    dominator[order.back()] = order.back();
    std::uint64_t steps = 0;
    const auto common = [&](std::uint32_t a, std::uint32_t b) {
        for (; a != b; ++steps) (rank[a] < rank[b] ? a : b) = dominator[rank[a] < rank[b] ? a : b];
        return a;
    };
    for (bool changed = true; changed;) {
        changed = false;
        for (auto node = order.rbegin() + 1; node != order.rend(); ++node) {
            std::uint32_t found = no_block;
            for (const std::uint32_t next : successors[*node]) {
                if (dominator[next] != no_block) found = found == no_block ? next : common(found, next);
                if (++steps > most_search_steps)
                    throw Error(line, "this function's branches are too tangled");
            }
            changed |= dominator[*node] != found;
            dominator[*node] = found;
        }
    }
    return dominator;
}

}  // namespace

ControlFlow control_flow(const Function& function) {
    ControlFlow flow = split_into_blocks(function);
    const std::vector<std::uint32_t> dominators =
        immediate_post_dominators(graph_of_waiting_paths(flow, function), function.instructions[0].line);
    for (std::size_t i = 0; i < flow.blocks.size(); ++i) {
        if (dominators[i] < flow.blocks.size()) flow.blocks[i].reconvergence = dominators[i];
    }
    return flow;
}

}  // namespace kernelab::sim::ptx
