#include "sim/runtime/device.hpp"

#include <algorithm>

namespace kernelab::sim {
namespace {

constexpr double copy_latency_us = 5;
constexpr double launch_latency_us = 3;
constexpr double pageable_bytes_per_us = 6'000;
constexpr double pinned_bytes_per_us = 12'000;

double device_bytes_per_us() {
    return 2.0 * memory_clock_khz / 1000 * device_properties().memoryBusWidth / 8;
}

}  // namespace

const cudaDeviceProp& device_properties() {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    static constexpr cudaDeviceProp properties{
        .name = "Kernelab simulated device",
        .major = 8,
        .multiProcessorCount = 8,
        .warpSize = 32,
        .maxThreadsPerBlock = 1024,
        .maxThreadsDim = {1024, 1024, 64},
        .maxGridSize = {2147483647, 65535, 65535},
        .maxThreadsPerMultiProcessor = 2048,
        .maxBlocksPerMultiProcessor = 32,
        .regsPerBlock = 65536,
        .regsPerMultiprocessor = 65536,
        .totalGlobalMem = size_t{4} << 30,
        .totalConstMem = 64 << 10,
        .sharedMemPerBlock = 48 << 10,
        .sharedMemPerBlockOptin = 163 << 10,
        .sharedMemPerMultiprocessor = 164 << 10,
        .reservedSharedMemPerBlock = 1 << 10,
        .memPitch = 2147483647,
        .textureAlignment = 512,
        .texturePitchAlignment = 32,
        .l2CacheSize = 1 << 20,
        .memoryBusWidth = 128,
        .maxTexture1D = 131072,
        .maxTexture2D = {131072, 131072},
        .asyncEngineCount = 2,
        .concurrentKernels = 1,
        .canMapHostMemory = 1,
        .unifiedAddressing = 1,
        .managedMemory = 1,
        .concurrentManagedAccess = 1,
        .memoryPoolsSupported = 1,
        .streamPrioritiesSupported = 1,
        .clockRate = core_clock_khz,
        .memoryClockRate = memory_clock_khz,
        .deviceOverlap = 1,
    };
#pragma GCC diagnostic pop
    return properties;
}

unsigned blocks_per_multiprocessor(unsigned threads, std::size_t shared_bytes) {
    const cudaDeviceProp& device = device_properties();
    if (threads == 0 || threads > static_cast<unsigned>(device.maxThreadsPerBlock)) return 0;
    const unsigned warps = (threads + warp_size - 1) / warp_size;
    const std::size_t by_warps = device.maxThreadsPerMultiProcessor / warp_size / warps;
    const std::size_t by_shared =
        device.sharedMemPerMultiprocessor / (shared_bytes + device.reservedSharedMemPerBlock);
    return std::min({by_warps, by_shared, static_cast<std::size_t>(device.maxBlocksPerMultiProcessor)});
}

double modelled_copy_us(std::size_t bytes, Route route) {
    const double rate = route == Route::pageable ? pageable_bytes_per_us
                        : route == Route::pinned
                            ? pinned_bytes_per_us
                            : device_bytes_per_us() / 2;  // each byte is read and written
    return copy_latency_us + static_cast<double>(bytes) / rate;
}

// The slower of moving every sector, with no cache, and of issuing one thing a cycle on each multiprocessor.
double modelled_kernel_us(const Counters& counters, unsigned multiprocessors) {
    const std::uint64_t bytes = 32 * (counters.global_load_sectors + counters.global_store_sectors);
    const std::uint64_t cycles =
        counters.warp_steps + counters.warp_operations + 20 * counters.barriers +
        counters.global_load_requests + counters.global_store_requests + counters.shared_load_requests +
        counters.shared_load_bank_conflicts + counters.shared_store_requests +
        counters.shared_store_bank_conflicts + counters.constant_requests + counters.constant_replays +
        counters.texture_requests + counters.shared_atomics + 4 * counters.global_atomics;
    const double bytes_per_us =
        device_bytes_per_us() * multiprocessors / device_properties().multiProcessorCount;
    const double cycles_per_us = core_clock_khz / 1000.0 * multiprocessors;
    return launch_latency_us +
           std::max(static_cast<double>(bytes) / bytes_per_us, static_cast<double>(cycles) / cycles_per_us);
}

}  // namespace kernelab::sim
