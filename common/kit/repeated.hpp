// Device arrays of gigabytes that repeat a short pattern, so that making and checking them takes no time.

#pragma once

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <vector>

#include "kit/buffer.hpp"
#include "kit/validate.hpp"

namespace kernelab::kit {

/// A length for a pattern. It is prime, so an index that is off by a stride or wraps at 2^32 still shows.
inline constexpr std::size_t pattern_length = 1'000'003;

/// Element i is pattern[i % pattern.size()].
template <typename T>
DeviceBuffer<T> repeat_on_device(const std::vector<T>& pattern, std::size_t size) {
    if (pattern.empty()) throw std::invalid_argument("an empty pattern cannot be repeated");
    DeviceBuffer<T> buffer(size);
    std::size_t done = std::min(pattern.size(), size);
    if (done == 0) return buffer;
    CUDA_CHECK(cudaMemcpy(buffer.data(), pattern.data(), done * sizeof(T), cudaMemcpyHostToDevice));
    for (; done < size; done *= 2) {
        const std::size_t bytes = std::min(done, size - done) * sizeof(T);
        CUDA_CHECK(cudaMemcpy(buffer.data() + done, buffer.data(), bytes, cudaMemcpyDeviceToDevice));
    }
    return buffer;
}

/// Each of the first `size` elements of device memory must equal its element of the repeated pattern.
template <typename T>
Problem compare_repeated(const T* actual, std::size_t size, const std::vector<T>& pattern,
                         const Layout& layout = {}) {
    if (pattern.empty()) throw std::invalid_argument("an empty pattern cannot be repeated");
    PinnedBuffer<T> part(pattern.size());
    detail::Mismatches mismatches;
    for (std::size_t start = 0; start < size; start += pattern.size()) {
        const std::size_t count = std::min(pattern.size(), size - start);
        CUDA_CHECK(cudaMemcpy(part.data(), actual + start, count * sizeof(T), cudaMemcpyDeviceToHost));
        if (std::memcmp(part.data(), pattern.data(), count * sizeof(T)) == 0) continue;
        for (std::size_t i = 0; i < count; ++i)
            mismatches.test(start + i, part.data()[i], {static_cast<double>(pattern[i])});
    }
    return mismatches.describe(size, layout);
}

}  // namespace kernelab::kit
