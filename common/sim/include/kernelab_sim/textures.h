// Fetches from texture objects.

#pragma once

#include <kernelab_sim/texture_api.h>

namespace kernelab_sim {

/// Four channels, as the texture unit returns them: each a float's bits or an integer.
struct Texel {
    unsigned channels[4];
};

enum class Lookup { by_index, in_row, in_plane };
Texel fetch(cudaTextureObject_t texture, Lookup lookup, double x, double y, bool as_float);

template <class T>
__attribute__((always_inline)) inline T fetch_as(cudaTextureObject_t texture, Lookup lookup, double x,
                                                 double y) {
    constexpr bool is_float = __is_same(Channel<T>, float);
    const Texel texel = fetch(texture, lookup, x, y, is_float);
    T result;
    if constexpr (is_float) {
        __builtin_memcpy(&result, &texel, sizeof result);
    } else {
        using C = Channel<T>;
        const C narrow[] = {C(texel.channels[0]), C(texel.channels[1]), C(texel.channels[2]),
                            C(texel.channels[3])};
        __builtin_memcpy(&result, narrow, sizeof result);
    }
    return result;
}

}  // namespace kernelab_sim

template <class T>
T tex1Dfetch(cudaTextureObject_t texture, int index) {
    return kernelab_sim::fetch_as<T>(texture, kernelab_sim::Lookup::by_index, index, 0);
}
template <class T>
T tex1D(cudaTextureObject_t texture, float x) {
    return kernelab_sim::fetch_as<T>(texture, kernelab_sim::Lookup::in_row, x, 0);
}
template <class T>
T tex2D(cudaTextureObject_t texture, float x, float y) {
    return kernelab_sim::fetch_as<T>(texture, kernelab_sim::Lookup::in_plane, x, y);
}
