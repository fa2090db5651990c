// A formula as a program for a stack machine: 2 * (x1 + x2) is x1, x2, add, times 2. Sums are written
// out, so there is no jump. These are plain structs, for the sake of cpu/scan.cpp.

#pragma once

#include "search/portable/basics.cuh"

namespace kernelab::search {

enum class Op {
    // These push a value,
    number,
    variable,  ///< with this `index`, from 0
    // these replace the top two by one,
    add,
    subtract,
    multiply,
    divide,
    power,
    atan2,
    min,
    max,
    // and these replace the top one.
    plus,         ///< the instruction's `number`
    times,        ///< likewise
    whole_power,  ///< `index`, which is 2 or more
    excess,       ///< how far it is above 0
    abs,
    sqrt,
    sin,
    cos,
    exp,
    call,  ///< of library_functions[index]
};

struct Instruction {
    Op op;
    int index = 0;
    double number = 0;
    double tail = 0;  ///< what `number` lacks of the constant that it stands for, such as 0.1 or pi
};

[[gnu::always_inline]] constexpr int operand_count(Op op) { return op < Op::add ? 0 : op < Op::plus ? 2 : 1; }

/// Each level of nesting holds at most four values: of a call or a sum, a term, a factor and a base.
constexpr int max_nesting = 100;
constexpr int max_depth = 4 * max_nesting + 16;

struct Program {
    const Instruction* instructions = nullptr;
    int length = 0;
    int depth = 0;  ///< the most values on the stack
};

/// Of a function's graph. Each names a rule in portable/enclosure.cuh.
enum class Shape { monotonic, valley, wave, branches, steps };

/// A function that the C library and CUDA both have under this name.
struct LibraryFunction {
    const char* name;
    double (*function)(double);
    Shape shape = Shape::monotonic;
    Interval domain{-KERNELAB_INFINITY, KERNELAB_INFINITY};
};

/// Ends with a null name.
extern const LibraryFunction library_functions[];

/// The one that an instruction calls, for Op::sqrt and those after it.
const LibraryFunction& function_of(const Instruction& instruction);

/// What an instruction makes of its operands, in double precision. A NaN in them gives a NaN.
double apply(const Instruction& instruction, double a, double b);

}  // namespace kernelab::search
