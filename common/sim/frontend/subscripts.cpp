#include "sim/frontend/subscripts.hpp"

#include "sim/frontend/ir_text.hpp"

namespace kernelab::sim::frontend {
namespace {

/// The type, the base and the indices, from "getelementptr inbounds nuw [8 x i32], ptr %3, i64 0, i64 %4". A
/// constant has them in parentheses.
std::vector<std::string> address_operands(std::string_view text) {
    for (const std::string_view word : {"getelementptr ", "inbounds ", "nusw ", "nuw ", "("}) {
        if (text.starts_with(word)) text.remove_prefix(word.size());
    }
    std::vector<std::string> operands = operands_of(text);
    std::erase_if(operands, [](const std::string& operand) { return operand.starts_with('!'); });
    return operands;
}

}  // namespace

// NOLINTBEGIN(misc-no-recursion): constants nest
Designator Values::designator(const std::string& operand) const {
    if (const std::size_t at = operand.find("getelementptr "); at != operand.npos)
        return step(address_operands(std::string_view(operand).substr(at)));
    const bool is_global = operand.find('@') != operand.npos;
    const std::map<std::string, Designator>& known = is_global ? globals : locals;
    const auto found =
        known.find(is_global ? '@' + field(operand, "@", " ") : operand.substr(operand.rfind(' ') + 1));
    return found != known.end() ? found->second : Designator();
}

Designator Values::step(const std::vector<std::string>& operands) const {
    if (operands.size() < 3) return {};
    const std::string& type = operands[0];
    const std::string& index = operands.back();
    Designator base = designator(operands[1]);

    // Arithmetic on a pointer may leave the row that it came from, as in `&tile[0][0] + i`.
    if (operands.size() != 4 || !operands[2].ends_with(" 0")) {
        const bool is_subscript = operands.size() == 3 && base.variable.empty() && base.indices.empty();
        return {.variable = base.variable,
                .name = is_subscript ? base.name : "",
                .type = type,
                .indices = {index}};
    }

    const std::vector<unsigned> extents = extents_of(type);
    if (extents.empty()) {
        return {.variable = base.variable,
                .type = "%member",
                .field_number = number_field(index, " "),
                .subscripts = base.subscripts};
    }

    // Clang leaves out a step that adds nothing to a constant address: an index of 0, or a first member.
    if (base.type.starts_with('%')) {
        base.name = metadata.array_member(base.field_number, extents[0]);
        base.indices.clear();
    }
    for (std::size_t axes = extents_of(base.type).size(); axes > extents.size(); --axes)
        base.indices.emplace_back("i64 0");
    base.indices.push_back(index);

    const bool is_constant_within = index.find('%') == index.npos && number_field(index, " ") < extents[0];
    const bool may_be_open_ended = extents[0] <= 1;
    if (!(base.has_own_bounds && base.type == type) && !is_constant_within && !may_be_open_ended)
        base.subscripts.push_back({base.name, base.indices, extents[0]});

    const std::size_t inner = type.find(" x ") + 3;
    base.type = type.substr(inner, type.size() - inner - 1);
    base.has_own_bounds = false;
    base.field_number = 0;
    return base;
}
// NOLINTEND(misc-no-recursion)

void Values::define(const std::string& line) {
    if (!line.starts_with("  %")) return;
    const std::string value = field(line, "  ", " ");
    const std::string instruction = field(line, " = ", "\n");
    if (instruction.starts_with("getelementptr ")) {
        locals[value] = step(address_operands(instruction));
    } else if (instruction.starts_with("alloca ")) {
        locals[value] = {.variable = value, .type = operands_of(field(instruction, "alloca ", "\n"))[0]};
    } else if (instruction.starts_with("load ptr, ")) {
        const Designator pointer = designator(operands_of(instruction)[1]);
        if (pointer.indices.empty()) locals[value] = {.name = pointer.name};
    }
}

}  // namespace kernelab::sim::frontend
