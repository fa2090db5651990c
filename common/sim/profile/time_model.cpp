#include "sim/profile/time_model.hpp"

#include <algorithm>

#include "sim/machine/limits.hpp"
#include "sim/profile/request_cost.hpp"

namespace kernelab::sim::profile {
namespace {

constexpr double copy_latency_us = 5;
constexpr double launch_latency_us = 3;
constexpr double memory_bytes_per_us = 2.0 * memory_clock_khz / 1000 * memory_bus_bits / 8;
/// By route. On the device each byte is both read and written.
constexpr double copied_bytes_per_us[] = {6'000, 12'000, memory_bytes_per_us / 2};

std::uint64_t issue_cycles(const Counters& counted) {
    const std::uint64_t requests = counted.global_load_requests + counted.global_store_requests +
                                   counted.shared_load_requests + counted.shared_store_requests +
                                   counted.constant_requests + counted.texture_requests;
    const std::uint64_t replays =
        counted.shared_load_bank_conflicts + counted.shared_store_bank_conflicts + counted.constant_replays;
    const std::uint64_t waits =
        counted.warp_operations + 20 * counted.barriers + counted.shared_atomics + 4 * counted.global_atomics;
    return counted.warp_steps + requests + replays + waits;
}

}  // namespace

double modelled_copy_us(std::size_t bytes, Route route) {
    return copy_latency_us + static_cast<double>(bytes) / copied_bytes_per_us[static_cast<int>(route)];
}

// The slower of moving every sector, with no cache, and of issuing one thing a cycle on each multiprocessor.
double modelled_kernel_us(const Counters& counters, unsigned multiprocessors) {
    const auto bytes =
        static_cast<double>(sector_size * (counters.global_load_sectors + counters.global_store_sectors));
    const double moving_us = bytes / memory_bytes_per_us * machine::limits::multiprocessors;
    const double issuing_us = static_cast<double>(issue_cycles(counters)) / (core_clock_khz / 1000.0);
    return launch_latency_us + std::max(moving_us, issuing_us) / multiprocessors;
}

}  // namespace kernelab::sim::profile
