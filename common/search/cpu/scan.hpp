// The inner loops of the CPU back ends. scan.cpp is compiled once for each instruction set.

#pragma once

#include "search/portable/trial.cuh"
#include "search/task.hpp"

namespace kernelab::search {

/// Points are evaluated a batch at a time. A batch has a row for each coordinate.
constexpr u32 batch_size = 128;

/// Rows a power of two apart would crowd into a few sets of the cache.
constexpr int row_stride = batch_size + 16;

struct Found {
    Best<double> best;
    u32 skipped = 0;  ///< feasible points whose value is NaN or infinite
};

/// They run on the calling thread. Every version gives the same bits.
struct InnerLoops {
    /// The best of these trials.
    Found (*scan)(const Task& task, const Box& box, Trials trials);

    /// The first `count` points of a batch, in double precision. Both outputs have room for a whole batch,
    /// and `violations` is left as it is for a task with no constraints.
    void (*evaluate)(const Task& task, const double* rows, u32 count, double* values, double* violations);
};

/// What every version's `evaluate` does with a guarded task.
void evaluate_guarded(const Task& task, const double* rows, u32 count, double* values, double* violations);

extern const InnerLoops scan_scalar;
extern const InnerLoops scan_128;  ///< SSE2 or NEON, which every x86-64 or 64-bit ARM processor has
extern const InnerLoops scan_256;  ///< AVX2
extern const InnerLoops scan_512;  ///< AVX-512

}  // namespace kernelab::search
