// A spare column ends the bank conflicts, and a larger tile keeps many loads in flight for each thread.

#include "kit/check.hpp"
#include "memory.hpp"

[[maybe_unused]] constexpr unsigned side = 64;
[[maybe_unused]] constexpr unsigned block_rows = 8;

__global__ void turn_padded_tiles(const float* in, float* out, std::size_t rows, std::size_t columns) {
    // BEGIN SOLUTION: as in shared_tile.cu, but with no bank conflict, and with loops that unroll.
    __shared__ float tile[side][side + 1];  // each row starts one bank further on than the last
    // Blocks that run together lie down a column of `in`, so their stores join up into long runs of `out`.
    const std::size_t top = blockIdx.x * side;
    const std::size_t left = blockIdx.y * side;
    const unsigned x = threadIdx.x;

    // The count is a constant and the body has no branch, so all the loads start before the first is back.
#pragma unroll
    for (unsigned step = 0; step < side; step += block_rows) {
        const unsigned y = step + threadIdx.y;
        tile[y][x] = top + y < rows && left + x < columns ? in[(top + y) * columns + left + x] : 0.0f;
    }
    __syncthreads();

#pragma unroll
    for (unsigned step = 0; step < side; step += block_rows) {
        const unsigned y = step + threadIdx.y;
        const float element = tile[x][y];
        if (left + y < columns && top + x < rows) out[(left + y) * rows + top + x] = element;
    }
    // END SOLUTION
}

void transpose_padded_tile(const float* in, float* out, std::size_t rows, std::size_t columns) {
    // BEGIN SOLUTION: launch a block for each tile.
    if (rows == 0 || columns == 0) return;

    const auto tiles = [](std::size_t length) { return static_cast<unsigned>((length + side - 1) / side); };
    turn_padded_tiles<<<dim3(tiles(rows), tiles(columns)), dim3(side, block_rows)>>>(in, out, rows, columns);
    CUDA_CHECK(cudaGetLastError());
    // END SOLUTION
}
