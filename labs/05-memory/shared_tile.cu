// The turn is made in shared memory, so a warp both reads and writes global memory along a row.

#include "kit/check.hpp"
#include "memory.hpp"

[[maybe_unused]] constexpr unsigned side = 32;       // of a tile, and the width of a block
[[maybe_unused]] constexpr unsigned block_rows = 8;  // so each thread moves side / block_rows elements

__global__ void turn_tiles(const float* in, float* out, std::size_t rows, std::size_t columns) {
    // TODO: read this block's tile by rows, and write its columns as rows of `out`.
}

void transpose_shared_tile(const float* in, float* out, std::size_t rows, std::size_t columns) {
    // TODO: launch a block for each tile.
}
