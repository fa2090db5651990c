// Programs that own their instructions: building them from parts, and running them at one point.

#pragma once

#include <span>
#include <vector>

#include "search/formula/program.hpp"

namespace kernelab::search {

using Code = std::vector<Instruction>;

inline Code number_code(double number, double tail = 0) { return {{Op::number, 0, number, tail}}; }
inline bool is_number(const Code& code) { return code.size() == 1 && code[0].op == Op::number; }

/// These two work out what has no variable in it, and turn a constant operand into part of the instruction.
Code unary_code(Instruction instruction, Code operand);
Code binary_code(Op op, Code left, Code right);

/// The same function of x + offset. An empty offset is none.
Code offset_code(const Code& code, std::span<const double> offset);

/// The number of the last variable that it uses; 0 if it uses none.
int highest_variable(const Code& code);

/// Valid while `code` is.
Program program_of(const Code& code);

/// Runs a program on values of any type: `step(instruction, a, b)` gives each instruction's result.
/// Operands that an instruction does not have are Value{}.
template <class Value, class Step>
Value interpret(Program program, Step step) {
    std::vector<Value> stack(program.depth + 1);
    const Value none{};
    int size = 0;
    for (const Instruction& instruction : std::span(program.instructions, program.length)) {
        const int operands = operand_count(instruction.op);
        size -= operands;
        stack[size] =
            step(instruction, operands > 0 ? stack[size] : none, operands > 1 ? stack[size + 1] : none);
        ++size;
    }
    return stack[0];
}

/// The value at one point, by the C library in double precision. An empty program gives 0.
double value_at(Program program, const double* x);

}  // namespace kernelab::search
