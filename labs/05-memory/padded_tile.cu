// A spare column ends the bank conflicts, and a larger tile keeps many loads in flight for each thread.

#include "kit/check.hpp"
#include "memory.hpp"

[[maybe_unused]] constexpr unsigned side = 64;
[[maybe_unused]] constexpr unsigned block_rows = 8;

__global__ void turn_padded_tiles(const float* in, float* out, std::size_t rows, std::size_t columns) {
    // TODO: as in shared_tile.cu, but with no bank conflict, and with loops that unroll.
}

void transpose_padded_tile(const float* in, float* out, std::size_t rows, std::size_t columns) {
    // TODO: launch a block for each tile.
}
