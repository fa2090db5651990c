// All lanes want the same tap at the same step, which is the one pattern that constant memory serves well.

#include "kit/check.hpp"
#include "memory.hpp"

[[maybe_unused]] constexpr unsigned threads = 256;

// TODO: declare room in constant memory for the most taps that a filter can have.

__global__ void apply_constant_taps(const float* signal, float* out, std::size_t n, int radius) {
    // TODO: compute this thread's sample, as global_taps.cu does.
}

void filter_with_constant(const float* signal, float* out, std::size_t n, const float* taps, int radius) {
    // TODO: copy the taps to constant memory, and launch.
}
