// A block for each multiprocessor takes whole rows. The pointers are swapped, in the kernel and on the host.

#include <cooperative_groups.h>

#include <utility>

#include "cell.cuh"
#include "kit/check.hpp"

__global__ void relax(float* in, float* out, Plate plate, float rate, int count) {
    for (int t = 0; t < count; ++t) {
        if (t > 0) cooperative_groups::this_grid().sync();
        for (int y = blockIdx.x; y < plate.height; y += gridDim.x) {
            for (int x = threadIdx.x; x < plate.width; x += blockDim.x) step_cell(in, out, x, y, plate, rate);
        }
        float* const written = out;
        out = in;
        in = written;
    }
}

void heat_cooperatively(float* even, float* odd, Plate plate, float rate, int steps, int batch) {
    cudaDeviceProp device{};
    CUDA_CHECK(cudaGetDeviceProperties(&device, 0));
    while (steps > 0) {
        int count = steps < batch ? steps : batch;
        void* arguments[] = {&even, &odd, &plate, &rate, &count};
        CUDA_CHECK(cudaLaunchCooperativeKernel((void*)relax, device.multiProcessorCount, 256, arguments));
        if (count % 2 == 1) std::swap(even, odd);
        steps -= count;
    }
}
