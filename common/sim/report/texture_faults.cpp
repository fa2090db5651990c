#include "sim/report/texture_faults.hpp"

namespace kernelab::sim::wording {
namespace {

Fault texture_not_made(std::string reason) {
    return {.kind = "bad-texture",
            .message = std::move(reason),
            .cause = "No texture was made. Start both descriptions from zeros, with `= {}`."};
}

Fault of_fetch(const char* kind, const std::string& who, const char* what, const char* cause) {
    return {.kind = kind, .title = kind, .message = capitalized(who) + " " + what, .cause = cause};
}

}  // namespace

Fault bad_channel_format() {
    return texture_not_made(
        "The channel format is not one that a texture can have. Use cudaCreateChannelDesc<T>().");
}

Fault texels_not_on_device() { return texture_not_made("The texels are not in device memory."); }

Fault texels_misaligned(std::size_t alignment) {
    return texture_not_made("The texels must start at a multiple of " + amount(alignment, "byte") + ".");
}

Fault bad_texture_size(std::size_t longest_side) {
    return texture_not_made("A texture's width and height must be from 1 to " + number(longest_side) + ".");
}

Fault bad_texture_pitch(std::size_t pitch, std::size_t alignment) {
    return texture_not_made("The pitch is " + amount(pitch, "byte") +
                            ", but it must hold a row and be a multiple of " + number(alignment) +
                            ". cudaMallocPitch() gives such a pitch.");
}

Fault cannot_normalize() {
    return texture_not_made("Only integers of 8 or 16 bits can be read as normalized floats.");
}

Fault cannot_filter() {
    return texture_not_made(
        "Linear filtering needs floats. Use cudaFilterModePoint, or cudaReadModeNormalizedFloat.");
}

Fault copy_of_array(const std::string& role) {
    return {
        .kind = "bad-copy",
        .message = "The " + role + " is a cudaArray_t, which is a handle and not the address of its texels.",
        .cause = "Use cudaMemcpy2DToArray() or cudaMemcpy2DFromArray()."};
}

Fault copy_out_of_array(std::size_t rows, std::size_t row_bytes) {
    return {.kind = "bad-copy",
            .message = "The copy runs out of the array, which has " + amount(rows, "row") + " of " +
                       amount(row_bytes, "byte") + ".",
            .cause = "An array is sized in texels, but a copy's width is in bytes."};
}

Fault unknown_texture(const std::string& who) {
    return of_fetch("bad-texture", who, "read a texture that was never made.",
                    "Did cudaCreateTextureObject() succeed?");
}

Fault destroyed_texture(const std::string& who, const Place& destroyed_at) {
    Fault fault = of_fetch("use-after-free", who, "read a texture that has been destroyed.",
                           "Destroy a texture only after its last use.");
    fault.other = destroyed_at;
    return fault;
}

Fault wrong_fetch(const std::string& who) {
    return of_fetch(
        "bad-texture", who, "read a texture with the wrong function.",
        "tex1Dfetch() is for linear memory, and tex1D() and tex2D() are for arrays and pitched memory.");
}

Fault wrong_texel_type(const std::string& who, bool wants_floats) {
    return of_fetch(
        "bad-texture", who,
        wants_floats ? "asked for floats from a texture that gives integers."
                     : "asked for integers from a texture that gives floats.",
        "A fetch converts nothing. Its type must agree with the channel format and the read mode.");
}

}  // namespace kernelab::sim::wording
