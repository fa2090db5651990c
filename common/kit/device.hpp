// The CUDA device that the program runs on.

#pragma once

#include <cstddef>
#include <string>

namespace kernelab::kit {

struct Device {
    std::string name;
    bool simulated = false;
    int major = 0;  ///< of the compute capability
    int minor = 0;
    int multiprocessors = 0;
    std::size_t memory_bytes = 0;
    std::size_t l2_bytes = 0;
    double peak_bytes_per_second = 0;
    double peak_flops = 0;  ///< in single precision, without tensor cores
};

/// The current device. Throws UsageError, with the cause and the way out, where there is none.
Device describe_device();

std::size_t free_device_bytes();

}  // namespace kernelab::kit
