// A few of each line's requests, lane by lane, for those who want to look at them.

#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "sim/report.hpp"
#include "sim/runtime/shadow.hpp"

namespace kernelab::sim {

struct Request;

class Samples {
public:
    /// `first_thread` is the warp's.
    void offer(const Request& request, Serial first_thread);
    std::vector<Sample> list() const;

private:
    struct Kept {
        std::vector<Sample> first;  ///< each from another warp
        Sample costliest;
    };
    /// By file, line, kind and buffer.
    std::map<std::tuple<std::string, int, std::string, std::string>, Kept> by_line_;
    std::unordered_map<Site, Place> places_;
};

}  // namespace kernelab::sim
