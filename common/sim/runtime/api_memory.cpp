// Allocating and freeing.

#include "sim/runtime/api.hpp"
#include "sim/runtime/device.hpp"
#include "sim/runtime/hazards.hpp"
#include "sim/runtime/journal.hpp"
#include "sim/runtime/wording.hpp"

namespace kernelab::sim {
namespace {

cudaError_t allocate(const ApiCall& call, void** pointer, std::size_t bytes, Space space) {
    if (call.give(pointer, nullptr) != cudaSuccess) return cudaErrorInvalidValue;
    if (bytes == 0) return cudaSuccess;
    const Place place = calling_place();
    const Region* region = allocate_region(bytes, space, place);
    if (region == nullptr) {
        add_note("out-of-memory", place,
                 std::string(call.name()) + " failed: " + amount(bytes, "byte") +
                     " do not fit. The simulated device has " +
                     amount(device_properties().totalGlobalMem, "byte") + ", of which " +
                     number(device_bytes_in_use()) + " are in use. Use a smaller size.");
        return call.fail(cudaErrorMemoryAllocation);
    }
    *pointer = reinterpret_cast<void*>(region->base);
    return cudaSuccess;
}

cudaError_t free_after_waiting(const ApiCall& call, void* pointer) {
    if (pointer != nullptr) wait_for_device();
    const cudaError_t error = free_allocation(pointer, call.name());
    return error == cudaSuccess ? call.done() : call.fail(error);
}

Region* find_symbol(const void* symbol) {
    Region* region = find_region(symbol);
    return region != nullptr && region->is_variable ? region : nullptr;
}

}  // namespace

cudaError_t free_allocation(void* pointer, const std::string& function) {
    if (pointer == nullptr) return cudaSuccess;
    Region* const region = find_region(pointer);
    const Place place = calling_place();
    if (region != nullptr && region->freed_by_reset) {
        add_note("bad-free", place,
                 function + " failed, because cudaDeviceReset() has freed everything. Call that last.");
        return cudaErrorInvalidValue;
    }
    if (region != nullptr && region->freed) {
        add_fault({.kind = "use-after-free",
                   .place = place,
                   .other = region->freed_at,
                   .title = "use-after-free in " + function,
                   .message = capitalized(region_name(*region)) + " is freed a second time.",
                   .cause = "Free it once. Do two pointers, or two copies of an object, own it?"});
        return cudaErrorInvalidValue;
    }
    const bool is_allocation =
        region != nullptr && region->number != 0 && region->base == reinterpret_cast<std::uintptr_t>(pointer);
    if (!is_allocation || (region->space == Space::pinned) != (function == "cudaFreeHost")) {
        add_note("bad-free", place,
                 function + " failed, because the pointer is not one that " +
                     (function == "cudaFreeHost" ? "cudaMallocHost" : "cudaMalloc") + " returned.");
        return cudaErrorInvalidValue;
    }
    free_region(*region, place);
    return cudaSuccess;
}

}  // namespace kernelab::sim

using kernelab::sim::allocate;
using kernelab::sim::ApiCall;
using kernelab::sim::Region;
using kernelab::sim::Space;

extern "C" {

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
    return allocate(ApiCall(), pointer, bytes, Space::device);
}
cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t) {
    return allocate(ApiCall(), pointer, bytes, Space::device);
}
cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned) {
    return allocate(ApiCall(), pointer, bytes, Space::managed);
}
cudaError_t cudaMallocHost(void** pointer, size_t bytes) {
    return allocate(ApiCall(), pointer, bytes, Space::pinned);
}
cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned) {
    return allocate(ApiCall(), pointer, bytes, Space::pinned);
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
    const ApiCall call;
    if (pitch == nullptr) return call.fail(cudaErrorInvalidValue);
    *pitch = (width + 511) / 512 * 512;
    size_t bytes = 0;
    return allocate(call, pointer, __builtin_mul_overflow(*pitch, height, &bytes) ? SIZE_MAX : bytes,
                    Space::device);
}

