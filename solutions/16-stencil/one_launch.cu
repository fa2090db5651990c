// The loop over the steps moves into the kernel. A barrier over the whole grid stands for a launch's end.

#include <cooperative_groups.h>

#include <algorithm>

#include "cell.cuh"
#include "kit/check.hpp"
#include "stencil.hpp"

namespace cg = cooperative_groups;

// A full device's barrier takes longer if its threads are in more blocks, so the blocks are large.
[[maybe_unused]] constexpr int threads = 512;

// Takes the steps from `first` to `last - 1`. Here `now` must not be `const __restrict__`: that promises the
// compiler that nothing writes the array during the launch.
__global__ void step_many_times(float* even, float* odd, Plate plate, float rate, int first, int last) {
    // BEGIN SOLUTION: in each step, call step_cell() with a grid stride, and then wait for the whole grid.
    const cg::grid_group grid = cg::this_grid();
    const int cells = plate.width * plate.height;
    const int first_cell = blockIdx.x * blockDim.x + threadIdx.x;
    const int stride = gridDim.x * blockDim.x;

    for (int step = first; step < last; ++step) {
        const float* now = step % 2 == 0 ? even : odd;
        float* next = step % 2 == 0 ? odd : even;
        for (int i = first_cell; i < cells; i += stride)
            step_cell(now, next, i % plate.width, i / plate.width, plate, rate);
        grid.sync();  // threads without a cell come here too
    }
    // END SOLUTION
}

// The most blocks of step_many_times that the device can hold at once.
int resident_blocks() {
    // BEGIN SOLUTION: ask how many fit on a multiprocessor, and how many multiprocessors there are.
    int device = 0;
    int multiprocessors = 0;
    int blocks_on_each = 0;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
    CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_on_each, step_many_times, threads, 0));
    return multiprocessors * blocks_on_each;
    // END SOLUTION: return 0;
}

void heat_cooperatively(float* even, float* odd, Plate plate, float rate, int steps, int batch) {
    // BEGIN SOLUTION: make a cooperative launch for each batch of steps.
    if (is_empty(plate)) return;
    const int blocks = std::min(divide_up(plate.width * plate.height, threads), resident_blocks());
    const auto* kernel = reinterpret_cast<const void*>(step_many_times);
    for (int first = 0; first < steps;) {
        int last = first + std::min(batch, steps - first);
        void* arguments[] = {&even, &odd, &plate, &rate, &first, &last};
        CUDA_CHECK(cudaLaunchCooperativeKernel(kernel, blocks, threads, arguments));
        first = last;
    }
    // END SOLUTION
}
