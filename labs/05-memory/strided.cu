// A copy that reads every stride-th float, to measure what a half-used sector costs.

#include "kit/check.hpp"
#include "memory.hpp"

[[maybe_unused]] constexpr unsigned threads = 256;

__global__ void pick_elements(const float* in, float* out, std::size_t n, std::size_t stride) {
    // TODO: fill this thread's element of `out`, if there is one.
}

void copy_strided(const float* in, float* out, std::size_t n, std::size_t stride) {
    // TODO: launch a thread for each element of `out`.
}
