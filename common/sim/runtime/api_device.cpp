// Questions about the device and its kernels, and settings.

#include <cuda_runtime.h>

#include <map>
#include <optional>

#include "sim/runtime/api.hpp"
#include "sim/runtime/device.hpp"
#include "sim/runtime/memory.hpp"

namespace kernelab::sim {
namespace {

std::optional<std::size_t> device_attribute(cudaDeviceAttr attribute) {
    const cudaDeviceProp& device = device_properties();
    switch (attribute) {
        case cudaDevAttrMaxThreadsPerBlock: return device.maxThreadsPerBlock;
        case cudaDevAttrMaxBlockDimX: return device.maxThreadsDim[0];
        case cudaDevAttrMaxBlockDimY: return device.maxThreadsDim[1];
        case cudaDevAttrMaxBlockDimZ: return device.maxThreadsDim[2];
        case cudaDevAttrMaxGridDimX: return device.maxGridSize[0];
        case cudaDevAttrMaxGridDimY: return device.maxGridSize[1];
        case cudaDevAttrMaxGridDimZ: return device.maxGridSize[2];
        case cudaDevAttrMaxSharedMemoryPerBlock: return device.sharedMemPerBlock;
        case cudaDevAttrMaxSharedMemoryPerBlockOptin: return device.sharedMemPerBlockOptin;
        case cudaDevAttrMaxSharedMemoryPerMultiprocessor: return device.sharedMemPerMultiprocessor;
        case cudaDevAttrReservedSharedMemoryPerBlock: return device.reservedSharedMemPerBlock;
        case cudaDevAttrTotalConstantMemory: return device.totalConstMem;
        case cudaDevAttrWarpSize: return device.warpSize;
        case cudaDevAttrMaxPitch: return device.memPitch;
        case cudaDevAttrMaxRegistersPerBlock: return device.regsPerBlock;
        case cudaDevAttrMaxRegistersPerMultiprocessor: return device.regsPerMultiprocessor;
        case cudaDevAttrClockRate: return core_clock_khz;
        case cudaDevAttrMemoryClockRate: return memory_clock_khz;
        case cudaDevAttrTextureAlignment: return device.textureAlignment;
        case cudaDevAttrTexturePitchAlignment: return device.texturePitchAlignment;
        case cudaDevAttrMultiProcessorCount: return device.multiProcessorCount;
        case cudaDevAttrGlobalMemoryBusWidth: return device.memoryBusWidth;
        case cudaDevAttrL2CacheSize: return device.l2CacheSize;
        case cudaDevAttrMaxThreadsPerMultiProcessor: return device.maxThreadsPerMultiProcessor;
        case cudaDevAttrMaxBlocksPerMultiprocessor: return device.maxBlocksPerMultiProcessor;
        case cudaDevAttrAsyncEngineCount: return device.asyncEngineCount;
        case cudaDevAttrComputeCapabilityMajor: return device.major;
        case cudaDevAttrComputeCapabilityMinor: return device.minor;
        case cudaDevAttrGpuOverlap:
        case cudaDevAttrCanMapHostMemory:
        case cudaDevAttrConcurrentKernels:
        case cudaDevAttrUnifiedAddressing:
        case cudaDevAttrStreamPrioritiesSupported:
        case cudaDevAttrManagedMemory:
        case cudaDevAttrConcurrentManagedAccess:
        case cudaDevAttrMemoryPoolsSupported: return 1;
        case cudaDevAttrKernelExecTimeout:
        case cudaDevAttrIntegrated:
        case cudaDevAttrComputeMode:
        case cudaDevAttrEccEnabled:
        case cudaDevAttrPciBusId:
        case cudaDevAttrPciDeviceId:
        case cudaDevAttrPciDomainId:
        case cudaDevAttrTccDriver:
        case cudaDevAttrIsMultiGpuBoard:
        case cudaDevAttrPageableMemoryAccess:
        case cudaDevAttrCooperativeLaunch: return 0;
    }
    return std::nullopt;
}

/// They are kept to be read back, and limit nothing.
constinit std::size_t device_limits[] = {1 << 10, 1 << 20, 8 << 20, 2, 2048};

}  // namespace

std::size_t& shared_allowance(const void* kernel) {
    static auto& allowances = *new std::map<const void*, std::size_t>;
    return allowances[kernel];
}

}  // namespace kernelab::sim

