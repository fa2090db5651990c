#include "sim/machine/rehearsal.hpp"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

namespace kernelab::sim::machine {

Rehearsal::Rehearsal(Device& device, std::vector<Observer*> observers, std::uint64_t steps, bool is_backwards)
    : most_steps(steps),
      runs_backwards(is_backwards),
      device_(device),
      observers_(std::exchange(device.observers, std::move(observers))),
      runtime_(std::exchange(device.runtime, nullptr)),
      output_(std::exchange(device.output, {})),
      clock_(device.clock),
      steps_spent_(device.steps_spent),
      step_budget_(std::exchange(device.settings.step_budget, 0)),
      region_count_(device.memory.regions().size()) {
    device.rehearsal = this;
}

Rehearsal::~Rehearsal() {
    for (const auto& [start, line] : old_lines_) std::memcpy(start, line.bytes.data(), line.size);
    for (auto& [region, bytes] : shared_bytes_) region->bytes = std::move(bytes);
    for (const auto& region : std::span(device_.memory.regions()).subspan(region_count_))
        device_.memory.free(*region, {});

    device_.rehearsal = nullptr;
    device_.observers = std::move(observers_);
    device_.runtime = runtime_;
    device_.output = std::move(output_);
    device_.clock = clock_;
    device_.steps_spent = steps_spent_;
    device_.settings.step_budget = step_budget_;
}

void Rehearsal::before_write(const Request& request) {
    if (request.region.belongs_to_launch()) return;
    Region& region = *device_.memory.regions()[request.region.number];
    if (region.host_can_touch()) {
        if (!shared_bytes_.try_emplace(&region, region.bytes).second) return;
        region.bytes = allocate_zeros(region.size);
        std::memcpy(region.bytes.get(), shared_bytes_[&region].get(), region.size);
        bytes_copied_ += region.size;
        return;
    }
    // The device's own regions start at the start of a line.
    for (const Piece& piece : request.shape.pieces) {
        const Address start = request.start + Address{piece.line} * line_size;
        const auto [entry, is_new] = old_lines_.try_emplace(region.at(start));
        if (!is_new) continue;
        entry->second.size = std::min<std::size_t>(line_size, region.base + region.size - start);
        std::memcpy(entry->second.bytes.data(), entry->first, entry->second.size);
        bytes_copied_ += line_size;
    }
}

}  // namespace kernelab::sim::machine
