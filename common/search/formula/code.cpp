#include "search/formula/code.hpp"

#include <algorithm>
#include <cmath>

#include "search/formula/extended.hpp"

namespace kernelab::search {
namespace {

constexpr Interval from_zero{0, KERNELAB_INFINITY};

/// The constant that an instruction makes of constant operands.
Code folded(const Instruction& instruction, const Instruction& a, const Instruction& b = {Op::number}) {
    const double number = apply(instruction, a.number, b.number);
    return number_code(number, tail_of(instruction, a, b, number));
}

}  // namespace

const LibraryFunction library_functions[] = {{"log", ::log, Shape::monotonic, from_zero},
                                             {"log2", ::log2, Shape::monotonic, from_zero},
                                             {"log10", ::log10, Shape::monotonic, from_zero},
                                             {"cbrt", ::cbrt},
                                             {"tan", ::tan, Shape::branches},
                                             {"asin", ::asin, Shape::monotonic, {-1, 1}},
                                             {"acos", ::acos, Shape::monotonic, {-1, 1}},
                                             {"atan", ::atan},
                                             {"sinh", ::sinh},
                                             {"cosh", ::cosh, Shape::valley},
                                             {"tanh", ::tanh},
                                             {"asinh", ::asinh},
                                             {"acosh", ::acosh, Shape::monotonic, {1, KERNELAB_INFINITY}},
                                             {"atanh", ::atanh, Shape::monotonic, {-1, 1}},
                                             {"erf", ::erf},
                                             {"floor", ::floor, Shape::steps},
                                             {"ceil", ::ceil, Shape::steps},
                                             {"round", ::round, Shape::steps},
                                             {nullptr, nullptr}};

const LibraryFunction& function_of(const Instruction& instruction) {
    static const LibraryFunction root{"sqrt", ::sqrt, Shape::monotonic, from_zero};
    static const LibraryFunction sine{"sin", ::sin, Shape::wave};
    static const LibraryFunction cosine{"cos", ::cos, Shape::wave};
    static const LibraryFunction exponential{"exp", ::exp};
    switch (instruction.op) {
        case Op::sqrt: return root;
        case Op::sin: return sine;
        case Op::cos: return cosine;
        case Op::exp: return exponential;
        default: return library_functions[instruction.index];
    }
}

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
    if (is_number(operand)) return folded(instruction, operand[0]);
    operand.push_back(instruction);
    return operand;
}

Code binary_code(Op op, Code left, Code right) {
    constexpr int highest_whole_power = 16;
    if (is_number(left) && is_number(right)) return folded({op}, left[0], right[0]);
    if (is_number(left) && (op == Op::add || op == Op::multiply)) left.swap(right);

    if (is_number(right)) {
        const double number = right[0].number;
        const double tail = right[0].tail;
        if (op == Op::add) return unary_code({Op::plus, 0, number, tail}, std::move(left));
        if (op == Op::subtract) return unary_code({Op::plus, 0, -number, -tail}, std::move(left));
        if (op == Op::multiply) return unary_code({Op::times, 0, number, tail}, std::move(left));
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
