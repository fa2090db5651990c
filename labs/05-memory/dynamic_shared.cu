// A block fetches each sample that it needs once, into a window whose size the launch sets.

#include "kit/check.hpp"
#include "memory.hpp"

[[maybe_unused]] constexpr int threads = 256;

// TODO: declare the taps in constant memory again, under a new name.

__global__ void apply_taps_to_window(const float* signal, float* out, std::size_t n, int radius) {
    // TODO: load the block's samples and both halos into shared memory, then filter from there.
}

void filter_with_shared(const float* signal, float* out, std::size_t n, const float* taps, int radius) {
    // TODO: copy the taps, and launch with as much shared memory as this radius needs.
}
