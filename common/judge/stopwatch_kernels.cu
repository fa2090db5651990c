#include "judge/stopwatch_kernels.hpp"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <type_traits>

namespace kernelab::judge {

namespace {

constexpr unsigned threads = 256;

unsigned blocks_for(std::size_t items) { return static_cast<unsigned>(items / threads + 1); }

template <typename T>
__global__ void fill_with_noise(T* data, std::size_t size, Noise noise) {
    const std::size_t i = static_cast<std::size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
    // CUDA 12.1 makes no bfloat16 of an int. A double holds every int exactly.
    using Exact = std::conditional_t<std::is_integral_v<T>, int, double>;
    if (i < size) data[i] = static_cast<T>(static_cast<Exact>(noise.whole(i)));
}

__global__ void gather_samples(const char* data, const std::size_t* indices, std::size_t count,
                               std::size_t width, char* picked) {
    const std::size_t k = static_cast<std::size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
    if (k >= count) return;
    for (std::size_t byte = 0; byte < width; ++byte)
        picked[k * width + byte] = data[indices[k] * width + byte];
}

}  // namespace

template <typename T>
void fill(T* data, std::size_t size, Noise noise) {
    fill_with_noise<<<blocks_for(size), threads>>>(data, size, noise);
}

template void fill(float*, std::size_t, Noise);
template void fill(double*, std::size_t, Noise);
template void fill(int*, std::size_t, Noise);
template void fill(unsigned*, std::size_t, Noise);
template void fill(unsigned char*, std::size_t, Noise);
template void fill(__half*, std::size_t, Noise);
template void fill(__nv_bfloat16*, std::size_t, Noise);

void gather(const void* data, const std::size_t* indices, std::size_t count, std::size_t element_size,
            void* picked) {
    gather_samples<<<blocks_for(count), threads>>>(static_cast<const char*>(data), indices, count,
                                                   element_size, static_cast<char*>(picked));
}

}  // namespace kernelab::judge
