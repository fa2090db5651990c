// The functions of the device's own library, apart from maths: printf, malloc, free, assert, cuRAND's
// jumps, and those of device_runtime.hpp.

#pragma once

#include <string_view>
#include <vector>

#include "sim/machine/op.hpp"

namespace kernelab::sim::machine {

/// A struct is passed as several slots, of consecutive rows.
struct LibraryFunction {
    std::string_view name;
    Handler execute;
    std::vector<unsigned> parameter_bits;
    unsigned result_bits;  ///< 0 if it has none
};

const LibraryFunction* find_library_function(std::string_view name);

}  // namespace kernelab::sim::machine
