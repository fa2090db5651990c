// What a launch's requests ask of the cache and of device memory, for the time model.

#pragma once

#include <cstdint>
#include <vector>

#include "sim/machine/launch.hpp"
#include "sim/profile/time_model.hpp"

namespace kernelab::sim::profile {

/// Loads go through one direct-mapped cache, which each launch finds empty. Stores go to memory.
class Traffic {
public:
    void begin_launch() {
        ++launch_;
        demand = {};
    }
    void begin_block(const machine::Block& block);

    /// Or a texture's fetch.
    void load(const machine::Warp& warp, const machine::Request& request);
    void store(const machine::Warp& warp, unsigned bytes);
    /// Up to `turns` of its lanes want one address.
    void atomic(const machine::Request& request, unsigned turns);
    void local(const machine::Warp& warp, const machine::Request& request);
    void round_trip(const machine::Warp& warp);

    Demand demand;

private:
    struct CacheLine {
        machine::Address address = 0;
        std::uint64_t launch = 0;
        std::uint32_t sectors = 0;  ///< a bit for each that it holds
        std::uint32_t atomics = 0;
    };
    struct Waits {
        std::uint64_t round_trips = 0;
        machine::Site last_miss = machine::no_site;
    };

    CacheLine& cache_line(const machine::Request& request, const machine::Piece& piece);

    machine::Zeros<CacheLine> cache_{cache_bytes / machine::line_size};
    std::uint64_t launch_ = 0;
    std::vector<Waits> waits_;  ///< by the warp's number
};

}  // namespace kernelab::sim::profile
