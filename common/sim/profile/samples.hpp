// A few of each line's requests, lane by lane, for those who want to look at them.

#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <tuple>
#include <vector>

#include "sim/machine/launch.hpp"

namespace kernelab::sim::profile {

/// Of one launch. For each line, kind of access and buffer it keeps a request of the first few warps, and the
/// costliest.
class Samples {
public:
    explicit Samples(std::uint64_t warps = 0) : warps_(warps) {}

    bool are_wanted() const { return warps_ != 0; }
    /// Each lane moves `width` bytes. The cost is sectors in global memory, and conflicts in shared memory.
    /// The place must last until the launch has ended.
    void offer(const machine::Warp& warp, const machine::Request& request, const Place& place, unsigned width,
               unsigned cost);
    std::vector<Sample> list() const;

private:
    struct Kept {
        std::vector<Sample> first;  ///< each from another warp
        Sample costliest;
    };

    std::uint64_t warps_;
    /// By file, line, kind and buffer.
    std::map<std::tuple<std::string_view, int, std::string_view, std::string_view>, Kept> kept_;
};

}  // namespace kernelab::sim::profile
