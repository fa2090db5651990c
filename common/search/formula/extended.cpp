#include "search/formula/extended.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdlib>
#include <map>
#include <string_view>

#include "search/formula/code.hpp"

namespace kernelab::search {
namespace {

#if __HAVE_FLOAT128
using Extended = _Float128;
constexpr int extended_digits = 2 * DBL_MANT_DIG;  // a constant has no more: its number and its tail
constexpr auto read_extended = strtof128;
#define KERNELAB_EXTENDED(name) name##f128
#else
using Extended = long double;
constexpr int extended_digits = std::min(LDBL_MANT_DIG, 2 * DBL_MANT_DIG);
constexpr auto read_extended = strtold;
#define KERNELAB_EXTENDED(name) name##l
#endif

Extended call_extended(const LibraryFunction& called, Extended a) {
#define KERNELAB_ENTRY(name) \
    { #name, KERNELAB_EXTENDED(name) }
    static const std::map<std::string_view, Extended (*)(Extended)> functions = {
        KERNELAB_ENTRY(sqrt),  KERNELAB_ENTRY(cbrt),  KERNELAB_ENTRY(exp),  KERNELAB_ENTRY(log),
        KERNELAB_ENTRY(log2),  KERNELAB_ENTRY(log10), KERNELAB_ENTRY(sin),  KERNELAB_ENTRY(cos),
        KERNELAB_ENTRY(tan),   KERNELAB_ENTRY(asin),  KERNELAB_ENTRY(acos), KERNELAB_ENTRY(atan),
        KERNELAB_ENTRY(sinh),  KERNELAB_ENTRY(cosh),  KERNELAB_ENTRY(tanh), KERNELAB_ENTRY(asinh),
        KERNELAB_ENTRY(acosh), KERNELAB_ENTRY(atanh), KERNELAB_ENTRY(erf),  KERNELAB_ENTRY(floor),
        KERNELAB_ENTRY(ceil),  KERNELAB_ENTRY(round)};
#undef KERNELAB_ENTRY
    return functions.at(called.name)(a);
}

/// No double may lie right on the edge of a domain, as with sqrt(2 - x^2). One that misses it by a rounding
/// error is taken to be on it.
Extended onto_edge(Extended a, Interval domain) {
    constexpr double slack = 1e-14;
    if (a < domain.lower && a > domain.lower - slack) return domain.lower;
    return a > domain.upper && a < domain.upper + slack ? domain.upper : a;
}

Extended constant_of(const Instruction& instruction) {
    return static_cast<Extended>(instruction.number) + instruction.tail;
}

Extended apply_extended(const Instruction& instruction, Extended a, Extended b) {
    if (a != a || b != b) return a + b;
    switch (instruction.op) {
        case Op::number: return constant_of(instruction);
        case Op::add: return a + b;
        case Op::subtract: return a - b;
        case Op::multiply: return a * b;
        case Op::divide: return a / b;
        case Op::power:
            if (b != KERNELAB_EXTENDED(floor)(b)) a = onto_edge(a, {0, KERNELAB_INFINITY});
            return KERNELAB_EXTENDED(pow)(a, b);
        case Op::atan2: return KERNELAB_EXTENDED(atan2)(a, b);
        case Op::min: return std::min(a, b);
        case Op::max: return std::max(a, b);
        case Op::plus: return a + constant_of(instruction);
        case Op::times: return a * constant_of(instruction);
        case Op::whole_power: return KERNELAB_EXTENDED(pow)(a, instruction.index);
        case Op::excess: return std::max<Extended>(a, 0);
        case Op::abs: return a < 0 ? -a : a;
        default:
            return call_extended(function_of(instruction), onto_edge(a, function_of(instruction).domain));
    }
}

double difference(Extended exact, double number) {
    const auto tail = static_cast<double>(exact - number);
    return std::isfinite(tail) ? tail : 0;
}

}  // namespace

const double extended_error_ratio = 1.0 / static_cast<double>(u64{1} << (extended_digits - DBL_MANT_DIG));

double tail_of(const std::string& decimal, double number) {
    char* end = nullptr;
    const Extended exact = read_extended(decimal.c_str(), &end);
    return *end == '\0' ? difference(exact, number) : 0;  // a locale with a decimal comma stops it short
}

double tail_of(const Instruction& instruction, const Instruction& a, const Instruction& b, double number) {
    return difference(apply_extended(instruction, constant_of(a), constant_of(b)), number);
}

double extended_value_at(Program program, const double* x) {
    std::map<double, Extended> constants;  // by their nearest doubles
    for (const Instruction& instruction : std::span(program.instructions, program.length)) {
        if (instruction.tail == 0) continue;
        const Extended exact = constant_of(instruction);
        if (static_cast<double>(exact) != instruction.number) continue;
        constants.emplace(instruction.number, exact);
        constants.emplace(-instruction.number, -exact);
    }
    const auto step = [&](const Instruction& instruction, Extended a, Extended b) -> Extended {
        if (instruction.op != Op::variable) return apply_extended(instruction, a, b);
        const auto constant = constants.find(x[instruction.index]);
        return constant == constants.end() ? x[instruction.index] : constant->second;
    };
    return static_cast<double>(interpret<Extended>(program, step));
}

}  // namespace kernelab::search
