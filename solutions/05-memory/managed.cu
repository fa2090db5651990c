// A pointer to managed memory is good on both sides, so the host can build a linked structure in place.

#include <algorithm>
#include <memory>

#include "kit/check.hpp"
#include "memory.hpp"

[[maybe_unused]] constexpr unsigned threads = 256;

// BEGIN SOLUTION
template <typename T>
std::unique_ptr<T[], cudaError_t (*)(void*)> make_managed(std::size_t count) {
    T* elements = nullptr;
    if (count > 0) CUDA_CHECK(cudaMallocManaged(&elements, count * sizeof(T)));
    return {elements, cudaFree};
}
// END SOLUTION

__global__ void sum_each_list(const List* lists, float* sums, std::size_t count) {
    // BEGIN SOLUTION: sum this thread's list.
    const std::size_t i = static_cast<std::size_t>(blockIdx.x) * threads + threadIdx.x;
    if (i >= count) return;

    const List list = lists[i];
    float sum = 0.0f;
    for (std::size_t k = 0; k < list.length; ++k) sum += list.values[k];
    sums[i] = sum;
    // END SOLUTION
}

void sum_lists(const List* lists, float* sums, std::size_t count) {
    // BEGIN SOLUTION: rebuild the lists in managed memory, launch, and hand back the sums.
    if (count == 0) return;

    std::size_t total = 0;
    for (std::size_t i = 0; i < count; ++i) total += lists[i].length;
    const auto pool = make_managed<float>(total);
    const auto managed_lists = make_managed<List>(count);
    const auto managed_sums = make_managed<float>(count);

    float* unused = pool.get();
    for (std::size_t i = 0; i < count; ++i) {
        managed_lists[i] = {unused, lists[i].length};
        unused = std::copy_n(lists[i].values, lists[i].length, unused);
    }

    const auto blocks = static_cast<unsigned>((count + threads - 1) / threads);
    sum_each_list<<<blocks, threads>>>(managed_lists.get(), managed_sums.get(), count);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());  // no cudaMemcpy follows to do the waiting
    std::copy_n(managed_sums.get(), count, sums);
    // END SOLUTION
}
