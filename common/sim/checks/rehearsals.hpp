// Finds the mistakes that only a kernel's checked build shows.
//
// Results and counts come from the optimized build. So before each launch the checked one is rehearsed, and
// only if that goes wrong does it run in the other's place, where the checks report it as they do any fault.
//
// Rehearsals are paid for in steps, so a run repeats exactly. A kernel starts with enough for small launches,
// and earns a share of what its real ones take.

#pragma once

#include <cstdint>
#include <map>
#include <span>

#include "sim/checks/naming.hpp"

namespace kernelab::sim::checks {

class Rehearsals : public Observer {
public:
    Rehearsals(Device& device, Journal& journal) : device_(device), journal_(journal) {}

    /// The build that this launch is to run: the kernel itself, or its checked build.
    Kernel& choose_build(Kernel& kernel, const Configuration& configuration,
                         std::span<const std::byte> arguments, const Stream& stream);

    void on_launch_end(const Launch& launch) override;

private:
    struct Account {
        Kernel* checked = nullptr;  ///< null if it has no checks
        std::int64_t steps = 0;
        bool has_note = false;
    };

    Account& account_of(const Kernel& kernel, const Place& place);
    void note_unchecked(Account& account, const Kernel& kernel, const Place& place);

    Device& device_;
    Journal& journal_;
    std::map<const Kernel*, Account> accounts_;
};

}  // namespace kernelab::sim::checks
