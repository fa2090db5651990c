// Shuffles, votes, reductions and __syncwarp(). Each is two ops: lanes post their values and wait for all
// that their mask names, which may be on other paths, and then collect the results.

#pragma once

#include <array>

#include "sim/machine/observer.hpp"
#include "sim/machine/op.hpp"

namespace kernelab::sim::machine {

constexpr bool is_shuffle(Collective kind) {
    return kind >= Collective::shuffle_index && kind <= Collective::shuffle_butterfly;
}

class Collectives {
public:
    /// Its sources are the value and the mask, then a shuffle's lane and its bounds.
    void post(Warp& warp, const Op& op);
    /// Its results are a value and a predicate.
    void collect(Warp& warp, const Op& op) const;

    Lanes waiting() const { return waiting_; }
    void complete_those_attended(Warp& warp);
    /// For when nothing else can run: lanes that were named wait elsewhere.
    void complete_without_the_missing(Warp& warp);

private:
    Lanes companions(unsigned lane) const;
    void complete(Warp& warp, Exchange exchange);
    void shuffle(Exchange& exchange);
    void combine(const Exchange& exchange);

    struct Posting {
        const Op* op = nullptr;
        Bits value = 0;
        Lanes mask = 0;
        std::uint32_t lane = 0;
        std::uint32_t bounds = 0;
    };
    std::array<Posting, warp_size> posted_{};
    Lanes waiting_ = 0;
    Row results_{};
    Lanes predicates_ = 0;
};

}  // namespace kernelab::sim::machine
