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
    // TODO: as in register_tiles.cu, but with a Slice, read a quad at a time by load_floats<4>().
}

void multiply_warp_tiles(const float* a, const float* b, float* c, Shape shape) {
    if (shape.m == 0 || shape.n == 0) return;
    warp_tile_product<<<tile_count(shape, tile, tile), threads>>>(a, b, c, shape);
    CUDA_CHECK(cudaGetLastError());
}