cudaError_t cudaFree(void* pointer) { return kernelab::sim::free_after_waiting(ApiCall(), pointer); }
cudaError_t cudaFreeHost(void* pointer) { return kernelab::sim::free_after_waiting(ApiCall(), pointer); }

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t handle) {
    using namespace kernelab::sim;
    const ApiCall call;
    Stream* stream = find_stream(handle);
    if (stream == nullptr) return call.fail(cudaErrorInvalidResourceHandle);
    enqueue(*stream);
    if (Region* region = find_region(pointer); region != nullptr && region->shadow != nullptr) {
        check_against_pending_work(*region, {0, region->size, true, stream, 0, calling_place()});
    }
    const cudaError_t error = free_allocation(pointer, call.name());
    return call.require(error == cudaSuccess, error);
}

cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned) {
    using namespace kernelab::sim;
    const ApiCall call;
    const auto base = reinterpret_cast<std::uintptr_t>(pointer);
    if (pointer == nullptr || bytes == 0) return call.fail(cudaErrorInvalidValue);
    if (find_region(base) != nullptr || find_region(base + bytes - 1) != nullptr) {
        return call.fail(cudaErrorHostMemoryAlreadyRegistered);
    }
    adopt_region(base, bytes, Space::pinned, false).allocated_at = calling_place();
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(void* pointer) {
    using namespace kernelab::sim;
    const ApiCall call;
    Region* region = find_region(pointer);
    if (region == nullptr || region->number != 0 || region->is_variable)
        return call.fail(cudaErrorHostMemoryNotRegistered);
    wait_for_device();
    disown_region(*region);
    return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void** on_device, void* on_host, unsigned) {
    const ApiCall call;
    const Region* region = kernelab::sim::find_region(on_host);
    return region != nullptr && region->host_can_touch() ? call.give(on_device, on_host)
                                                         : call.fail(cudaErrorInvalidValue);
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
    const ApiCall call;
    const size_t size = kernelab::sim::device_properties().totalGlobalMem;
    if (free != nullptr) *free = size - kernelab::sim::device_bytes_in_use();
    if (total != nullptr) *total = size;
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
    const ApiCall call;
    void* const address = const_cast<void*>(pointer);
    const Region* region = kernelab::sim::find_region(pointer);
    if (region == nullptr || region->freed || !region->holds(reinterpret_cast<std::uintptr_t>(pointer), 1)) {
        return call.give(attributes, cudaPointerAttributes{cudaMemoryTypeUnregistered, -2, nullptr, address});
    }
    const cudaMemoryType type = region->space == Space::pinned    ? cudaMemoryTypeHost
                                : region->space == Space::managed ? cudaMemoryTypeManaged
                                                                  : cudaMemoryTypeDevice;
    return call.give(attributes,
                     cudaPointerAttributes{type, 0, address, region->host_can_touch() ? address : nullptr});
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
    const ApiCall call;
    Region* region = kernelab::sim::find_symbol(symbol);
    if (region == nullptr) return call.fail(cudaErrorInvalidSymbol);
    region->address_was_asked = true;
    return call.give(pointer, const_cast<void*>(symbol));
}

cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
    const ApiCall call;
    const Region* region = kernelab::sim::find_symbol(symbol);
    return region != nullptr ? call.give(bytes, region->size) : call.fail(cudaErrorInvalidSymbol);
}

// Managed memory is always where it is wanted, so hints only have to be valid.
cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise, int) {
    const ApiCall call;
    const Region* region = kernelab::sim::find_region(pointer);
    return call.require(region != nullptr && region->space == Space::managed && !region->freed &&
                        region->holds(reinterpret_cast<std::uintptr_t>(pointer), bytes));
}

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, int device, cudaStream_t) {
    return cudaMemAdvise(pointer, bytes, cudaMemAdviseSetPreferredLocation, device);
}

}  // extern "C"
