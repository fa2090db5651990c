// Runs a formula's program on a batch of points. Each instruction is one SIMD loop over the batch, so
// deciding what to do next costs little beside doing it. For scan.cpp alone.

#pragma once

#include <new>

#include "search/cpu/packs.hpp"
#include "search/cpu/scan.hpp"

namespace kernelab::search {
namespace {  // each instruction set has its own copy

template <class Real>
class Rows {
public:
    explicit Rows(int count) {
        if (count > few)
            memory_ = static_cast<Real*>(::operator new(sizeof(Real) * row_stride * count, alignment));
    }
    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;
    ~Rows() {
        if (memory_ != in_place_) ::operator delete(memory_, alignment);
    }

    Real* operator[](int row) { return memory_ + row * row_stride; }

private:
    static constexpr std::align_val_t alignment{64};
    static constexpr int few = 12;  ///< a small batch takes no longer than an allocation
    alignas(64) Real in_place_[few * row_stride];
    Real* memory_ = in_place_;
};

/// One instruction's operands and result. The result may take the place of either operand.
template <class Real>
struct Operation {
    const Instruction& instruction;
    const Real* a;
    const Real* b;
    Real* result;
    u32 count;  ///< a whole number of packs
    bool is_tame;

    template <class Compute>
    KERNELAB_PORTABLE void by_packs(Compute compute) const {
#pragma GCC unroll 4
        for (u64 k = 0; k < count; k += pack_width<Real>)
            store(result + k, compute(load(a + k), load(b + k)));
    }

    void by_library() const {
        for (u32 k = 0; k < count; ++k) result[k] = static_cast<Real>(apply(instruction, a[k], b[k]));
    }

    /// `compute` is right for operands up to `largest`. The library does the others.
    template <class Compute>
    KERNELAB_PORTABLE void by_packs_up_to(Real largest, Compute compute) const {
        Real most = 0;
#pragma omp simd reduction(max : most)
        for (u32 k = 0; k < count; ++k) most = a[k] * a[k] > most ? a[k] * a[k] : most;

        Real exact[batch_size];
        u32 places[batch_size];
        int found = 0;
        for (u32 k = 0; most >= largest * largest && k < count; ++k) {
            if (!(a[k] > largest || a[k] < -largest)) continue;
            exact[found] = static_cast<Real>(apply(instruction, a[k], 0));
            places[found++] = k;
        }
        by_packs(compute);
        for (int i = 0; i < found; ++i) result[places[i]] = exact[i];
    }

    void take_roots() const {
#pragma omp simd
        for (u32 k = 0; k < count; ++k) {
            if constexpr (sizeof(Real) == sizeof(float)) {
                result[k] = __builtin_sqrtf(a[k]);
            } else {
                result[k] = __builtin_sqrt(a[k]);
            }
        }
    }

    KERNELAB_PORTABLE void run() const {
        using P = Pack<Real>;
        const auto number = static_cast<Real>(instruction.number);
        const int exponent = instruction.index;
        switch (instruction.op) {
            case Op::number: return by_packs([=](P, P) { return number - P{}; });
            case Op::add: return by_packs([](P x, P y) { return x + y; });
            case Op::subtract: return by_packs([](P x, P y) { return x - y; });
            case Op::multiply: return by_packs([](P x, P y) { return x * y; });
            case Op::divide: return by_packs([](P x, P y) { return x / y; });
            // If neither comparison holds, the sum is the NaN that one of them is.
            case Op::min: return by_packs([](P x, P y) { return x <= y ? x : y < x ? y : x + y; });
            case Op::max: return by_packs([](P x, P y) { return x >= y ? x : y > x ? y : x + y; });
            case Op::plus: return by_packs([=](P x, P) { return x + number; });
            case Op::times: return by_packs([=](P x, P) { return x * number; });
            case Op::whole_power:
                if (exponent == 2) return by_packs([](P x, P) { return x * x; });
                return by_packs([=](P x, P) {
                    P power = x;
                    for (int k = 1; k < exponent; ++k) power *= x;
                    return power;
                });
            case Op::excess: return by_packs([](P x, P) { return x < 0 ? P{} : x; });
            case Op::abs: return by_packs([](P x, P) { return x <= 0 ? P{} - x : x; });
            case Op::sqrt: return take_roots();
            case Op::sin:
            case Op::cos: {
                const Real phase = instruction.op == Op::cos ? 0.5f : 0;
                if (sizeof(Real) == sizeof(float) && is_tame)
                    return by_packs([=](P x, P) { return sine<Real>(x, phase); });
                return by_packs_up_to(Format<Real>::largest_angle,
                                      [=](P x, P) { return within_one<Real>(sine<Real>(x, phase)); });
            }
            case Op::exp:
                return by_packs_up_to(Format<Real>::largest_exponent,
                                      [](P x, P) { return exponential<Real>(x); });
            default: return by_library();
        }
    }
};

/// `rows` are the points, and `stack` has a row for each level of the program's depth.
template <class Real>
[[gnu::noinline]] void run_program(Program program, bool is_tame, const Real* rows, u32 count, Real* values,
                                   Real* stack) {
    count = (count + pack_width<Real> - 1) / pack_width<Real> * pack_width<Real>;

    const Real* operands[max_depth];  // a variable is read where it lies, and never copied
    int size = 0;
    for (int at = 0; at < program.length; ++at) {
        const Instruction& instruction = program.instructions[at];
        if (instruction.op == Op::variable) {
            operands[size++] = rows + instruction.index * row_stride;
            continue;
        }
        const int taken = operand_count(instruction.op);
        size -= taken;
        const Real* a = taken > 0 ? operands[size] : rows;
        Real* result = stack + size * row_stride;
        Operation<Real>{instruction, a, taken > 1 ? operands[size + 1] : a, result, count, is_tame}.run();
        operands[size++] = result;
    }
    if (size > 0) __builtin_memcpy(values, operands[0], count * sizeof(Real));
}

}  // namespace
}  // namespace kernelab::search
