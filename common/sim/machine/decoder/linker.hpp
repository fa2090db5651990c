// Makes a kernel of an entry and all that it can call, and lays out what they share: constants and shared
// memory.

#pragma once

#include <map>
#include <vector>

#include "sim/machine/kernel.hpp"
#include "sim/machine/program.hpp"

namespace kernelab::sim::machine {

class Linker {
public:
    explicit Linker(Program& owner) : program(owner) {}

    Kernel link(const Symbol& entry);

    /// The index that this function has among the routines. It is decoded in its turn.
    std::uint32_t routine(const Symbol& function);
    void add_routines_with_address_taken();
    Slot constant(Bits bits, bool is_wide);
    /// In the shared space, where addresses have 32 bits.
    Address shared_address(const ptx::Variable& variable, const Module& module);

    Program& program;
    Kernel kernel;

private:
    void lay_out_parameters(const Symbol& entry);

    std::vector<const Symbol*> functions_;
    std::map<const Symbol*, std::uint32_t> routines_;
    bool has_indirect_calls_ = false;
    std::map<Bits, std::uint32_t> constant_rows_;
    /// Every array of dynamic shared memory is the same one, whose key is null.
    std::map<const ptx::Variable*, Address> shared_addresses_;
};

}  // namespace kernelab::sim::machine
