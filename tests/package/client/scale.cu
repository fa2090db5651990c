// Never edit this file: see CMakeLists.txt.

#include "kit/check.hpp"

__global__ void scale_elements(const float* x, float* y, int n, float factor) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] = factor * x[i];
}

void scale(const float* x, float* y, int n, float factor) {
    scale_elements<<<(n + BLOCK - 1) / BLOCK, BLOCK>>>(x, y, n, factor);
    CUDA_CHECK(cudaGetLastError());
}
