// How long the simulated device takes over things. These times are a model, and never a measurement.

#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/report.hpp"

namespace kernelab::sim::profile {

inline constexpr int core_clock_khz = 1'000'000;
inline constexpr int memory_clock_khz = 4'000'000;
inline constexpr int memory_bus_bits = 128;

enum class Route : std::uint8_t { pageable, pinned, on_device };
double modelled_copy_us(std::size_t bytes, Route route);
double modelled_kernel_us(const Counters& counters, unsigned multiprocessors);

}  // namespace kernelab::sim::profile
