// All lanes want the same tap at the same step, which is the one pattern that constant memory serves well.

#include "kit/check.hpp"
#include "memory.hpp"

[[maybe_unused]] constexpr unsigned threads = 256;

// BEGIN SOLUTION: declare room in constant memory for the most taps that a filter can have.
static __constant__ float constant_taps[2 * max_radius + 1];
// END SOLUTION

__global__ void apply_constant_taps(const float* signal, float* out, std::size_t n, int radius) {
    // BEGIN SOLUTION: compute this thread's sample, as global_taps.cu does.
    const std::size_t i = static_cast<std::size_t>(blockIdx.x) * threads + threadIdx.x;
    if (i >= n) return;

    float sum = 0.0f;
    for (int k = 0; k <= 2 * radius; ++k) {
        const std::size_t at = i + k - radius;
        sum += constant_taps[k] * (at < n ? signal[at] : 0.0f);
    }
    out[i] = sum;
    // END SOLUTION
}

void filter_with_constant(const float* signal, float* out, std::size_t n, const float* taps, int radius) {
    // BEGIN SOLUTION: copy the taps to constant memory, and launch.
    if (n == 0) return;

    CUDA_CHECK(cudaMemcpyToSymbol(constant_taps, taps, (2 * radius + 1) * sizeof(float)));
    const auto blocks = static_cast<unsigned>((n + threads - 1) / threads);
    apply_constant_taps<<<blocks, threads>>>(signal, out, n, radius);
    CUDA_CHECK(cudaGetLastError());
    // END SOLUTION
}
