// Formulas in the widest precision that the C library has: quadruple, from glibc 2.26 on. It is a hundred
// times slower than double, so it is kept for constants, and for the few values that double gets wrong.

#pragma once

#include <string>

#include "search/formula/program.hpp"

namespace kernelab::search {

/// Its rounding errors, as a share of those of double precision.
extern const double extended_error_ratio;

/// What `number` lacks of the decimal number that it was read from.
double tail_of(const std::string& decimal, double number);

/// What `number` lacks of an instruction's exact result, where the operands are the constants `a` and `b`.
double tail_of(const Instruction& instruction, const Instruction& a, const Instruction& b, double number);

/// The value at one point, rounded to a double only at the end. A coordinate that is the nearest double to
/// one of the program's constants stands for that constant: sqrt(x - 0.3) is 0 at 0.3.
double extended_value_at(Program program, const double* x);

}  // namespace kernelab::search
