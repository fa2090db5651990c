// The build defines KERNELAB_SCAN, the name of this version, and KERNELAB_LANES. Nothing here may call a
// function of the standard library that is defined in a header: the linker could keep this file's copy
// for the whole program, AVX-512 instructions and all.

#include "search/cpu/scan.hpp"

#include "search/cpu/interpreter.hpp"

namespace kernelab::search {
namespace {

#if KERNELAB_LANES == 1
/// As lanes.hpp has it for SIMD.
template <class Real, class Use>
void draw_bits(Trials trials, u32 group, Use use) {
    for (u32 k = 0; k < trials.count; ++k) {
        const FourWords<u32> bits = trial_bits<OneLane<Real>>(trials.series, trials.first + k, group);
        for (int word = 0; word < 4; ++word) use(k, word, OneLane<Real>::as_signed(bits.word[word]));
    }
}
#endif

/// Few batches hold a new best or a point with no value. The rest are dismissed by a comparison in SIMD,
/// with no index to keep track of.
template <class Real>
bool is_dull(const Real* values, u32 count, Real best) {
    int notable = 0;
#pragma omp simd reduction(+ : notable)
    for (u32 i = 0; i < count; ++i) notable += !(values[i] >= best) | (values[i] == Real(KERNELAB_INFINITY));
    return notable == 0;
}

/// `evaluate(first, count, values, violations)` does one batch of trials.
template <class Real, class Evaluate>
Found scan_batches(Trials trials, Evaluate evaluate) {
    Best<Real> best;
    u32 skipped = 0;
    alignas(64) Real values[batch_size];
    alignas(64) Real violations[batch_size] = {};
    for (u32 done = 0; done < trials.count; done += batch_size) {
        const u32 first = trials.first + done;
        const u32 count = trials.count - done < batch_size ? trials.count - done : batch_size;
        evaluate(first, count, values, violations);
        if (is_dull(values, count, best.value)) continue;
        for (u32 i = 0; i < count; ++i) {
            if (violations[i] != 0) continue;
            if (__builtin_isfinite(values[i])) {
                best.offer(values[i], first + i);
            } else {
                ++skipped;
            }
        }
    }
    return {{best.value, best.trial}, skipped};
}

template <class Real>
void call_functor(const Task& task, const Real* rows, u32 count, Real* values, Real* violations) {
    double x[max_dimensions];
    for (u32 k = 0; k < count; ++k) {
        for (int i = 0; i < task.dimensions; ++i) x[i] = rows[i * row_stride + k];
        const bool feasible = task.functor->feasible(x, task.dimensions);
        violations[k] = feasible ? 0 : 1;
        values[k] = feasible ? static_cast<Real>(task.functor->value(x, task.dimensions)) : 0;
    }
}

template <class Real, class Objective>
void call_compiled(Objective objective, int n, const Real* rows, u32 count, Real* values) {
    for (u64 k = 0; k < count; k += pack_width<Real>) {
        Pack<Real> x[max_dimensions];
        x[0] = x[1] = Pack<Real>{};
        for (int i = 0; i < n; ++i) x[i] = load(rows + i * row_stride + k);
        store(values + k, objective(x, n));
    }
}

template <class Real>
[[gnu::noinline]] void evaluate_rows(const Task& task, const Real* rows, u32 count, Real* values,
                                     Real* violations, Real* stack) {
    if (task.functor != nullptr) return call_functor(task, rows, count, values, violations);
    if (task.objective.length == 0) {
        return with_objective<Real>(task.function, [&](auto objective) {
            call_compiled(objective, task.dimensions, rows, count, values);
        });
    }
    if constexpr (sizeof(Real) == sizeof(double)) {
        if (task.guard.is_on) return evaluate_guarded(task, rows, count, values, violations);
    }
    run_program(task.objective, task.is_tame, rows, count, values, stack);
    if (task.violation.length > 0) run_program(task.violation, false, rows, count, violations, stack);
}

int stack_rows(const Task& task) {
    return task.objective.depth > task.violation.depth ? task.objective.depth : task.violation.depth;
}

/// Fills the rows of coordinates 4 * group to 4 * group + 3.
template <class Real>
[[gnu::noinline]] void draw_rows(Trials trials, u32 group, const Axis<Real>* __restrict axes,
                                 Real* __restrict rows) {
    draw_bits<Real>(trials, group, [&](u32 k, int i, auto numbers) {
        store(rows + i * row_stride + k, axes[i].middle + axes[i].step * numbers);
    });
}

template <class Real>
Found scan_in(const Task& task, const Box& box, Trials trials) {
    const int drawn = (box.dimensions + 3) / 4 * 4;
    Axis<Real> axes[max_dimensions];
    for (int i = 0; i < drawn; ++i) axes[i] = i < box.dimensions ? box.axis[i].as<Real>() : Axis<Real>{};
    Rows<Real> rows(drawn + stack_rows(task));
    return scan_batches<Real>(trials, [&](u32 first, u32 count, Real* values, Real* violations) {
        for (int i = 0; i < drawn; i += 4) draw_rows({trials.series, first, count}, i / 4, &axes[i], rows[i]);
        evaluate_rows(task, rows[0], count, values, violations, rows[drawn]);
    });
}

Found scan(const Task& task, const Box& box, Trials trials) {
    return task.precision == Precision::float32 ? scan_in<float>(task, box, trials)
                                                : scan_in<double>(task, box, trials);
}

void evaluate(const Task& task, const double* rows, u32 count, double* values, double* violations) {
    evaluate_rows(task, rows, count, values, violations, Rows<double>(stack_rows(task))[0]);
}

}  // namespace

const InnerLoops KERNELAB_SCAN{scan, evaluate};

}  // namespace kernelab::search
