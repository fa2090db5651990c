// Arrays and texture objects.

#include <kernelab_sim/texture_api.h>

#include "sim/cudart/server/copies.hpp"
#include "sim/report/texture_faults.hpp"

namespace kernelab::sim::cudart {
namespace {

namespace limits = machine::limits;
using machine::AddressMode;
using machine::Image;
using machine::Texture;

/// An image without a size, unless no texture can have this format.
std::optional<Image> image_in(const cudaChannelFormatDesc& format) {
    const int bits = format.x;
    const bool is_float = format.f == cudaChannelFormatKindFloat;
    const bool is_signed = format.f == cudaChannelFormatKindSigned;
    if (is_float && bits == 16) throw machine::Unsupported("half precision");
    if (!is_float && !is_signed && format.f != cudaChannelFormatKindUnsigned) return std::nullopt;
    if (bits != 32 && (is_float || (bits != 8 && bits != 16))) return std::nullopt;

    const unsigned channels = format.y == 0 ? 1 : format.z == 0 ? 2 : 4;
    const int widths[] = {format.x, format.y, format.z, format.w};
    for (unsigned i = 0; i < std::size(widths); ++i) {
        if (widths[i] != (i < channels ? bits : 0)) return std::nullopt;
    }
    const ptx::Type::Kind kind = is_float    ? ptx::Type::floating
                                 : is_signed ? ptx::Type::signed_integer
                                             : ptx::Type::unsigned_integer;
    return Image{.channel = {kind, static_cast<std::uint8_t>(bits)}, .channels = channels};
}

const Image* find_array(const Call& call, Address handle) {
    const auto found = call.runtime.arrays.find(handle);
    return found != call.runtime.arrays.end() ? &found->second : nullptr;
}

cudaError_t allocate_array(Call& call, Address result, Address format, std::size_t width,
                           std::size_t height) {
    if (result == 0 || format == 0 || width == 0 || std::max(width, height) > limits::texture_side)
        return cudaErrorInvalidValue;
    std::optional<Image> image = image_in(call.take<cudaChannelFormatDesc>(format));
    if (!image) return cudaErrorInvalidChannelDescriptor;
    image->width = width;
    image->height = std::max<std::size_t>(height, 1);
    image->pitch = width * image->texel_size();

    const Region* region = allocate_for(call, result, image->pitch * image->height, Space::device);
    if (region == nullptr) return cudaErrorMemoryAllocation;
    image->base = region->base;
    const Address handle = machine::window::handles + region->number * sizeof(Address);
    call.runtime.arrays[handle] = *image;
    return call.give(result, handle);
}

cudaError_t free_array(Call& call, Address handle) {
    const auto& regions = call.runtime.device.memory.regions();
    const std::size_t number = (handle - machine::window::handles) / sizeof(Address);
    call.runtime.arrays.erase(handle);
    return free_after_waiting(call, number < regions.size() ? regions[number]->base : handle);
}

/// Part of an array. Its left edge and its width are in bytes.
struct Rectangle {
    std::size_t left, top, width, height;
};

/// Calls copy(corner, pitch), if the array has that part.
template <class Copy>
cudaError_t copy_part_of(Call& call, Address handle, const Rectangle& part, const Copy& copy) {
    const Image* array = find_array(call, handle);
    if (array == nullptr) return cudaErrorInvalidResourceHandle;
    const auto fits = [](std::size_t start, std::size_t count, std::size_t size) {
        return start <= size && count <= size - start;
    };
    if (!fits(part.left, part.width, array->pitch) || !fits(part.top, part.height, array->height))
        return call.fail(cudaErrorInvalidValue, wording::copy_out_of_array(array->height, array->pitch));
    return copy(array->base + part.top * array->pitch + part.left, array->pitch);
}

template <Waiting waiting>
cudaError_t copy_rows_to_array(Call& call, Address array, std::size_t left, std::size_t top, Address from,
                               std::size_t from_pitch, std::size_t width, std::size_t height, unsigned kind,
                               std::uint64_t stream) {
    return copy_part_of(call, array, {left, top, width, height}, [&](Address corner, std::size_t pitch) {
        return copy_rows<waiting>(call, corner, pitch, from, from_pitch, width, height, kind, stream);
    });
}

cudaError_t copy_rows_from_array(Call& call, Address to, std::size_t to_pitch, Address array,
                                 std::size_t left, std::size_t top, std::size_t width, std::size_t height,
                                 unsigned kind) {
    return copy_part_of(call, array, {left, top, width, height}, [&](Address corner, std::size_t pitch) {
        return copy_rows<Waiting::synchronous>(call, to, to_pitch, corner, pitch, width, height, kind, 0);
    });
}

cudaError_t copy_bytes_to_array(Call& call, Address array, std::size_t left, std::size_t top, Address from,
                                std::size_t bytes, unsigned kind) {
    return copy_part_of(call, array, {left, top, 0, 0}, [&](Address corner, std::size_t) {
        return copy_rows<Waiting::synchronous>(call, corner, bytes, from, bytes, bytes, 1, kind, 0);
    });
}

/// Of linear or pitched memory.
std::optional<Image> image_over_buffer(const cudaResourceDesc& resource) {
    const bool is_linear = resource.resType == cudaResourceTypeLinear;
    const auto& [linear, pitched] = std::tie(resource.res.linear, resource.res.pitch2D);
    std::optional<Image> image = image_in(is_linear ? linear.desc : pitched.desc);
    if (!image) return std::nullopt;
    image->base = reinterpret_cast<Address>(is_linear ? linear.devPtr : pitched.devPtr);
    image->width = is_linear ? linear.sizeInBytes / image->texel_size() : pitched.width;
    image->height = is_linear ? 1 : pitched.height;
    image->pitch = is_linear ? linear.sizeInBytes : pitched.pitchInBytes;
    return image;
}

std::optional<Fault> check_layout(const Call& call, const Image& image, cudaResourceType type) {
    const Region* region = call.runtime.device.memory.find(image.base);
    if (region == nullptr || region->is_freed) return wording::texels_not_on_device();
    if (image.base % limits::texture_alignment != 0)
        return wording::texels_misaligned(limits::texture_alignment);
    if (type != cudaResourceTypePitch2D) return std::nullopt;
    if (std::min(image.width, image.height) == 0 ||
        std::max(image.width, image.height) > limits::texture_side)
        return wording::bad_texture_size(limits::texture_side);
    if (image.pitch % limits::texture_pitch_alignment != 0 || image.pitch < image.width * image.texel_size())
        return wording::bad_texture_pitch(image.pitch, limits::texture_pitch_alignment);
    return std::nullopt;
}

AddressMode address_mode_of(cudaTextureAddressMode mode) {
    return mode == cudaAddressModeWrap     ? AddressMode::wrap
           : mode == cudaAddressModeMirror ? AddressMode::mirror
           : mode == cudaAddressModeBorder ? AddressMode::border
                                           : AddressMode::clamp;
}

cudaError_t add_texture(Call& call, Address result, const Image& image, cudaResourceType type,
                        const cudaTextureDesc& sampling) {
    if (std::optional<Fault> fault = check_layout(call, image, type))
        return call.fail(cudaErrorInvalidValue, std::move(*fault));
    if (sampling.sRGB != 0) throw machine::Unsupported("sRGB textures");
    const Texture texture{
        .image = image,
        .is_linear_memory = type == cudaResourceTypeLinear,
        .address_modes = {address_mode_of(sampling.addressMode[0]), address_mode_of(sampling.addressMode[1])},
        .has_normalized_coordinates = sampling.normalizedCoords != 0,
        .is_filtered = sampling.filterMode == cudaFilterModeLinear,
        .normalizes_integers = sampling.readMode == cudaReadModeNormalizedFloat,
        .border_colour = std::to_array(sampling.borderColor)};
    if (texture.normalizes_integers && image.channel.bits == 32)
        return call.fail(cudaErrorInvalidNormSetting, wording::cannot_normalize());
    if (texture.is_filtered && !texture.gives_floats())
        return call.fail(cudaErrorInvalidFilterSetting, wording::cannot_filter());
    return call.give(result, call.runtime.device.add_texture(texture));
}

cudaError_t create_texture(Call& call, Address result, Address resource_at, Address sampling_at,
                           Address view) {
    if (view != 0) throw machine::Unsupported("views of a texture");
    if (result == 0 || resource_at == 0 || sampling_at == 0) return cudaErrorInvalidValue;
    const auto resource = call.take<cudaResourceDesc>(resource_at);
    const auto sampling = call.take<cudaTextureDesc>(sampling_at);
    if (resource.resType == cudaResourceTypeLinear || resource.resType == cudaResourceTypePitch2D) {
        const std::optional<Image> image = image_over_buffer(resource);
        return image ? add_texture(call, result, *image, resource.resType, sampling)
                     : call.fail(cudaErrorInvalidChannelDescriptor, wording::bad_channel_format());
    }
    const Image* array = find_array(call, reinterpret_cast<Address>(resource.res.array.array));
    return array != nullptr ? add_texture(call, result, *array, cudaResourceTypeArray, sampling)
                            : cudaErrorInvalidResourceHandle;
}

cudaError_t destroy_texture(Call& call, std::uint64_t handle) {
    if (handle == 0) return cudaSuccess;
    Texture* texture = call.runtime.device.find_texture(handle);
    if (texture == nullptr || texture->is_destroyed) return cudaErrorInvalidValue;
    texture->is_destroyed = true;
    texture->destroyed_at = call.message.place;
    return cudaSuccess;
}

}  // namespace

void add_texture_services(Services& services) {
    services.insert({
        {"cudaMallocArray", service<allocate_array>},
        {"cudaFreeArray", service<free_array>},
        {"cudaMemcpy2DToArray", service<copy_rows_to_array<Waiting::synchronous>>},
        {"cudaMemcpy2DToArrayAsync", service<copy_rows_to_array<Waiting::asynchronous>>},
        {"cudaMemcpy2DFromArray", service<copy_rows_from_array>},
        {"cudaMemcpyToArray", service<copy_bytes_to_array>},
        {"cudaCreateTextureObject", service<create_texture>},
        {"cudaDestroyTextureObject", service<destroy_texture>},
    });
}

}  // namespace kernelab::sim::cudart
