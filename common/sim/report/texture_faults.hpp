// What to say of textures and arrays that are made or read wrongly. `who` is "block 3, thread 232".

#pragma once

#include <cstddef>
#include <string>

#include "sim/report/phrases.hpp"

namespace kernelab::sim::wording {

// cudaCreateTextureObject() fails.
Fault bad_channel_format();
Fault texels_not_on_device();
Fault texels_misaligned(std::size_t alignment);
Fault bad_texture_size(std::size_t longest_side);
Fault bad_texture_pitch(std::size_t pitch, std::size_t alignment);
Fault cannot_normalize();
Fault cannot_filter();

/// `role` is "source" or "destination".
Fault copy_of_array(const std::string& role);
Fault copy_out_of_array(std::size_t rows, std::size_t row_bytes);

Fault unknown_texture(const std::string& who);
Fault destroyed_texture(const std::string& who, const Place& destroyed_at);
Fault wrong_fetch(const std::string& who);
Fault wrong_texel_type(const std::string& who, bool wants_floats);

}  // namespace kernelab::sim::wording
