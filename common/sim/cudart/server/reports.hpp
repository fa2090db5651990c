// The stretch of a run that one report covers: all of it, or what a harness marks with sim/control.hpp.

#pragma once

#include <cstddef>
#include <optional>

#include "sim/checks/written_bytes.hpp"

namespace kernelab::sim::cudart {

struct Call;
struct Runtime;

/// Which bytes of device memory a kernel wrote last, and no copy.
class KernelWrites final : public machine::Observer {
public:
    void on_request(machine::Warp& warp, const machine::Request& request) override;
    void on_transfer(const machine::Transfer& transfer) override;
    void on_free(const machine::Region& region) override { written_.forget(region); }

    std::size_t count(const machine::Region& region, machine::Address address, std::size_t size);

private:
    machine::PerRegion<checks::WrittenBytes> written_;
};

struct Reports {
    std::optional<int> descriptor;              ///< each goes there, as a line of JSON
    bool is_open = false;                       ///< between begin_report() and end_report()
    std::size_t first_region = 0;               ///< that was allocated since this one began
    std::optional<KernelWrites> kernel_writes;  ///< only under a harness
};

/// Counts a call against the budget of steps, if there is one, and ends the program when that is spent.
void charge_for(const Call& call);

/// Adds what can be said only at a report's end: leaks, an error that nothing checked.
void add_last_notes(Runtime& runtime);

}  // namespace kernelab::sim::cudart
