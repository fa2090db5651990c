// A copy that reads every stride-th float, to measure what a half-used sector costs.

#include "kit/check.hpp"
#include "memory.hpp"

[[maybe_unused]] constexpr unsigned threads = 256;

__global__ void pick_elements(const float* in, float* out, std::size_t n, std::size_t stride) {
    // BEGIN SOLUTION: fill this thread's element of `out`, if there is one.
    const std::size_t i = static_cast<std::size_t>(blockIdx.x) * threads + threadIdx.x;
    if (i < n) out[i] = in[i * stride];
    // END SOLUTION
}

void copy_strided(const float* in, float* out, std::size_t n, std::size_t stride) {
    // BEGIN SOLUTION: launch a thread for each element of `out`.
    if (n == 0) return;

    const auto blocks = static_cast<unsigned>((n + threads - 1) / threads);
    pick_elements<<<blocks, threads>>>(in, out, n, stride);
    CUDA_CHECK(cudaGetLastError());
    // END SOLUTION
}
