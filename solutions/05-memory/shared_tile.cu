// The turn is made in shared memory, so a warp both reads and writes global memory along a row.

#include "kit/check.hpp"
#include "memory.hpp"

[[maybe_unused]] constexpr unsigned side = 32;       // of a tile, and the width of a block
[[maybe_unused]] constexpr unsigned block_rows = 8;  // so each thread moves side / block_rows elements

__global__ void turn_tiles(const float* in, float* out, std::size_t rows, std::size_t columns) {
    // BEGIN SOLUTION: read this block's tile by rows, and write its columns as rows of `out`.
    __shared__ float tile[side][side];
    const std::size_t top = blockIdx.y * side;
    const std::size_t left = blockIdx.x * side;
    const unsigned x = threadIdx.x;

    for (unsigned y = threadIdx.y; y < side; y += block_rows) {
        if (top + y < rows && left + x < columns) tile[y][x] = in[(top + y) * columns + left + x];
    }
    __syncthreads();

    // In `out` the tile's corner is at row `left`, column `top`, and x still runs along a row.
    for (unsigned y = threadIdx.y; y < side; y += block_rows) {
        if (left + y < columns && top + x < rows) out[(left + y) * rows + top + x] = tile[x][y];
    }
    // END SOLUTION
}

void transpose_shared_tile(const float* in, float* out, std::size_t rows, std::size_t columns) {
    // BEGIN SOLUTION: launch a block for each tile.
    if (rows == 0 || columns == 0) return;

    const auto tiles = [](std::size_t length) { return static_cast<unsigned>((length + side - 1) / side); };
    turn_tiles<<<dim3(tiles(columns), tiles(rows)), dim3(side, block_rows)>>>(in, out, rows, columns);
    CUDA_CHECK(cudaGetLastError());
    // END SOLUTION
}
