// While a block multiplies one slice, the next is on its way from global memory. Two slices take turns in
// shared memory, so one barrier a slice is enough, and nearly every instruction is a multiply-add.

#include <cstdint>

#include "kit/check.hpp"
#include "matmul.hpp"
#include "prefetcher.cuh"

namespace {

using Slice = SliceOf<128, 128, 16>;
constexpr unsigned patch_rows = 16;
constexpr unsigned patch_columns = 8;
constexpr unsigned threads = (Slice::rows / patch_rows) * (Slice::columns / patch_columns);
constexpr unsigned blocks_per_multiprocessor = 2;

// BEGIN SOLUTION: bring your quads from warp_tiles.cu, now patch_rows x patch_columns sums a thread.
constexpr unsigned quad = 4;
constexpr unsigned lanes_down = 4;
constexpr unsigned lanes_across = 8;
constexpr unsigned warps_across = Slice::columns / (lanes_across * patch_columns);

// One thread's share of the tile. Every index into sums_ is a constant once the loops are unrolled.
class Patch {
public:
    __device__ Patch() {
        const unsigned warp = threadIdx.x / warp_size;
        const unsigned lane = threadIdx.x % warp_size;
        first_row_ = warp / warps_across * lanes_down * patch_rows + lane / lanes_across * quad;
        first_column_ = warp % warps_across * lanes_across * patch_columns + lane % lanes_across * quad;
    }

    __device__ void add_product(const Slice& slice) {
#pragma unroll
        for (unsigned step = 0; step < Slice::depth; ++step) {
            float from_a[patch_rows];
            float from_b[patch_columns];
#pragma unroll
            for (unsigned i = 0; i < patch_rows; i += quad)
                load_floats<quad>(&from_a[i], &slice.a[step][row(i)]);
#pragma unroll
            for (unsigned j = 0; j < patch_columns; j += quad)
                load_floats<quad>(&from_b[j], &slice.b[step][column(j)]);
            add_outer_product(from_a, from_b);
        }
    }

    template <unsigned width>
    __device__ void store(float* c, Shape shape, Position corner) const {
#pragma unroll
        for (unsigned i = 0; i < patch_rows; ++i) {
#pragma unroll
            for (unsigned j = 0; j < patch_columns; j += width) {
                const Position at{corner.row + row(i), corner.column + column(j)};
                if (at.row >= shape.m || at.column >= shape.n) continue;
                // One float at a time. This happens once, and wide stores make the kernel slower on an H200.
                float* const to = c + at.row * shape.n + at.column;
#pragma unroll
                for (unsigned k = 0; k < width; ++k) to[k] = sums_[i][j + k];
            }
        }
    }

private:
    __device__ unsigned row(unsigned i) const { return first_row_ + i / quad * lanes_down * quad + i % quad; }
    __device__ unsigned column(unsigned j) const {
        return first_column_ + j / quad * lanes_across * quad + j % quad;
    }

    // Odd rows run backwards, so each multiply-add shares an operand with the last and need not fetch it.
    __device__ void add_outer_product(const float* from_a, const float* from_b) {
#pragma unroll
        for (unsigned i = 0; i < patch_rows; ++i) {
#pragma unroll
            for (unsigned turn = 0; turn < patch_columns; ++turn) {
                const unsigned j = i % 2 == 0 ? turn : patch_columns - 1 - turn;
                sums_[i][j] += from_a[i] * from_b[j];
            }
        }
    }

    unsigned first_row_;
    unsigned first_column_;
    float sums_[patch_rows][patch_columns] = {};
};
// END SOLUTION

// `width` is how many floats each access to global memory moves: 4 or 1.
template <unsigned width>
__global__ void __launch_bounds__(threads, blocks_per_multiprocessor)
    tuned_product(const float* a, const float* b, float* c, Shape shape) {
    // BEGIN SOLUTION: with a Prefetcher and two slices, fetch the next slice before you multiply this one.
    __shared__ Slice slices[2];
    const Position corner = tile_corner(shape, Slice::rows, Slice::columns);
    Prefetcher<Slice, threads, width> prefetcher(a, b, shape, corner);
    Patch patch;

    std::size_t left = prefetcher.slice_count(shape);
    prefetcher.store(slices[left % 2]);
    for (; left > 0; --left) {
        if (left > 1) prefetcher.fetch();
        __syncthreads();  // this slice is whole, and nobody still reads the other
        patch.add_product(slices[left % 2]);
        prefetcher.store(slices[1 - left % 2]);  // in the last round, nobody will read it
    }
    patch.store<width>(c, shape, corner);
    // END SOLUTION
}

}  // namespace

void multiply_tuned(const float* a, const float* b, float* c, Shape shape) {
    if (shape.m == 0 || shape.n == 0) return;
    const unsigned blocks = tile_count(shape, Slice::rows, Slice::columns);
    // BEGIN SOLUTION: launch the kernel of width 4 instead, if every row of all three matrices is aligned.
    const auto aligned = [](const float* p) {
        return reinterpret_cast<std::uintptr_t>(p) % sizeof(float4) == 0;
    };
    if (aligned(a) && aligned(b) && aligned(c) && shape.n % 4 == 0 && shape.k % 4 == 0) {
        tuned_product<4><<<blocks, threads>>>(a, b, c, shape);
    } else {
        tuned_product<1><<<blocks, threads>>>(a, b, c, shape);
    }
    // END SOLUTION: tuned_product<1><<<blocks, threads>>>(a, b, c, shape);
    CUDA_CHECK(cudaGetLastError());
}
