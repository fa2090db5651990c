// A block fetches each sample that it needs once, into a window whose size the launch sets.

#include "kit/check.hpp"
#include "memory.hpp"

[[maybe_unused]] constexpr int threads = 256;

// BEGIN SOLUTION: declare the taps in constant memory again, under a new name.
static __constant__ float window_taps[2 * max_radius + 1];
// END SOLUTION

__global__ void apply_taps_to_window(const float* signal, float* out, std::size_t n, int radius) {
    // BEGIN SOLUTION: load the block's samples and both halos into shared memory, then filter from there.
    extern __shared__ float window[];
    const std::size_t first = static_cast<std::size_t>(blockIdx.x) * threads;

    // The halos may be wider than the block. Threads past the end of the signal load their share too.
    for (int slot = threadIdx.x; slot < threads + 2 * radius; slot += threads) {
        const std::size_t at = first + slot - radius;  // before the start, this wraps round to a huge number
        window[slot] = at < n ? signal[at] : 0.0f;
    }
    __syncthreads();

    const std::size_t i = first + threadIdx.x;
    if (i >= n) return;
    const float* samples = window + threadIdx.x;
    float sum = 0.0f;
    for (int k = 0; k <= 2 * radius; ++k) sum += window_taps[k] * samples[k];
    out[i] = sum;
    // END SOLUTION
}

void filter_with_shared(const float* signal, float* out, std::size_t n, const float* taps, int radius) {
    // BEGIN SOLUTION: copy the taps, and launch with as much shared memory as this radius needs.
    if (n == 0) return;

    CUDA_CHECK(cudaMemcpyToSymbol(window_taps, taps, (2 * radius + 1) * sizeof(float)));
    const auto blocks = static_cast<unsigned>((n + threads - 1) / threads);
    const std::size_t window_bytes = (threads + 2 * radius) * sizeof(float);
    apply_taps_to_window<<<blocks, threads, window_bytes>>>(signal, out, n, radius);
    CUDA_CHECK(cudaGetLastError());
    // END SOLUTION
}
