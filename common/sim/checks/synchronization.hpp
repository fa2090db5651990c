// Barriers that threads disagree on, masks that name the wrong lanes, and launches that never end.

#pragma once

#include <vector>

#include "sim/checks/naming.hpp"

namespace kernelab::sim::checks {

class Synchronization : public Observer {
public:
    explicit Synchronization(Journal& journal) : journal_(journal) {}

    void on_launch_begin(const Launch&) override { detours_.clear(); }
    void on_request(Warp& warp, const Request& request) override;
    void on_exchange(Warp& warp, const Exchange& exchange) override;
    void on_barrier(Block& block, const Op& barrier) override;
    void on_trap(Warp& warp, const Trap& trap) override;
    void on_stall(Warp& warp, const Stall& stall) override;

private:
    void report_divergence(Block& block, const Op* first, const Op* second);
    template <class Make>
    void report_bad_mask(const Warp& warp, const Op& op, Lanes lanes, const Make& make);

    /// Lanes that went ahead of a collective, and on to access memory at this line.
    struct Detour {
        ThreadNumber warp = 0;
        Lanes lanes = 0;
        int line = 0;
    };

    Journal& journal_;
    std::vector<Detour> detours_;  ///< by the warp's number
};

}  // namespace kernelab::sim::checks
