// From addresses in the program to lines of the user's source.

#pragma once

#include <cstdint>
#include <vector>

#include "sim/report.hpp"

extern "C" const char __executable_start[], _end[];  // NOLINT: the linker's names

namespace kernelab::sim {

/// A return address, as an offset into the program.
using Site = std::uint32_t;

inline Site site_of(const void* return_address) {
    return static_cast<Site>(static_cast<const char*>(return_address) - __executable_start);
}

/// The lines of the user's that a site lies in, the innermost inlined function first.
const std::vector<Place>& inline_chain(Site site);

/// The innermost of them.
Place place_of(Site site);

/// The user's line that led to the running code, found by walking the stack.
Place calling_place();

/// Whether an address lies in the program itself, as a global variable's does.
bool is_static(std::uintptr_t address);

/// Whether an address lies in a part of the program, or of a library, that nothing can write.
bool is_read_only(std::uintptr_t address);

}  // namespace kernelab::sim

/// For functions that compiled code calls directly.
#define KERNELAB_CALL_SITE ::kernelab::sim::site_of(__builtin_return_address(0))
