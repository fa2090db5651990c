// Copying and filling. Other services do so too, on the program's behalf.

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/cudart/server/runtime.hpp"

namespace kernelab::sim::cudart {

enum class Waiting : std::uint8_t { synchronous, asynchronous };

/// cudaMemcpy2D(), or its asynchronous form, which alone looks at the stream.
template <Waiting waiting>
cudaError_t copy_rows(Call& call, Address to, std::size_t to_pitch, Address from, std::size_t from_pitch,
                      std::size_t width, std::size_t height, unsigned kind, std::uint64_t stream);

/// Stores what a library's kernel would have, as work in the stream.
cudaError_t fill_with(Call& call, Address to, std::span<const std::byte> contents, std::uint64_t stream);

}  // namespace kernelab::sim::cudart
