// The runtime API. Nearly all of it is forwarded by name, and server/ has its meaning.

#include <kernelab_sim/api.h>
#include <kernelab_sim/texture_api.h>

#include <utility>

#include "sim/cudart/client/connection.hpp"
#include "sim/cudart/errors.hpp"

using kernelab::sim::cudart::forward;
using kernelab::sim::cudart::last_error;

extern "C" {

const char* cudaGetErrorName(cudaError_t error) { return kernelab::sim::cudart::text_of(error).name; }
const char* cudaGetErrorString(cudaError_t error) {
    return kernelab::sim::cudart::text_of(error).description;
}

cudaError_t cudaPeekAtLastError() {
    if (last_error() != cudaSuccess) forward(__func__);
    return last_error();
}
cudaError_t cudaGetLastError() {
    cudaPeekAtLastError();
    return std::exchange(last_error(), cudaSuccess);
}

// The stream's earlier work is over when the device replies, so a callback can run at once.
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
    const cudaError_t error = forward(__func__, stream);
    if (error == cudaSuccess) function(data);
    return error;
}
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data, unsigned) {
    const cudaError_t error = forward(__func__, stream);
    if (error == cudaSuccess) callback(stream, cudaSuccess, data);
    return error;
}

cudaError_t cudaGetDeviceCount(int* count) { return forward(__func__, count); }
cudaError_t cudaGetDevice(int* device) { return forward(__func__, device); }
cudaError_t cudaSetDevice(int device) { return forward(__func__, device); }
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted) {
    return forward(__func__, device, wanted);
}
cudaError_t cudaSetDeviceFlags(unsigned flags) { return forward(__func__, flags); }
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
    return forward(__func__, properties, device);
}
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
    return forward(__func__, value, attribute, device);
}
cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
    return forward(__func__, can, device, peer);
}
cudaError_t cudaDeviceGetP2PAttribute(int* value, cudaDeviceP2PAttr attribute, int device, int peer) {
    return forward(__func__, value, attribute, device, peer);
}
cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) { return forward(__func__, limit, value); }
cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) { return forward(__func__, value, limit); }
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) { return forward(__func__, preference); }
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig banks) { return forward(__func__, banks); }
cudaError_t cudaCtxResetPersistingL2Cache() { return forward(__func__); }
cudaError_t cudaDriverGetVersion(int* version) { return forward(__func__, version); }
cudaError_t cudaRuntimeGetVersion(int* version) { return forward(__func__, version); }
cudaError_t cudaDeviceSynchronize() { return forward(__func__); }
cudaError_t cudaDeviceReset() { return forward(__func__); }

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
    return forward(__func__, kernel, attribute, value);
}
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
    return forward(__func__, attributes, kernel);
}
cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache preference) {
    return forward(__func__, kernel, preference);
}
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int block_size,
                                                          size_t dynamic_shared) {
    return forward(__func__, blocks, kernel, block_size, dynamic_shared);
}

cudaError_t cudaMalloc(void** pointer, size_t bytes) { return forward(__func__, pointer, bytes); }
cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t stream) {
    return forward(__func__, pointer, bytes, stream);
}
cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
    return forward(__func__, pointer, pitch, width, height);
}
cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned flags) {
    return forward(__func__, pointer, bytes, flags);
}
cudaError_t cudaMallocHost(void** pointer, size_t bytes) { return forward(__func__, pointer, bytes); }
cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned flags) {
    return forward(__func__, pointer, bytes, flags);
}
cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned flags) {
    return forward(__func__, pointer, bytes, flags);
}
cudaError_t cudaHostUnregister(void* pointer) { return forward(__func__, pointer); }
cudaError_t cudaHostGetDevicePointer(void** on_device, void* on_host, unsigned flags) {
    return forward(__func__, on_device, on_host, flags);
}
cudaError_t cudaFree(void* pointer) { return forward(__func__, pointer); }
cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) { return forward(__func__, pointer, stream); }
cudaError_t cudaFreeHost(void* pointer) { return forward(__func__, pointer); }
cudaError_t cudaMemGetInfo(size_t* free, size_t* total) { return forward(__func__, free, total); }
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
    return forward(__func__, attributes, pointer);
}
cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
    return forward(__func__, pointer, symbol);
}
cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) { return forward(__func__, bytes, symbol); }
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, int device, cudaStream_t stream) {
    return forward(__func__, pointer, bytes, device, stream);
}
cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice, int device) {
    return forward(__func__, pointer, bytes, advice, device);
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
    return forward(__func__, to, from, bytes, kind);
}
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return forward(__func__, to, from, bytes, kind, stream);
}
cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
    return forward(__func__, to, to_pitch, from, from_pitch, width, height, kind);
}
cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                              size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
    return forward(__func__, to, to_pitch, from, from_pitch, width, height, kind, stream);
}
cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
    return forward(__func__, symbol, from, bytes, offset, kind);
}
cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
    return forward(__func__, symbol, from, bytes, offset, kind, stream);
}
cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
    return forward(__func__, to, symbol, bytes, offset, kind);
}
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
    return forward(__func__, to, symbol, bytes, offset, kind, stream);
}
cudaError_t cudaMemset(void* to, int value, size_t bytes) { return forward(__func__, to, value, bytes); }
cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
    return forward(__func__, to, value, bytes, stream);
}
cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
    return forward(__func__, to, pitch, value, width, height);
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return forward(__func__, stream); }
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
    return forward(__func__, stream, flags);
}
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
    return forward(__func__, stream, flags, priority);
}
cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
    return forward(__func__, least, greatest);
}
cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   const cudaStreamAttrValue* value) {
    return forward(__func__, stream, attribute, value);
}
cudaError_t cudaStreamDestroy(cudaStream_t stream) { return forward(__func__, stream); }
cudaError_t cudaStreamSynchronize(cudaStream_t stream) { return forward(__func__, stream); }
cudaError_t cudaStreamQuery(cudaStream_t stream) { return forward(__func__, stream); }
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
    return forward(__func__, stream, event, flags);
}

cudaError_t cudaEventCreate(cudaEvent_t* event) { return forward(__func__, event); }
cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
    return forward(__func__, event, flags);
}
cudaError_t cudaEventDestroy(cudaEvent_t event) { return forward(__func__, event); }
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    return forward(__func__, event, stream);
}
cudaError_t cudaEventSynchronize(cudaEvent_t event) { return forward(__func__, event); }
cudaError_t cudaEventQuery(cudaEvent_t event) { return forward(__func__, event); }
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
    return forward(__func__, milliseconds, start, end);
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width,
                            size_t height, unsigned flags) {
    return forward(__func__, array, format, width, height, flags);
}
cudaError_t cudaFreeArray(cudaArray_t array) { return forward(__func__, array); }
cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t byte, size_t row, const void* from, size_t pitch,
                                size_t width, size_t height, cudaMemcpyKind kind) {
    return forward(__func__, to, byte, row, from, pitch, width, height, kind);
}
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t byte, size_t row, const void* from, size_t pitch,
                                     size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
    return forward(__func__, to, byte, row, from, pitch, width, height, kind, stream);
}
cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t byte, size_t row,
                                  size_t width, size_t height, cudaMemcpyKind kind) {
    return forward(__func__, to, pitch, from, byte, row, width, height, kind);
}
cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t byte, size_t row, const void* from, size_t bytes,
                              cudaMemcpyKind kind) {
    return forward(__func__, to, byte, row, from, bytes, kind);
}
cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling,
                                    const struct cudaResourceViewDesc* view) {
    return forward(__func__, texture, resource, sampling, view);
}
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) { return forward(__func__, texture); }

}  // extern "C"
