// What to say of an access that should not have happened.

#include <kernelab_sim/abi.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "sim/runtime/access.hpp"
#include "sim/runtime/grid.hpp"
#include "sim/runtime/wording.hpp"

namespace kernelab::sim {
namespace {

constexpr std::uintptr_t null_zone = std::uintptr_t{1} << 28;
/// How far a 32-bit index can take a pointer to 16-byte elements.
constexpr std::uintptr_t furthest_index = std::uintptr_t{1} << 36;
constexpr std::uintptr_t just_beside = 256;

bool is_mapped(std::uintptr_t address) {
    const auto page = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
    unsigned char resident = 0;
    return mincore(reinterpret_cast<void*>(address / page * page), 1, &resident) == 0;
}

std::uintptr_t apart(std::uintptr_t a, std::uintptr_t b) { return a < b ? b - a : a - b; }

/// The kernel's parameter that a stray address most likely came from.
const kernelab_sim::Parameter* nearest_parameter(std::uintptr_t address) {
    const kernelab_sim::Parameter* nearest = nullptr;
    std::uintptr_t least = furthest_index;
    for (const kernelab_sim::Parameter& parameter : running_grid().parameters) {
        const std::uintptr_t distance = apart(address, reinterpret_cast<std::uintptr_t>(parameter.pointer));
        if (parameter.element_size == 0 || distance >= least) continue;
        nearest = &parameter;
        least = distance;
    }
    return nearest;
}

/// For an address in no region's gap: the region that it ran off, if one can be told.
const Region* region_run_off(std::uintptr_t address) {
    const kernelab_sim::Parameter* parameter = nearest_parameter(address);
    const bool in_arena = address - address_map.arena < address_map.arena_size;
    if (parameter != nullptr && (in_arena || !is_mapped(address))) return find_region(parameter->pointer);
    if (parameter != nullptr && find_region(parameter->pointer) == nullptr) return nullptr;

    const Region* found = nullptr;  // variables have no gaps between them
    for_each_live_region([&](const Region& region) {
        if (region.is_variable && address - (region.base + region.size) < just_beside) found = &region;
    });
    return found;
}

bool is_host_memory(std::uintptr_t address) {
    const kernelab_sim::Parameter* parameter = nearest_parameter(address);
    const bool from_null = parameter != nullptr && parameter->pointer == nullptr;
    return !from_null && address - address_map.arena >= address_map.arena_size && is_mapped(address) &&
           !Fibre::any_holds(address) && region_run_off(address) == nullptr;
}

std::string who() {
    return hot.thread != nullptr ? capitalized(thread_name(hot.thread->serial)) : "The host";
}
std::string access_noun(Action action) {
    return action == Action::read ? "read" : action == Action::write ? "write" : "atomic";
}
Fault placed(Fault fault) { return hot.thread != nullptr ? in_kernel(std::move(fault)) : fault; }

std::string out_of_bounds_cause(const Region& region, std::uintptr_t address) {
    if (hot.thread == nullptr) return "Check the loop's bounds, and that the size was given in bytes.";
    const Grid& grid = running_grid();
    if (region.base == reinterpret_cast<std::uintptr_t>(kernelab_sim::dynamic_shared.bytes)) {
        return "The launch gave " + amount(region.size, "byte") +
               " of dynamic shared memory. Its size in bytes is the third value in <<<grid, block, bytes>>>.";
    }
    if (address < region.base)
        return "The index is negative. What should threads at the first row or column do?";
    if (region.space == Space::shared)
        return "Is the array as large as the block, and indexed by threadIdx alone?";

    const std::uint64_t threads = grid.block_count * grid.block_size;
    const std::uint64_t elements = region.size / region.element_size;
    if (threads > elements && threads - elements < grid.block_size) {
        return amount(grid.block_count, "block") + " of " + number(grid.block_size) + " make " +
               number(threads) + " threads for " + amount(elements, "element") + ". What should the last " +
               number(threads - elements) + " do? A bounds guard is missing.";
    }
    if (threads <= elements)
        return "Check the index arithmetic and the loop's last round, and that the size was given in bytes.";
    return "The launch has " + amount(threads, "thread") +
           ". Is a bounds guard missing for those past the end, or was the size not given in bytes?";
}

Fault out_of_bounds(const Region& region, std::uintptr_t address, std::size_t size, Action action) {
    const std::string subject = who() + " " + did(action != Action::read) + " ";
    if (region.space == Space::constant && region.holds(address, size)) {
        return {.title = "out-of-bounds write",
                .message = subject + element_name(region, address) + ", which is constant memory.",
                .cause = "Kernels can only read it. Fill it with cudaMemcpyToSymbol()."};
    }
    const std::string width = size > region.element_size ? amount(size, "byte") + " at " : "";
    return {.title = "out-of-bounds " + access_noun(action),
            .message = subject + width + element_name(region, address) + ", which has " +
                       number(region.size / region.element_size) + ".",
            .cause = out_of_bounds_cause(region, address)};
}

Fault stray_pointer(std::uintptr_t address, Action action) {
    const kernelab_sim::Parameter* parameter = nearest_parameter(address);
    const std::string subject = who() + " " + did(action != Action::read) + " ";
    const bool is_named = parameter != nullptr && find_region(parameter->pointer) == nullptr;
    const std::string pointer = is_named ? "`" + std::string(parameter->name) + "`, which" : "a pointer that";
    if (is_host_memory(address) && is_static(address) && !is_named) {
        return {.title = "host-pointer-on-device " + access_noun(action),
                .message = subject + "a global variable of the host's.",
                .cause =
                    "A kernel cannot reach it. Pass its value as an argument, or declare it __device__ or "
                    "__constant__ and set it with cudaMemcpyToSymbol()."};
    }
    if (is_host_memory(address)) {
        return {.title = "host-pointer-on-device " + access_noun(action),
                .message = subject + "through " + pointer + " points to the host's pageable memory.",
                .cause =
                    "A kernel cannot reach it. Pass the pointer from cudaMalloc(), and copy the data with "
                    "cudaMemcpy(). A pointer inside a struct needs the same."};
    }
    Fault fault{.title = "out-of-bounds " + access_noun(action)};
    if (address < null_zone) {
        fault.message = subject + "through " + pointer + " is null.";
        fault.cause = "Was it allocated, and did that cudaMalloc() succeed?";
    } else if (Fibre::any_holds(address)) {
        fault.message = subject + "a local variable that this access cannot reach.";
        fault.cause =
            "Locals belong to one thread, and atomics do not work on them. Use shared or global memory.";
    } else {
        fault.message = subject + "memory that no allocation holds.";
        fault.cause = "The pointer was never set, or the index is wild.";
    }
    return fault;
}

}  // namespace

const char* kind_of_bad_address(const Region* region, std::uintptr_t address) {
    if (region == nullptr) return is_host_memory(address) ? "host-pointer-on-device" : "out-of-bounds";
    if (hot.thread == nullptr && !region->host_can_touch()) return "device-pointer-on-host";
    return region->freed && region->holds(address, 1) ? "use-after-free" : "out-of-bounds";
}

Fault bad_address(const Region* region, std::uintptr_t address, std::size_t size, Action action) {
    const std::string kind = kind_of_bad_address(region, address);
    if (region == nullptr && kind == "out-of-bounds") region = region_run_off(address);
    if (region == nullptr) return placed(stray_pointer(address, action));
    if (kind == "out-of-bounds") return placed(out_of_bounds(*region, address, size, action));

    Fault fault{.title = kind + " " + access_noun(action),
                .message = who() + " " + did(action != Action::read) + " " + element_name(*region, address)};
    if (kind == "use-after-free") {
        fault.other = region->freed_at;
        fault.message += ", which has been freed.";
        fault.cause = "Free a buffer only after its last use.";
    } else {
        fault.message += ", which is in the device's memory.";
        fault.cause = region->is_variable ? "Use cudaMemcpyToSymbol() or cudaMemcpyFromSymbol()."
                                          : "The host cannot reach it. Copy it with cudaMemcpy().";
    }
    return placed(std::move(fault));
}

Fault misaligned(const Region& region, std::uintptr_t address, std::size_t size, Action action) {
    return in_kernel(
        {.title = "misaligned " + access_noun(action),
         .message = who() + " " + did(action != Action::read) + " " + amount(size, "byte") + " at " +
                    element_name(region, address) + ", which is " + amount(address % size, "byte") +
                    " past a multiple of " + number(size) + ".",
         .cause = "An access must start at a multiple of its own size. Pad the rows, or take the ragged "
                  "ends one element at a time."});
}

Fault passed_variable(const Region& variable, const char* parameter) {
    return in_kernel(
        {.title = "host-pointer-on-device",
         .message = "The host passed the address of the device variable " + region_name(variable) + " as `" +
                    parameter + "`. On a GPU that is an address in the host's memory.",
         .cause =
             "Use the variable by its name in the kernel, or get its address from cudaGetSymbolAddress()."});
}

Fault uninitialized(const Region& region, std::uintptr_t address) {
    return in_kernel(
        {.kind = "uninitialized-read",
         .title = "uninitialized-read",
         .message = who() + " read " + element_name(region, address) + ", which nothing has written.",
         .cause =
             region.space == Space::shared
                 ? "Shared memory starts with rubbish in every block. Every element that is read must be "
                   "written first, by threads past the end of the data too."
                 : "Fresh memory is not zero. Clear it with cudaMemset(), store with = before adding "
                   "with +=, or check that the copy to it was whole and counted in bytes."});
}

}  // namespace kernelab::sim
