// A kernel, decoded with every function that it can reach.

#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

#include "sim/machine/memory.hpp"
#include "sim/machine/op.hpp"
#include "sim/ptx/debug_info.hpp"
#include "sim/ptx/registers.hpp"

namespace kernelab::sim::machine {

/// Something that may well be right, but that the machine lacks. what() names it.
class Unsupported : public std::runtime_error {
public:
    explicit Unsupported(const std::string& what, Place where = {})
        : std::runtime_error(what), place(std::move(where)) {}

    Place place;
};

/// A function or variable of the program's own that none of its files defines.
class Undefined : public Unsupported {
public:
    using Unsupported::Unsupported;
};

/// A function. Its frame of registers starts with its results and its parameters, which are the rows just
/// past the end of its caller's.
struct Routine {
    Address address = 0;  ///< what a pointer to it holds
    Site entry = 0;
    std::uint32_t interface_rows = 0;  ///< its results and its parameters
    std::uint32_t rows = 0;            ///< with those that it passes on
    std::uint32_t stack_bytes = 0;
    std::uint32_t stack_alignment = 1;
};

struct Parameter {
    std::size_t offset = 0;
    std::size_t size = 0;
    std::uint32_t first_row = 0;  ///< among the constants, where a launch puts it
    ptx::Declaration declaration;
};

struct SharedVariable {
    Address address = 0;
    std::size_t size = 0;
    bool is_dynamic = false;
    wording::Label label;
};

inline constexpr std::size_t most_ops = 1 << 21;

struct Kernel {
    std::string name;  ///< "transpose<16>"
    std::vector<Op> ops;
    std::vector<Row> constants;
    std::vector<Routine> routines;   ///< the kernel itself is the first
    std::vector<Site> basic_blocks;  ///< the first op of each
    std::vector<std::vector<Site>> jump_tables;
    std::vector<Parameter> parameters;
    std::vector<SharedVariable> shared;  ///< by slot
    std::vector<wording::Label> labels;  ///< of what a checked build checks, by those ops' immediates

    std::size_t parameter_bytes = 0;
    std::size_t static_shared_bytes = 0;
    unsigned max_threads = 0;      ///< from __launch_bounds__, or 0
    unsigned min_blocks = 0;       ///< the same
    ptx::RegisterNeeds registers;  ///< of the routine that needs most
    /// Set by cudaFuncSetAttribute(), or 0.
    std::size_t dynamic_shared_allowance = 0;
};

/// The user's own line: the innermost that is in no library. Its line is 0 if there is none.
Place place_of(const ptx::Location& location);
inline Place place_of(const Op& op) { return place_of(*op.location); }
/// The line of the function that all this was inlined into.
int outermost_line(const Op& op);

}  // namespace kernelab::sim::machine
