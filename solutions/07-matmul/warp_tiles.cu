// A thread keeps 8 x 8 sums, fed by four 16-byte loads a step. They are four quads of 4 x 4, spread out so
// that at each load a warp's lanes read one unbroken run of shared memory, and meet in no bank.

#include "kit/check.hpp"
#include "matmul.hpp"
#include "slice.cuh"
#include "tiling.cuh"

constexpr unsigned tile = 128;
constexpr unsigned patch = 8;
constexpr unsigned depth = 8;
constexpr unsigned threads = (tile / patch) * (tile / patch);
using Slice = SliceOf<tile, tile, depth>;

// A warp's lanes stand in 4 rows of 8, each on a quad. So a thread's quads are 16 rows or 32 columns apart.
inline constexpr unsigned quad = 4;
inline constexpr unsigned lanes_down = 4;
inline constexpr unsigned lanes_across = 8;
inline constexpr unsigned warps_across = tile / (lanes_across * patch);

// The bounds hold nvcc to 128 registers a thread, so that two blocks fit on a multiprocessor.
__global__ void __launch_bounds__(threads, 2)
    warp_tile_product(const float* a, const float* b, float* c, Shape shape) {
    // BEGIN SOLUTION: as in register_tiles.cu, but with a Slice, read a quad at a time by load_floats<4>().
    __shared__ Slice slice;
    const Position corner = tile_corner(shape, tile, tile);
    const unsigned warp = threadIdx.x / warp_size;
    const unsigned lane = threadIdx.x % warp_size;
    const unsigned first_row = warp / warps_across * lanes_down * patch + lane / lanes_across * quad;
    const unsigned first_column = warp % warps_across * lanes_across * patch + lane % lanes_across * quad;
    const auto row_of = [=](unsigned i) { return first_row + i / quad * lanes_down * quad + i % quad; };
    const auto column_of = [=](unsigned j) {
        return first_column + j / quad * lanes_across * quad + j % quad;
    };

    float sums[patch][patch] = {};
    for (std::size_t start = 0; start < shape.k; start += depth) {
#pragma unroll
        for (unsigned pass = 0; pass < tile * depth / threads; ++pass) {
            const unsigned i = pass * threads + threadIdx.x;
            slice.a[i % depth][i / depth] =
                element_or_zero(a, shape.m, shape.k, corner.row + i / depth, start + i % depth);
            slice.b[i / tile][i % tile] =
                element_or_zero(b, shape.k, shape.n, start + i / tile, corner.column + i % tile);
        }
        __syncthreads();

#pragma unroll
        for (unsigned step = 0; step < depth; ++step) {
            float from_a[patch];
            float from_b[patch];
            for (unsigned i = 0; i < patch; i += quad) {
                load_floats<quad>(&from_a[i], &slice.a[step][row_of(i)]);
                load_floats<quad>(&from_b[i], &slice.b[step][column_of(i)]);
            }
            for (unsigned i = 0; i < patch; ++i) {
                for (unsigned j = 0; j < patch; ++j) sums[i][j] += from_a[i] * from_b[j];
            }
        }
        __syncthreads();
    }

#pragma unroll
    for (unsigned i = 0; i < patch; ++i) {
        for (unsigned j = 0; j < patch; ++j) {
            const std::size_t row = corner.row + row_of(i);
            const std::size_t column = corner.column + column_of(j);
            if (row < shape.m && column < shape.n) c[row * shape.n + column] = sums[i][j];
        }
    }
    // END SOLUTION
}

void multiply_warp_tiles(const float* a, const float* b, float* c, Shape shape) {
    if (shape.m == 0 || shape.n == 0) return;
    warp_tile_product<<<tile_count(shape, tile, tile), threads>>>(a, b, c, shape);
    CUDA_CHECK(cudaGetLastError());
}
