#include "search/formula/enclosure.hpp"

#include "search/formula/code.hpp"

namespace kernelab::search {
namespace {

Enclosure enclose_call(const LibraryFunction& called, Enclosure a) {
    using namespace interval;
    constexpr Enclosure (*by_shape[])(Curve, Enclosure, Interval) = {monotonic, valley, wave, branches,
                                                                     steps};
    return by_shape[static_cast<int>(called.shape)](called.function, a, called.domain);
}

Enclosure enclose(const Instruction& instruction, Enclosure a, Enclosure b) {
    using namespace interval;
    switch (instruction.op) {
        case Op::number: return constant(instruction.number, instruction.tail);
        case Op::add: return add(a, b);
        case Op::subtract: return subtract(a, b);
        case Op::multiply: return multiply(a, b);
        case Op::divide: return divide(a, b);
        case Op::power: return power(a, b);
        case Op::atan2: return angle(a, b);
        case Op::min: return minimum(a, b);
        case Op::max: return maximum(a, b);
        case Op::plus: return add(a, constant(instruction.number, instruction.tail));
        case Op::times: return multiply(a, constant(instruction.number, instruction.tail));
        case Op::whole_power: return whole_power(a, instruction.index);
        case Op::excess: return maximum(a, {});
        case Op::abs: return absolute(a);
        default: return enclose_call(function_of(instruction), a);
    }
}

}  // namespace

Enclosure enclosure_at(Program program, const double* x) {
    return interpret<Enclosure>(program, [&](const Instruction& instruction, Enclosure a, Enclosure b) {
        return instruction.op == Op::variable ? Enclosure{x[instruction.index]} : enclose(instruction, a, b);
    });
}

}  // namespace kernelab::search
