// Every piece of memory that a kernel may touch, and the way from an address to it.

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/runtime/shadow.hpp"
#include "sim/runtime/streams.hpp"

namespace kernelab::sim {

enum class Space : std::uint8_t { device, constant, shared, managed, pinned };

/// Fresh managed memory holds this, because the C library may fill it unseen.
inline constexpr unsigned char managed_poison = 0xdb;

/// A copy that may still be running.
struct Transfer {
    std::size_t begin;
    std::size_t end;
    bool writes;
    Ticket ticket;
    Place place;
};

struct Block;

/// An allocation, a __device__, __constant__ or __shared__ variable, or registered host memory.
struct Region {
    std::uintptr_t base = 0;
    std::size_t size = 0;
    Space space = Space::device;
    bool freed = false;
    Shadow* shadow = nullptr;  ///< for shared memory, the running block's
    Serial last_launch = 0;    ///< the first thread of the latest launch that touched it

    bool is_variable = false;
    bool address_was_asked = false;  ///< by cudaGetSymbolAddress(), the host's only way to it
    std::string name;                ///< the variable's, or that of the parameter that it was last passed as
    bool name_is_inside = false;     ///< that parameter points past its start
    std::size_t element_size = 1;
    std::size_t class_alignment = 0;
    Place allocated_at;
    Place freed_at;
    bool freed_by_reset = false;
    std::uint64_t number = 0;  ///< counts allocations

    std::unique_ptr<Shadow> own_shadow;
    const Block* owner = nullptr;  ///< whose shared memory it holds now
    std::vector<Transfer> transfers;
    std::vector<Transfer> hazards;  ///< those that nothing orders before the running launch

    bool holds(std::uintptr_t address, std::size_t bytes) const {
        return address - base < size && bytes <= size - (address - base);
    }
    /// On a GPU, `&variable` in host code is the address of a stand-in in the host's memory.
    bool is_stand_in_on_host() const { return is_variable && space != Space::managed && !address_was_asked; }
    bool host_can_touch() const { return space == Space::managed || space == Space::pinned; }
};

/// Allocations lie far apart in one range of addresses, and a freed one's addresses rest as long as they can.
struct AddressMap {
    static constexpr unsigned slot_shift = 20;

    std::uintptr_t arena = 0;
    std::size_t arena_size = 0;
    Region** slots = nullptr;
    /// Variables and registered memory lie within these two spans, among other things.
    std::uintptr_t variables = 0;
    std::size_t variables_size = 0;
    std::uintptr_t registered = 0;
    std::size_t registered_size = 0;

    bool may_hold(std::uintptr_t address) const {
        return address - arena < arena_size || address - variables < variables_size ||
               address - registered < registered_size;
    }
};
extern AddressMap address_map;

Region* find_outside_arena(std::uintptr_t address);

/// The region that an address lies in or, for a stray one, in the gap beside. Null for other memory.
inline Region* find_region(std::uintptr_t address) {
    const std::uintptr_t offset = address - address_map.arena;
    if (offset < address_map.arena_size) return address_map.slots[offset >> AddressMap::slot_shift];
    return find_outside_arena(address);
}
inline Region* find_region(const volatile void* pointer) {
    return find_region(reinterpret_cast<std::uintptr_t>(pointer));
}

/// Null if the device has no room.
Region* allocate_region(std::size_t bytes, Space space, Place place);
void free_region(Region& region, Place place);

/// Makes known memory that the program already has.
Region& adopt_region(std::uintptr_t base, std::size_t bytes, Space space, bool is_variable);
void disown_region(Region& region);

void for_each_live_region(const std::function<void(Region&)>& visit);
std::size_t device_bytes_in_use();
std::uint64_t allocations_so_far();

/// Restarts the count of the most device memory held at once.
void restart_peak();

}  // namespace kernelab::sim
