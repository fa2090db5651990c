#include "sim/profile/samples.hpp"

#include <algorithm>

namespace kernelab::sim::profile {
namespace {

const char* kind_of(const machine::Request& request) {
    const bool is_load = request.action() == machine::Action::read;
    if (request.region.space == machine::Space::shared) return is_load ? "shared-load" : "shared-store";
    return is_load ? "global-load" : "global-store";
}

}  // namespace

void Samples::offer(const machine::Warp& warp, const machine::Request& request, const Place& place,
                    unsigned width, unsigned cost) {
    if (place.line == 0) return;
    const machine::Region& region = request.region;
    Kept& kept = kept_[{place.file, place.line, kind_of(request), region.label.name}];
    const auto is_this_warps = [&](const Sample& sample) {
        return sample.block == warp.block.index && sample.warp == warp.index;
    };
    const bool is_costliest =
        kept.first.empty() || cost > kept.costliest.sectors + kept.costliest.bank_conflicts;
    const bool is_among_first = kept.first.size() < warps_ && std::ranges::none_of(kept.first, is_this_warps);
    if (!is_costliest && !is_among_first) return;

    Sample sample{place, kind_of(request), region.label.name, warp.block.index, warp.index, width};
    (region.space == machine::Space::shared ? sample.bank_conflicts : sample.sectors) = cost;
    sample.offsets.fill(-1);
    machine::for_each_lane(request.shape.lanes, [&](unsigned lane) {
        sample.offsets[lane] = static_cast<std::int64_t>(region.position(request.address(lane)));
    });
    if (is_costliest) kept.costliest = sample;
    if (is_among_first) kept.first.push_back(sample);
}

std::vector<Sample> Samples::list() const {
    std::vector<Sample> all;
    for (const auto& [key, kept] : kept_) {
        all.insert(all.end(), kept.first.begin(), kept.first.end());
        if (std::ranges::find(kept.first, kept.costliest) == kept.first.end()) all.push_back(kept.costliest);
    }
    return all;
}

}  // namespace kernelab::sim::profile
