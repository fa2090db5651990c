// Making arrays and texture objects.

#include <kernelab_sim/abi.h>

#include <deque>
#include <map>
#include <optional>

#include "sim/runtime/api.hpp"
#include "sim/runtime/device.hpp"
#include "sim/runtime/journal.hpp"
#include "sim/runtime/memory.hpp"
#include "sim/runtime/textures.hpp"
#include "sim/runtime/wording.hpp"

namespace kernelab::sim {
namespace {

std::deque<Texture>& textures() {
    static auto& all = *new std::deque<Texture>;
    return all;
}

/// An array's handle is the address of its texels.
std::map<cudaArray_const_t, Image>& arrays() {
    static auto& all = *new std::map<cudaArray_const_t, Image>;
    return all;
}

/// One, two or four equal channels of 8, 16 or 32 bits.
bool is_valid(const cudaChannelFormatDesc& format) {
    const int bits = format.x;
    if (format.f == cudaChannelFormatKindFloat && bits == 16) kernelab_sim::unsupported("half precision");
    const bool is_integer =
        format.f == cudaChannelFormatKindSigned || format.f == cudaChannelFormatKindUnsigned;
    const bool has_size = is_integer ? bits == 8 || bits == 16 || bits == 32
                                     : format.f == cudaChannelFormatKindFloat && bits == 32;
    return has_size && (format.y == 0 || format.y == bits) && format.z == format.w &&
           (format.z == 0 || format.z == format.y);
}

std::optional<Image> image_of(const cudaResourceDesc& resource) {
    if (resource.resType == cudaResourceTypePitch2D) {
        const auto& [base, format, width, height, pitch] = resource.res.pitch2D;
        return Image{reinterpret_cast<std::uintptr_t>(base), format, width, height, pitch};
    }
    if (resource.resType == cudaResourceTypeLinear) {
        const auto& [base, format, bytes] = resource.res.linear;
        Image image{.base = reinterpret_cast<std::uintptr_t>(base), .format = format, .pitch = bytes};
        image.width = bytes / std::max<std::size_t>(image.texel_size(), 1);
        return image;
    }
    const auto found = arrays().find(resource.res.array.array);
    return found != arrays().end() ? std::optional(found->second) : std::nullopt;
}

struct Objection {
    cudaError_t error;
    std::string reason;
};

std::optional<Objection> object_to(const Image& image, cudaResourceType type) {
    const cudaDeviceProp& device = device_properties();
    if (!is_valid(image.format))
        return Objection{
            cudaErrorInvalidChannelDescriptor,
            "The channel format is not one that a texture can have. Use cudaCreateChannelDesc<T>()."};
    const Region* region = find_region(image.base);
    if (region == nullptr || region->freed)
        return Objection{cudaErrorInvalidValue, "The texels are not in device memory."};
    if (type == cudaResourceTypeArray) return std::nullopt;
    if (image.base % device.textureAlignment != 0)
        return Objection{cudaErrorInvalidValue, "The texels must start at a multiple of " +
                                                    amount(device.textureAlignment, "byte") + "."};
    if (type == cudaResourceTypeLinear) return std::nullopt;
    if (image.width == 0 || image.height == 0)
        return Objection{cudaErrorInvalidValue, "The texture is empty."};
    if (image.pitch % device.texturePitchAlignment != 0 || image.pitch / image.texel_size() < image.width) {
        return Objection{cudaErrorInvalidValue, "The pitch is " + amount(image.pitch, "byte") +
                                                    ", but it must hold a row and be a multiple of " +
                                                    number(device.texturePitchAlignment) +
                                                    ". cudaMallocPitch() gives such a pitch."};
    }
    return std::nullopt;
}

std::optional<Objection> object_to(const cudaTextureDesc& sampling, const cudaChannelFormatDesc& format) {
    if (sampling.sRGB != 0) kernelab_sim::unsupported("sRGB textures");
    const bool normalizes = sampling.readMode == cudaReadModeNormalizedFloat;
    if (normalizes && format.x == 32)
        return Objection{cudaErrorInvalidNormSetting,
                         "Only integers of 8 or 16 bits can be read as normalized floats."};
    if (sampling.filterMode == cudaFilterModeLinear && !normalizes && format.f != cudaChannelFormatKindFloat)
        return Objection{
            cudaErrorInvalidFilterSetting,
            "Linear filtering needs floats. Use cudaFilterModePoint, or cudaReadModeNormalizedFloat."};
    return std::nullopt;
}

/// Calls `copy` with the address and the pitch of a rectangle in an array, if that lies within it.
template <class Copy>
cudaError_t with_rectangle(const ApiCall& call, cudaArray_const_t array, std::size_t byte, std::size_t row,
                           std::size_t width, std::size_t height, const Copy& copy) {
    const auto found = arrays().find(array);
    if (found == arrays().end()) return call.fail(cudaErrorInvalidResourceHandle);
    const Image& image = found->second;
    if (byte > image.pitch || width > image.pitch - byte || row > image.height ||
        height > image.height - row) {
        return call.fail(cudaErrorInvalidValue,
                         {.kind = "bad-copy",
                          .message = "The copy runs out of the array, which has " +
                                     amount(image.height, "row") + " of " + amount(image.pitch, "byte") + ".",
                          .cause = "An array is sized in texels, but a copy's width is in bytes."});
    }
    return copy(reinterpret_cast<void*>(image.base + row * image.pitch + byte), image.pitch);
}

}  // namespace

Texture* find_texture(cudaTextureObject_t handle) {
    return handle - 1 < textures().size() ? &textures()[handle - 1] : nullptr;
}

}  // namespace kernelab::sim