using kernelab::sim::ApiCall;
using kernelab::sim::device_properties;

extern "C" {

cudaError_t cudaGetDeviceCount(int* count) { return ApiCall().give(count, 1); }
cudaError_t cudaGetDevice(int* device) { return ApiCall().give(device, 0); }
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp*) { return ApiCall().give(device, 0); }
cudaError_t cudaSetDevice(int device) { return ApiCall().require(device == 0, cudaErrorInvalidDevice); }
cudaError_t cudaDeviceCanAccessPeer(int* can, int, int) { return ApiCall().give(can, 0); }
cudaError_t cudaDriverGetVersion(int* version) { return ApiCall().give(version, CUDART_VERSION); }
cudaError_t cudaRuntimeGetVersion(int* version) { return ApiCall().give(version, CUDART_VERSION); }

// Preferences, which a device is free to ignore.
cudaError_t cudaSetDeviceFlags(unsigned) { return cudaSuccess; }
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache) { return cudaSuccess; }
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) { return cudaSuccess; }
cudaError_t cudaFuncSetCacheConfig(const void*, cudaFuncCache) { return cudaSuccess; }

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
    const ApiCall call;
    return device == 0 ? call.give(properties, device_properties()) : call.fail(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
    const ApiCall call;
    if (device != 0) return call.fail(cudaErrorInvalidDevice);
    const std::optional<std::size_t> found = kernelab::sim::device_attribute(attribute);
    return found ? call.give(value, *found) : call.fail(cudaErrorInvalidValue);
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
    return ApiCall().give(
        limit <= cudaLimitDevRuntimePendingLaunchCount ? &kernelab::sim::device_limits[limit] : nullptr,
        value);
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
    const ApiCall call;
    if (limit > cudaLimitDevRuntimePendingLaunchCount) return call.fail(cudaErrorInvalidValue);
    return call.give(value, kernelab::sim::device_limits[limit]);
}

cudaError_t cudaDeviceReset() {
    using namespace kernelab::sim;
    const ApiCall call;
    wait_for_device();
    const Place place = calling_place();
    for_each_live_region([&](Region& region) {
        if (region.number == 0) return;
        free_region(region, place);
        region.freed_by_reset = true;
    });
    set_sticky_error(cudaSuccess);
    return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
    const ApiCall call;
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
    if (static_cast<size_t>(value) > device_properties().sharedMemPerBlockOptin)
        return call.fail(cudaErrorInvalidValue);
    return call.give(&kernelab::sim::shared_allowance(kernel), value);
}

// Registers and static shared memory are known only to nvcc. The most that allows full occupancy stands in.
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
    const ApiCall call;
    const cudaDeviceProp& device = device_properties();
    const size_t allowed = kernelab::sim::shared_allowance(kernel);
    return call.give(
        attributes,
        cudaFuncAttributes{.maxThreadsPerBlock = device.maxThreadsPerBlock,
                           .numRegs = device.regsPerMultiprocessor / device.maxThreadsPerMultiProcessor,
                           .ptxVersion = 10 * device.major,
                           .binaryVersion = 10 * device.major,
                           .maxDynamicSharedSizeBytes =
                               static_cast<int>(allowed != 0 ? allowed : device.sharedMemPerBlock)});
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int block_size,
                                                          size_t dynamic_shared) {
    const ApiCall call;
    if (block_size <= 0) return call.fail(cudaErrorInvalidValue);
    const bool fits = dynamic_shared <= std::max(device_properties().sharedMemPerBlock,
                                                 kernelab::sim::shared_allowance(kernel));
    return call.give(blocks, fits ? kernelab::sim::blocks_per_multiprocessor(block_size, dynamic_shared) : 0);
}

}  // extern "C"
