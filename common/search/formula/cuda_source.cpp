#include "search/formula/cuda_source.hpp"

#include <cmath>
#include <set>

#include "kit/format.hpp"
#include "os/text.hpp"
#include "search/formula/code.hpp"

namespace kernelab::search {
namespace {

std::string cuda_literal(double number) {
    if (std::isnan(number)) return "Real(0 * KERNELAB_INFINITY)";
    const std::string sign = std::signbit(number) ? "-" : "";
    const std::string size =
        std::isinf(number) ? "KERNELAB_INFINITY" : kit::format_number(std::abs(number), 17);
    return "(" + sign + "Real(" + size + "))";
}

std::string cuda_expression(const Instruction& instruction, const std::string& a, const std::string& b,
                            bool fast_sine) {
    // CUDA's pow, fmin and fmax can make a number of a NaN, which would give a value to a point with none.
    const auto unless_nan = [&](const std::string& function) {
        return a + " != " + a + " || " + b + " != " + b + " ? " + a + " + " + b + " : " + function + "(" + a +
               ", " + b + ")";
    };
    switch (instruction.op) {
        case Op::number: break;
        case Op::variable: return "x[" + std::to_string(instruction.index) + "]";
        case Op::add: return a + " + " + b;
        case Op::subtract: return a + " - " + b;
        case Op::multiply: return a + " * " + b;
        case Op::divide: return a + " / " + b;
        case Op::power: return unless_nan("pow");
        case Op::atan2: return "atan2(" + a + ", " + b + ")";
        case Op::min: return unless_nan("fmin");
        case Op::max: return unless_nan("fmax");
        case Op::plus: return a + " + " + cuda_literal(instruction.number);
        case Op::times: return a + " * " + cuda_literal(instruction.number);
        case Op::whole_power: {
            std::string power = a;
            for (int k = 1; k < instruction.index; ++k) power += " * " + a;
            return power;
        }
        case Op::excess: return a + " < 0 ? Real(0) : " + a;
        case Op::abs: return "fabs(" + a + ")";
        case Op::sqrt: return "sqrt(" + a + ")";
        case Op::sin: return (fast_sine ? "__sinf(" : "sin(") + a + ")";
        case Op::cos: return (fast_sine ? "__cosf(" : "cos(") + a + ")";
        case Op::exp: return "exp(" + a + ")";
        case Op::call: return library_functions[instruction.index].name + ("(" + a + ")");
    }
    return cuda_literal(instruction.number);
}

/// The same in interval arithmetic, as formula/enclosure.cpp has it for the host.
std::string cuda_enclosure(const Instruction& instruction, const std::string& a, const std::string& b) {
    const auto rule = [](const std::string& name, const std::vector<std::string>& operands) {
        return "interval::" + name + "(" + os::join(operands, ", ") + ")";
    };
    const std::string number =
        rule("constant", {cuda_literal(instruction.number), cuda_literal(instruction.tail)});
    switch (instruction.op) {
        case Op::number: return number;
        case Op::variable: return "{x[" + std::to_string(instruction.index) + "]}";
        case Op::add: return rule("add", {a, b});
        case Op::subtract: return rule("subtract", {a, b});
        case Op::multiply: return rule("multiply", {a, b});
        case Op::divide: return rule("divide", {a, b});
        case Op::power: return rule("power", {a, b});
        case Op::atan2: return rule("angle", {a, b});
        case Op::min: return rule("minimum", {a, b});
        case Op::max: return rule("maximum", {a, b});
        case Op::plus: return rule("add", {a, number});
        case Op::times: return rule("multiply", {a, number});
        case Op::whole_power: return rule("whole_power", {a, std::to_string(instruction.index)});
        case Op::excess: return rule("maximum", {a, "{}"});
        case Op::abs: return rule("absolute", {a});
        default: break;
    }
    constexpr const char* by_shape[] = {"monotonic", "valley", "wave", "branches", "steps"};
    const LibraryFunction& called = function_of(instruction);
    return rule(by_shape[static_cast<int>(called.shape)],
                {std::string("curve_") + called.name, a,
                 "{" + cuda_literal(called.domain.lower) + ", " + cuda_literal(called.domain.upper) + "}"});
}

/// A statement for each instruction, which declares a `type`, and last one for `result`.
template <class Expression>
std::string cuda_statements(Program program, const std::string& type, Expression expression) {
    std::string text;
    int count = 0;
    const auto step = [&](const Instruction& instruction, const std::string& a, const std::string& b) {
        std::string name = "v" + std::to_string(count++);
        text += "        const " + type + " " + name + " = " + expression(instruction, a, b) + ";\n";
        return name;
    };
    const auto result = interpret<std::string>(program, step);
    return text + "        const " + type + " result = " + result + ";\n";
}

std::string plain_statements(Program program, bool fast_sine) {
    return cuda_statements(program, "Real",
                           [=](const Instruction& instruction, const auto& a, const auto& b) {
                               return cuda_expression(instruction, a, b, fast_sine);
                           });
}

/// The rules take a function by its address, which CUDA's own functions need not have.
std::string cuda_curves(const Task& task) {
    std::set<std::string> names;
    for (const Program program : {task.objective, task.violation}) {
        for (const Instruction& instruction : std::span(program.instructions, program.length)) {
            if (instruction.op >= Op::sqrt) names.insert(function_of(instruction).name);
        }
    }
    std::string text;
    for (const std::string& name : names)
        text += "__device__ double curve_" + name + "(double x) { return " + name + "(x); }\n";
    return text;
}

std::string guarded_source(const Task& task) {
    std::string source = cuda_curves(task) + "struct Formula {\n    using Real = double;\n";
    source += "    KERNELAB_NOT_INLINED Real operator()(const Real* x, int) const {\n" +
              cuda_statements(task.objective, "Enclosure", cuda_enclosure) +
              "        return guarded_value(result, " + cuda_literal(task.guard.value_tolerance) +
              ");\n    }\n";
    if (task.violation.length > 0) {
        source += "    KERNELAB_NOT_INLINED bool feasible(const Real* x, int) const {\n" +
                  cuda_statements(task.violation, "Enclosure", cuda_enclosure) +
                  "        return guarded_violation(result, " + cuda_literal(task.guard.violation_tolerance) +
                  ") == 0;\n    }\n";
    }
    return source + "};\n";
}

}  // namespace

std::string cuda_source(const Task& task) {
    if (task.guard.is_on) return guarded_source(task);
    const bool single = task.precision == Precision::float32;
    std::string source = "struct Formula {\n";
    source += single ? "    using Real = float;\n" : "    using Real = double;\n";
    if (task.is_tame) source += "    static constexpr bool always_finite = true;\n";
    source += "    KERNELAB_PORTABLE Real operator()(const Real* x, int) const {\n" +
              plain_statements(task.objective, single && task.is_tame) + "        return result;\n    }\n";
    if (task.violation.length > 0) {
        source += "    KERNELAB_PORTABLE bool feasible(const Real* x, int) const {\n" +
                  plain_statements(task.violation, false) + "        return result == 0;\n    }\n";
    }
    return source + "};\n";
}

}  // namespace kernelab::search
