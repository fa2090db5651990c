#include "search/formula/code.hpp"

#include <algorithm>
#include <cmath>

namespace kernelab::search {

const LibraryFunction library_functions[] = {
    {"log", ::log},     {"log2", ::log2},   {"log10", ::log10}, {"cbrt", ::cbrt},   {"tan", ::tan},
    {"asin", ::asin},   {"acos", ::acos},   {"atan", ::atan},   {"sinh", ::sinh},   {"cosh", ::cosh},
    {"tanh", ::tanh},   {"asinh", ::asinh}, {"acosh", ::acosh}, {"atanh", ::atanh}, {"erf", ::erf},
    {"floor", ::floor}, {"ceil", ::ceil},   {"round", ::round}, {nullptr, nullptr}};

double apply(const Instruction& instruction, double a, double b) {
    if (std::isnan(a) || std::isnan(b)) return NAN;
    switch (instruction.op) {
        case Op::number:
        case Op::variable: break;
        case Op::add: return a + b;
        case Op::subtract: return a - b;
        case Op::multiply: return a * b;
        case Op::divide: return a / b;
        case Op::power: return std::pow(a, b);
        case Op::atan2: return std::atan2(a, b);
        case Op::min: return std::min(a, b);
        case Op::max: return std::max(a, b);
        case Op::plus: return a + instruction.number;
        case Op::times: return a * instruction.number;
        case Op::whole_power: {
            double power = a;  // multiplied in the order that every back end keeps
            for (int k = 1; k < instruction.index; ++k) power *= a;
            return power;
        }
        case Op::excess: return std::max(a, 0.0);
        case Op::abs: return std::abs(a);
        case Op::sqrt: return std::sqrt(a);
        case Op::sin: return std::sin(a);
        case Op::cos: return std::cos(a);
        case Op::exp: return std::exp(a);
        case Op::call: return library_functions[instruction.index].function(a);
    }
    return instruction.number;
}

Code unary_code(Instruction instruction, Code operand) {
    if (is_number(operand)) return number_code(apply(instruction, operand[0].number, 0));
    operand.push_back(instruction);
    return operand;
}

Code binary_code(Op op, Code left, Code right) {
    constexpr int highest_whole_power = 16;
    if (is_number(left) && is_number(right)) return number_code(apply({op}, left[0].number, right[0].number));
    if (is_number(left) && (op == Op::add || op == Op::multiply)) left.swap(right);

    if (is_number(right)) {
        const double number = right[0].number;
        if (op == Op::add) return unary_code({Op::plus, 0, number}, std::move(left));
        if (op == Op::subtract) return unary_code({Op::plus, 0, -number}, std::move(left));
        if (op == Op::multiply) return unary_code({Op::times, 0, number}, std::move(left));
        if (op == Op::power && number == 1) return left;
        if (op == Op::power && number >= 2 && number <= highest_whole_power && number == std::floor(number))
            return unary_code({Op::whole_power, static_cast<int>(number)}, std::move(left));
    }
    left.insert(left.end(), right.begin(), right.end());
    left.push_back({op});
    return left;
}

Code offset_code(const Code& code, std::span<const double> offset) {
    Code moved;
    for (const Instruction& instruction : code) {
        moved.push_back(instruction);
        if (instruction.op == Op::variable && !offset.empty())
            moved.push_back({Op::plus, 0, offset[instruction.index]});
    }
    return moved;
}

int highest_variable(const Code& code) {
    int highest = 0;
    for (const Instruction& instruction : code) {
        if (instruction.op == Op::variable) highest = std::max(highest, instruction.index + 1);
    }
    return highest;
}

Program program_of(const Code& code) {
    Program program{code.data(), static_cast<int>(code.size())};
    int size = 0;
    for (const Instruction& instruction : code) {
        size += 1 - operand_count(instruction.op);
        program.depth = std::max(program.depth, size);
    }
    return program;
}

double value_at(Program program, const double* x) {
    return interpret<double>(program, [&](const Instruction& instruction, double a, double b) {
        return instruction.op == Op::variable ? x[instruction.index] : apply(instruction, a, b);
    });
}

}  // namespace kernelab::search
