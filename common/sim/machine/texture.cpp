#include "sim/machine/texture.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace kernelab::sim::machine {
namespace {

constexpr std::int64_t off_the_edge = -1;
/// A filter's weight has eight bits after the point, so this stands for 1.
constexpr int whole_weight = 256;
constexpr double furthest_position = 0x1p40;

/// Along one axis: the two texels that a coordinate lies between, and the second's share of the result.
struct Taps {
    std::array<std::int64_t, 2> indices{};
    int fraction = 0;
};

std::int64_t fold_index(std::int64_t index, std::int64_t size, AddressMode mode) {
    if (index >= 0 && index < size) return index;
    switch (mode) {
        case AddressMode::wrap: return (index % size + size) % size;
        case AddressMode::clamp: return index < 0 ? 0 : size - 1;
        case AddressMode::mirror: {
            const std::int64_t phase = (index < 0 ? -1 - index : index) % (2 * size);
            return std::min(phase, 2 * size - 1 - phase);
        }
        case AddressMode::border: break;
    }
    return off_the_edge;
}

Taps taps_along(const Texture& texture, unsigned axis, double position) {
    const auto size = static_cast<std::int64_t>(axis == 0 ? texture.image.width : texture.image.height);
    AddressMode mode = texture.address_modes[axis];
    if (texture.has_normalized_coordinates) {
        position *= static_cast<double>(size);
    } else if (mode != AddressMode::border) {
        mode = AddressMode::clamp;  // only normalized coordinates wrap or mirror
    }
    position = std::isnan(position) ? 0 : std::clamp(position, -furthest_position, furthest_position);
    if (texture.is_filtered) position -= 0.5;  // a texel's value lies at its centre

    const double below = std::floor(position);
    const auto index = static_cast<std::int64_t>(below);
    return {{fold_index(index, size, mode), fold_index(index + 1, size, mode)},
            texture.is_filtered ? static_cast<int>(std::lround((position - below) * whole_weight)) : 0};
}

Footprint cross_taps(const Image& image, const Taps& across, const Taps& down) {
    // The product is rounded to a weight too, and the other three make up the rest.
    const int both = (across.fraction * down.fraction + whole_weight / 2) / whole_weight;
    const int weights[] = {whole_weight - across.fraction - down.fraction + both, across.fraction - both,
                           down.fraction - both, both};
    Footprint footprint;
    for (unsigned corner = 0; corner < std::size(weights); ++corner) {
        if (weights[corner] == 0) continue;
        const std::int64_t column = across.indices[corner % 2];
        const std::int64_t row = down.indices[corner / 2];
        footprint.addresses[footprint.count] =
            row == off_the_edge || column == off_the_edge
                ? Footprint::border
                : image.base + row * image.pitch + column * image.texel_size();
        footprint.weights[footprint.count++] = weights[corner];
    }
    return footprint;
}

bool has_sign(ptx::Type channel) { return channel.kind == ptx::Type::signed_integer; }

/// The integer of 8 or 16 bits that is read as 1.
int full_scale(ptx::Type channel) { return (1 << (has_sign(channel) ? channel.bits - 1 : channel.bits)) - 1; }

/// The border is held as a texel is. For plain integers that is the low bits of the float, as they are.
std::int32_t border_bits(const Texture& texture, unsigned channel) {
    if (texture.is_linear_memory) return 0;
    const float colour = texture.border_colour[channel];
    if (!texture.normalizes_integers) return std::bit_cast<std::int32_t>(colour);
    const ptx::Type type = texture.image.channel;
    const float within = std::isnan(colour) ? 0 : std::clamp(colour, has_sign(type) ? -1.0F : 0.0F, 1.0F);
    return static_cast<std::int32_t>(std::lrint(within * static_cast<float>(full_scale(type))));
}

/// A channel of a texel, extended to 32 bits.
std::int32_t stored_channel(const Texture& texture, const Region& region, Address texel, unsigned channel) {
    const ptx::Type type = texture.image.channel;
    std::uint32_t bits = 0;
    if (texel == Footprint::border) {
        bits = border_bits(texture, channel);
    } else {
        std::memcpy(&bits, region.at(texel + channel * type.bytes()), type.bytes());
    }
    const int spare = 32 - type.bits;
    return has_sign(type) ? static_cast<std::int32_t>(bits << spare) >> spare
                          : static_cast<std::int32_t>(bits << spare >> spare);
}

std::uint32_t normalized(int value, ptx::Type type) {
    return std::bit_cast<std::uint32_t>(
        std::max(-1.0F, static_cast<float>(value) / static_cast<float>(full_scale(type))));
}

/// What the last bit is worth when a number keeps this many.
double last_bit_of(double value, int bits) {
    return value != 0 && std::isfinite(value) ? std::ldexp(1.0, std::ilogb(value) + 1 - bits) : 1;
}

/// Floats are cut to the 28 bits of the largest, and their sum is rounded with ties away from zero.
float blend_floats(const std::array<float, Footprint::most_texels>& values, const Footprint& footprint) {
    const double unit =
        last_bit_of(std::ranges::max(values, {}, [](float value) { return std::abs(value); }), 28);
    double sum = 0;
    for (unsigned i = 0; i < footprint.count; ++i)
        sum += std::trunc(values[i] / unit) * unit * footprint.weights[i] / whole_weight;
    const double last_bit = last_bit_of(sum, std::numeric_limits<float>::digits);
    return static_cast<float>(std::round(sum / last_bit) * last_bit);
}

/// Integers are blended in 16 bits. `sum` is of the stored values times their weights.
int blend_in_16_bits(int sum, ptx::Type type) {
    constexpr int byte_twice = 0x101;
    if (type.bits == 16) return (sum + whole_weight / 2) >> 8;
    if (!has_sign(type)) return (sum * byte_twice + whole_weight / 2) >> 8;
    return sum + (((sum >> 4) * byte_twice + 1024) >> 11);  // the hardware's way to 32,767 from 127 x 256
}

std::uint32_t sample_channel(const Texture& texture, const Footprint& footprint, const Region& region,
                             unsigned channel) {
    const ptx::Type type = texture.image.channel;
    const auto stored = [&](unsigned i) {
        return stored_channel(texture, region, footprint.addresses[i], channel);
    };
    if (!texture.normalizes_integers) {
        if (footprint.count == 1) return stored(0);
        std::array<float, Footprint::most_texels> values{};
        for (unsigned i = 0; i < footprint.count; ++i) values[i] = std::bit_cast<float>(stored(i));
        return std::bit_cast<std::uint32_t>(blend_floats(values, footprint));
    }
    if (!texture.is_filtered || texture.is_linear_memory) return normalized(stored(0), type);
    int sum = 0;
    for (unsigned i = 0; i < footprint.count; ++i) sum += footprint.weights[i] * stored(i);
    return normalized(blend_in_16_bits(sum, type), {type.kind, 16});
}

}  // namespace

Footprint Texture::footprint(std::int32_t index) const {
    const bool is_inside = index >= 0 && static_cast<std::size_t>(index) < image.width;
    return cross_taps(image, {{is_inside ? index : off_the_edge}}, {});
}

Footprint Texture::footprint(float x, float y) const {
    return cross_taps(image, taps_along(*this, 0, x), taps_along(*this, 1, y));
}

Texel Texture::sample(const Footprint& footprint, const Region& region) const {
    Texel texel{};
    for (unsigned i = 0; i < image.channels; ++i) texel[i] = sample_channel(*this, footprint, region, i);
    return texel;
}

}  // namespace kernelab::sim::machine