using kernelab::sim::ApiCall;
using kernelab::sim::arrays;
using kernelab::sim::with_rectangle;

extern "C" {

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width,
                            size_t height, unsigned) {
    const ApiCall call;
    const auto longest_side = static_cast<size_t>(kernelab::sim::device_properties().maxTexture1D);
    if (array == nullptr || format == nullptr || width == 0 || std::max(width, height) > longest_side)
        return call.fail(cudaErrorInvalidValue);
    if (!kernelab::sim::is_valid(*format)) return call.fail(cudaErrorInvalidChannelDescriptor);
    kernelab::sim::Image image{.format = *format, .width = width, .height = std::max<size_t>(height, 1)};
    image.pitch = width * image.texel_size();
    void* texels = nullptr;
    if (const cudaError_t error = cudaMalloc(&texels, image.pitch * image.height); error != cudaSuccess)
        return error;
    image.base = reinterpret_cast<std::uintptr_t>(texels);
    arrays()[static_cast<cudaArray_t>(texels)] = image;
    return call.give(array, texels);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
    const ApiCall call;
    arrays().erase(array);
    return cudaFree(array);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t byte, size_t row, const void* from, size_t pitch,
                                size_t width, size_t height, cudaMemcpyKind kind) {
    return with_rectangle(ApiCall(), to, byte, row, width, height, [&](void* corner, size_t own_pitch) {
        return cudaMemcpy2D(corner, own_pitch, from, pitch, width, height, kind);
    });
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t byte, size_t row, const void* from, size_t pitch,
                                     size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
    return with_rectangle(ApiCall(), to, byte, row, width, height, [&](void* corner, size_t own_pitch) {
        return cudaMemcpy2DAsync(corner, own_pitch, from, pitch, width, height, kind, stream);
    });
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t byte, size_t row,
                                  size_t width, size_t height, cudaMemcpyKind kind) {
    return with_rectangle(ApiCall(), from, byte, row, width, height, [&](void* corner, size_t own_pitch) {
        return cudaMemcpy2D(to, pitch, corner, own_pitch, width, height, kind);
    });
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t byte, size_t row, const void* from, size_t bytes,
                              cudaMemcpyKind kind) {
    return with_rectangle(ApiCall(), to, byte, row, 0, 0,
                          [&](void* corner, size_t) { return cudaMemcpy(corner, from, bytes, kind); });
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling, const cudaResourceViewDesc* view) {
    using namespace kernelab::sim;
    const ApiCall call;
    if (view != nullptr) kernelab_sim::unsupported("views of a texture");
    if (resource == nullptr || sampling == nullptr) return call.fail(cudaErrorInvalidValue);
    const std::optional<Image> image = image_of(*resource);
    if (!image) return call.fail(cudaErrorInvalidResourceHandle);
    std::optional<Objection> objection = object_to(*image, resource->resType);
    if (!objection) objection = object_to(*sampling, image->format);
    if (objection) {
        return call.fail(objection->error,
                         {.kind = "bad-texture",
                          .message = objection->reason,
                          .cause = "No texture was made. Start both descriptions from zeros, with `= {}`."});
    }
    textures().push_back({*image, *sampling, resource->resType == cudaResourceTypeLinear});
    return call.give(texture, textures().size());
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t handle) {
    using namespace kernelab::sim;
    const ApiCall call;
    if (handle == 0) return cudaSuccess;
    Texture* texture = find_texture(handle);
    if (texture == nullptr || texture->destroyed) return call.fail(cudaErrorInvalidValue);
    texture->destroyed = true;
    texture->destroyed_at = calling_place();
    return cudaSuccess;
}

}  // extern "C"
