#include "sim/profile/resources.hpp"

#include <algorithm>

#include "sim/machine/limits.hpp"

namespace kernelab::sim::profile {
namespace {

namespace limits = machine::limits;
using machine::warp_size;

/// Each of a multiprocessor's four schedulers has a quarter of the registers, and gives them out in eights.
constexpr unsigned schedulers = 4;
constexpr unsigned register_granule = 8;
constexpr unsigned registers_per_lane = limits::registers_per_block / schedulers / warp_size;
/// Beside the live values ptxas needs a stack pointer and descriptors. It takes more to hide latency with,
/// unless that would cost a kernel its full occupancy.
constexpr unsigned fixed_registers = 4;
constexpr unsigned spare_registers = 6;
constexpr unsigned full_occupancy_registers =
    limits::registers_per_block / limits::threads_per_multiprocessor;

unsigned divide_up(unsigned value, unsigned divisor) { return (value + divisor - 1) / divisor; }

unsigned resident_warps(unsigned registers) {
    return registers_per_lane / (divide_up(registers, register_granule) * register_granule) * schedulers;
}

}  // namespace

unsigned estimated_registers(const machine::Kernel& kernel) {
    const unsigned needed = kernel.registers.most_live + fixed_registers;
    const unsigned wanted =
        std::min(needed + spare_registers, needed <= full_occupancy_registers ? full_occupancy_registers
                                                                              : limits::registers_per_thread);
    if (kernel.max_threads == 0) return wanted;
    const unsigned warps = divide_up(std::min(kernel.max_threads, limits::threads_per_block), warp_size) *
                           std::clamp(kernel.min_blocks, 1U, limits::blocks_per_multiprocessor);
    const unsigned resident = std::min(warps, limits::threads_per_multiprocessor / warp_size);
    return std::min(
        wanted, registers_per_lane / divide_up(resident, schedulers) / register_granule * register_granule);
}

unsigned most_threads_with(unsigned registers) {
    return std::min(resident_warps(std::clamp(registers, 1U, limits::registers_per_thread)) * warp_size,
                    limits::threads_per_block);
}

Resources estimate_resources(const machine::Kernel& kernel, unsigned threads, std::size_t dynamic_shared) {
    const unsigned registers = estimated_registers(kernel);
    const unsigned warps = divide_up(threads, warp_size);
    // The block does start, so an estimate that leaves no room for it is too high.
    const unsigned blocks =
        std::min(limits::resident_blocks(threads, kernel.static_shared_bytes + dynamic_shared),
                 std::max(resident_warps(registers) / warps, 1U));
    return {.registers = registers,
            .local_bytes = kernel.routines[0].stack_bytes,
            .resident_blocks = blocks,
            .occupancy_percent = 100 * blocks * warps * warp_size / limits::threads_per_multiprocessor};
}

}  // namespace kernelab::sim::profile
