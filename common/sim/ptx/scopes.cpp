#include "sim/ptx/scopes.hpp"

#include <charconv>

namespace kernelab::sim::ptx {
namespace {

constexpr std::size_t most_listed_targets = 1 << 20;

}  // namespace

void Scopes::open() { scopes_.push_back({.first_instruction = function_.instructions.size()}); }

void Scopes::close() {
    const Scope scope = std::move(scopes_.back());
    scopes_.pop_back();
    if (scope.labels.empty()) return;

    for (std::size_t i = scope.first_instruction; i < function_.instructions.size(); ++i) {
        Instruction& instruction = function_.instructions[i];
        const auto resolve = [&](Operand& operand, bool may_be_list) {
            const auto found = scope.labels.find(operand.name);
            if (found == scope.labels.end() || (found->second.kind == Operand::list && !may_be_list)) return;
            listed_targets_ += found->second.items.size();
            if (listed_targets_ > most_listed_targets)
                throw Error(instruction.line, "indexed branches have more than 1,048,576 targets in all");
            operand = found->second;
        };
        for (Operand& operand : instruction.operands) {
            resolve(operand, true);
            for (Operand& item : operand.items) resolve(item, false);
        }
    }
}

bool Scopes::add_variable(std::uint32_t index) {
    const Operand operand{.kind = Operand::variable, .index = index};
    return scopes_.back().names.emplace(function_.variables[index].name, operand).second;
}

bool Scopes::add_register(std::string_view name, Type type) {
    const Operand operand{.kind = Operand::reg,
                          .index = static_cast<std::uint32_t>(function_.registers.size())};
    function_.registers.push_back(type);
    return scopes_.back().names.emplace(name, operand).second;
}

bool Scopes::add_registers(std::string_view prefix, Type type, std::uint32_t count) {
    const Registers registers{static_cast<std::uint32_t>(function_.registers.size()), count};
    function_.registers.insert(function_.registers.end(), count, type);
    return scopes_.back().numbered.emplace(prefix, registers).second;
}

bool Scopes::add_label(std::string_view name) {
    const Operand operand{.kind = Operand::label,
                          .index = static_cast<std::uint32_t>(function_.instructions.size())};
    return scopes_.back().labels.emplace(name, operand).second;
}

bool Scopes::add_branch_targets(std::string_view name, Operand list) {
    return scopes_.back().labels.emplace(name, std::move(list)).second;
}

Operand Scopes::find(std::string_view name) const {
    const std::string_view prefix = name.substr(0, name.find_last_not_of("0123456789") + 1);
    std::uint32_t number = 0;
    const bool is_numbered =
        std::from_chars(name.begin() + prefix.size(), name.end(), number).ec == std::errc();

    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
        if (const auto found = scope->names.find(name); found != scope->names.end()) return found->second;
        const auto found = is_numbered ? scope->numbered.find(prefix) : scope->numbered.end();
        if (found != scope->numbered.end() && number < found->second.count)
            return {.kind = Operand::reg, .index = found->second.first + number};
    }
    return {.kind = Operand::symbol, .name = std::string(name)};
}

}  // namespace kernelab::sim::ptx
