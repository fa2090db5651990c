// A pointer to managed memory is good on both sides, so the host can build a linked structure in place.

#include <algorithm>
#include <memory>

#include "kit/check.hpp"
#include "memory.hpp"

[[maybe_unused]] constexpr unsigned threads = 256;

__global__ void sum_each_list(const List* lists, float* sums, std::size_t count) {
    // TODO: sum this thread's list.
}

void sum_lists(const List* lists, float* sums, std::size_t count) {
    // TODO: rebuild the lists in managed memory, launch, and hand back the sums.
}
