// Launches every kernel of the solutions of labs 03 to 07, whose counts are compared with Nsight Compute's in
// solutions.tsv. With the argument `whole` the sizes fill their warps, tiles and loops, and with `ragged`
// they do not. docs/evidence.md says how to measure it.

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "kit/buffer.hpp"

// One compile serves them all, with a namespace for each, since they use the same names.
// clang-format off
namespace vectors {
#include "vectors.hpp"
namespace add_stage {
#include "03-vectors/add.cu"
}
namespace keep_on_device {
#include "03-vectors/keep_on_device.cu"
}
namespace multiply_stage {
#include "03-vectors/multiply.cu"
}
namespace round_trip {
#include "03-vectors/round_trip.cu"
}
namespace wide {
#include "03-vectors/wide.cu"
}
}  // namespace vectors

namespace matrices {
#include "matrices.hpp"
#include "warp_sum.cuh"
namespace blocks {
#include "04-matrices/blocks.cu"
}
namespace by_thread {
#include "04-matrices/by_thread.cu"
}
namespace by_warp {
#include "04-matrices/by_warp.cu"
}
namespace one_block {
#include "04-matrices/one_block.cu"
}
namespace tuned {
#include "04-matrices/tuned.cu"
}
namespace sum_variant {
#define VARIANT_SUM
#include "04-matrices/own_variant.cu"
#undef VARIANT_SUM
}
namespace dot_variant {
#define VARIANT_DOT
#include "04-matrices/own_variant.cu"
#undef VARIANT_DOT
}
namespace column_means_variant {
#define VARIANT_COLUMN_MEANS
#include "04-matrices/own_variant.cu"
#undef VARIANT_COLUMN_MEANS
}
namespace transpose_variant {
#define VARIANT_TRANSPOSE
#include "04-matrices/own_variant.cu"
#undef VARIANT_TRANSPOSE
}
namespace product_variant {
#define VARIANT_PRODUCT
#include "04-matrices/own_variant.cu"
#undef VARIANT_PRODUCT
}
}  // namespace matrices

namespace memory {
#include "memory.hpp"
namespace constant {
#include "05-memory/constant.cu"
}
namespace dynamic_shared {
#include "05-memory/dynamic_shared.cu"
}
namespace managed {
#include "05-memory/managed.cu"
}
namespace naive {
#include "05-memory/naive.cu"
}
namespace padded_tile {
#include "05-memory/padded_tile.cu"
}
namespace shared_tile {
#include "05-memory/shared_tile.cu"
}
namespace strided {
#include "05-memory/strided.cu"
}
}  // namespace memory

namespace reduction {
#include "reduction.hpp"
#include "block_reduce.cuh"
namespace arg_min_stage {
#include "06-reduction/arg_min.cu"
}
namespace atomics {
#include "06-reduction/atomics.cu"
}
namespace dot {
#include "06-reduction/dot.cu"
}
namespace no_divergence {
#include "06-reduction/no_divergence.cu"
}
namespace shuffles {
#include "06-reduction/shuffles.cu"
}
namespace tree {
#include "06-reduction/tree.cu"
}
namespace two_largest_variant {
#define VARIANT_TWO_LARGEST
#include "06-reduction/own_variant.cu"
#undef VARIANT_TWO_LARGEST
}
namespace max_count_variant {
#define VARIANT_MAX_COUNT
#include "06-reduction/own_variant.cu"
#undef VARIANT_MAX_COUNT
}
namespace softmax_variant {
#define VARIANT_SOFTMAX
#include "06-reduction/own_variant.cu"
#undef VARIANT_SOFTMAX
}
namespace variance_variant {
#define VARIANT_VARIANCE
#include "06-reduction/own_variant.cu"
#undef VARIANT_VARIANCE
}
}  // namespace reduction

namespace matmul {
#include "matmul.hpp"
#include "tiling.cuh"
#include "slice.cuh"
#include "prefetcher.cuh"
namespace coalesced {
#include "07-matmul/coalesced.cu"
}
namespace naive {
#include "07-matmul/naive.cu"
}
namespace register_tiles {
#include "07-matmul/register_tiles.cu"
}
namespace shared_tiles {
#include "07-matmul/shared_tiles.cu"
}
namespace tuned {
#include "07-matmul/tuned.cu"
}
namespace warp_tiles {
#include "07-matmul/warp_tiles.cu"
}
}  // namespace matmul
// clang-format on

namespace {

using kernelab::kit::DeviceBuffer;

struct Work {
    std::size_t n;
    std::size_t rows;
    std::size_t columns;
    matmul::Shape shape;

