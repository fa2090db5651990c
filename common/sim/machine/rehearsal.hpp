// A run of a launch that is only to be watched. When this ends, the device is as it was before.

#pragma once

#include <array>
#include <unordered_map>

#include "sim/machine/device.hpp"

namespace kernelab::sim::machine {

class Rehearsal {
public:
    /// Meanwhile only these observers are told, and no kernel can launch another.
    Rehearsal(Device& device, std::vector<Observer*> observers, std::uint64_t steps, bool is_backwards);
    Rehearsal(const Rehearsal&) = delete;
    Rehearsal& operator=(const Rehearsal&) = delete;
    ~Rehearsal();

    void before_write(const Request& request);
    std::size_t bytes_copied() const { return bytes_copied_; }

    const std::uint64_t most_steps;  ///< after about so many, the launch is interrupted
    const bool runs_backwards;       ///< from the last block

private:
    struct Line {
        std::size_t size;
        std::array<std::byte, line_size> bytes;
    };

    Device& device_;
    std::vector<Observer*> observers_;
    DeviceRuntime* runtime_;
    std::string output_;
    std::uint64_t clock_;
    std::uint64_t steps_spent_;
    std::uint64_t step_budget_;
    std::size_t region_count_;

    std::unordered_map<std::byte*, Line> old_lines_;
    /// Other threads of the host may be using memory that it shares, so the launch gets a copy of that.
    std::unordered_map<Region*, std::shared_ptr<std::byte>> shared_bytes_;
    std::size_t bytes_copied_ = 0;
};

}  // namespace kernelab::sim::machine
