// Races between the threads of a launch, between a child and its parent, and between a launch and later work
// in other streams.

#pragma once

#include <map>
#include <optional>

#include "sim/checks/hazard.hpp"
#include "sim/checks/history.hpp"
#include "sim/checks/inheritance.hpp"
#include "sim/checks/pending_launches.hpp"
#include "sim/checks/suspects.hpp"

namespace kernelab::sim::checks {

class Races : public Observer {
public:
    Races(Journal& journal, const Streams& streams) : journal_(journal), pending_(streams) {}

    void on_launch_begin(const Launch& launch) override;
    void on_launch_end(const Launch& launch) override;
    void on_block_begin(Block& block) override { order_.begin_block(block); }
    void on_request(Warp& warp, const Request& request) override;
    void on_fence(Warp& warp, Scope scope) override { order_.fence(warp, warp.active, scope); }
    void on_exchange(Warp& warp, const Exchange& exchange) override;
    void on_barrier(Block& block, const Op&) override { order_.synchronize(block); }
    void on_child_launch(Warp& warp, unsigned lane, std::uint64_t child_number) override;
    void on_transfer(const Transfer& transfer) override;
    void on_free(const Region& region) override { histories_.forget(region); }

    /// A launch that this use of memory would have to wait for.
    std::optional<Hazard> find_hazard(const Transfer& transfer);

private:
    /// One lane's access to one cell.
    struct Current {
        const Warp& warp;
        const Request& request;
        const History& history;
        unsigned lane;
        std::size_t cell;
        Access access;
    };

    template <Action action>
    void check_lanes(const Warp& warp, const Request& request, History& history, const Horizon& horizon);
    void examine(const Current& now, const Access& earlier, Action earlier_action);
    void report_hazard(const Current& now, const Access& earlier, Action earlier_action);
    void report_race_with_parent(const Current& now, const Inheritance& inheritance, const Access& earlier,
                                 Action earlier_action);
    void suspect(const Current& now, const Access& earlier, Action earlier_action, bool is_lost_update);
    std::optional<Hazard> hazard_in_cell(const Transfer& transfer, const History& history,
                                         std::size_t cell) const;

    Journal& journal_;
    HappensBefore order_;
    PendingLaunches pending_;
    Suspects suspects_;
    PerRegion<History> histories_;
    std::map<std::uint64_t, Inheritance> inheritances_;  ///< of the children that have yet to run
    std::optional<Inheritance> inherited_;               ///< of this launch

    Strictness strictness_;
    Time launch_start_ = 0;
    Time floor_ = 0;    ///< every access before it precedes this launch
    Time settled_ = 0;  ///< and every access before this precedes all later work
};

}  // namespace kernelab::sim::checks