    const float* host = nullptr;
    const float* a = nullptr;
    const float* b = nullptr;
    float* out = nullptr;
};

void run_vectors(const Work& w) {
    using namespace vectors;
    std::vector<float> result(w.n);
    add_stage::add(w.a, w.b, w.out, w.n);
    keep_on_device::iterate(w.host, w.host, result.data(), w.n, 1);
    multiply_stage::multiply(w.a, w.b, w.out, w.n, 4);
    round_trip::add_from_host(w.host, w.host, result.data(), w.n);
    wide::add_wide(w.a, w.b, w.out, w.n);
}

void run_matrices(const Work& w) {
    using namespace matrices;
    for (const auto stage :
         {blocks::add_in_blocks, one_block::add_in_one_block, by_thread::multiply_by_thread,
          by_warp::multiply_by_warp, tuned::multiply_tuned, sum_variant::hard_task, dot_variant::hard_task,
          column_means_variant::hard_task, transpose_variant::hard_task})
        stage(w.a, w.b, w.out, w.rows, w.columns);
    product_variant::hard_task(w.a, w.b, w.out, w.rows, w.shape.k);
    sum_variant::easy_task(w.a, w.b, 2, w.out, w.rows, w.columns);
}

void run_memory(const Work& w) {
    using namespace memory;
    strided::copy_strided(w.a, w.out, w.n / 4, 4);
    constant::filter_with_constant(w.a, w.out, w.n / 4, w.host, 16);
    dynamic_shared::filter_with_shared(w.a, w.out, w.n / 4, w.host, 16);
    for (const auto stage :
         {naive::transpose_naive, shared_tile::transpose_shared_tile, padded_tile::transpose_padded_tile})
        stage(w.a, w.out, w.rows, w.columns);

    // A profiler replays the kernel, which is surer in plain device memory.
    std::vector<List> lists;
    for (std::size_t i = 0; i < w.rows; ++i) lists.push_back({w.a + 16 * i, w.n % 2 == 0 ? 16 : i % 13});
    const DeviceBuffer<List> device_lists(lists.data(), lists.size());
    managed::sum_each_list<<<1, managed::threads>>>(device_lists.data(), w.out, lists.size());
}

void run_reduction(const Work& w) {
    using namespace reduction;
    constexpr unsigned slots = 4;
    DeviceBuffer<char> partials(slots * Scratch::slot_bytes);
    const Scratch scratch{partials.data(), slots};
    for (const auto stage : {atomics::sum_with_atomics, tree::sum_with_tree,
                             no_divergence::sum_without_divergence, shuffles::sum_with_shuffles})
        stage(w.a, w.n, w.out);
    dot::sum_tuned(w.a, w.n, w.out, scratch);
    dot::dot_tuned(w.a, w.b, w.n, w.out, scratch);
    arg_min_stage::arg_min(w.a, w.n, reinterpret_cast<Best*>(w.out), scratch);
    for (const auto stage : {two_largest_variant::reduce_variant, max_count_variant::reduce_variant,
                             softmax_variant::reduce_variant, variance_variant::reduce_variant})
        stage(w.a, w.n, reinterpret_cast<Pair*>(w.out), scratch);
}

void run_matmul(const Work& w) {
    using namespace matmul;
    for (const auto stage :
         {naive::multiply_naive, coalesced::multiply_coalesced, shared_tiles::multiply_shared_tiles,
          register_tiles::multiply_register_tiles, warp_tiles::multiply_warp_tiles, tuned::multiply_tuned})
        stage(w.a, w.b, w.out, w.shape);
}

}  // namespace

int main(int argc, char** argv) {
    const bool is_ragged = argc > 1 && std::string_view(argv[1]) == "ragged";
    Work work = is_ragged ? Work{10'007, 75, 301, {70, 101, 45}} : Work{16'384, 64, 1024, {128, 128, 64}};

    std::vector<float> values(1 << 16);
    std::uint32_t state = 1;
    for (float& value : values)
        value = static_cast<float>((state = state * 1664525 + 1013904223) >> 8) * 0x1p-24f;
    const DeviceBuffer<float> a(values.data(), values.size());
    const DeviceBuffer<float> b(values.data(), values.size());
    DeviceBuffer<float> out(values.size());
    work.host = values.data();
    work.a = a.data();
    work.b = b.data();
    work.out = out.data();

    for (const auto lab : {run_vectors, run_matrices, run_memory, run_reduction, run_matmul}) lab(work);
    CUDA_CHECK(cudaDeviceSynchronize());
}
