#include "sim/profile/profiler.hpp"

#include <algorithm>

#include "sim/profile/request_cost.hpp"

namespace kernelab::sim::profile {

using machine::Action;
using machine::Space;

void Profiler::on_launch_begin(const machine::Launch& launch) {
    const auto [entry, is_new] = kernels_.try_emplace(&launch.kernel);
    KernelLines& lines = entry->second;
    if (is_new) {
        std::map<std::pair<std::string, int>, std::uint32_t> indices;
        for (const machine::Op& op : launch.kernel.ops) {
            const Place place = place_of(op);
            const auto [index, is_new_line] =
                indices.try_emplace({place.file, place.line}, lines.places.size());
            if (is_new_line) lines.places.push_back(place);
            lines.line_of.push_back(index->second);
        }
        lines.neighbours = find_neighbours(launch.kernel);
    }
    lines_ = &lines;
    counters_.assign(lines.places.size(), {});
    samples_ = Samples(launch.device.settings.sampled_warps);
}

void Profiler::on_launch_end(const machine::Launch& launch) {
    const machine::Kernel& kernel = launch.kernel;
    for (std::size_t i = 0; i < kernel.basic_blocks.size(); ++i) {
        Counters& counters = counters_at(kernel.ops[kernel.basic_blocks[i]]);
        counters.warp_steps += launch.visits[i].warps;
        counters.lane_steps += launch.visits[i].lanes;
    }
    record_ = {.kernel = kernel.name,
               .place = launch.configuration.place,
               .grid = launch.configuration.grid,
               .block = launch.configuration.block,
               .shared_bytes = kernel.static_shared_bytes + launch.configuration.dynamic_shared,
               .samples = samples_.list()};
    for (std::size_t i = 0; i < counters_.size(); ++i) {
        record_.counters += counters_[i];
        const auto is_counted = [&](const CounterField& field) { return counters_[i].*field.member != 0; };
        if (lines_->places[i].line != 0 && std::ranges::any_of(counter_fields(), is_counted))
            record_.lines.push_back({lines_->places[i], counters_[i]});
    }
    std::ranges::sort(record_.lines, {},
                      [](const LineCounters& line) { return std::tie(line.place.file, line.place.line); });
}

Profiler::Cost& Profiler::cost_of(const machine::Shape& shape) {
    if (shape.number >= costs_.size()) costs_.resize(shape.number + 1);
    Cost& cost = costs_[shape.number];
    if (cost.addresses != 0 && shape.number != 0) return cost;

    std::uint32_t differences = 16;
    for (const std::uint32_t offset : shape.offsets) differences |= offset ^ shape.lowest;
    cost.addresses = distinct_addresses(shape);
    cost.sectors = sectors(shape);
    cost.common_alignment = 1 << std::countr_zero(differences);
    for (auto& by_width : cost.conflicts) by_width.fill(Cost::not_counted);
    return cost;
}

void Profiler::on_request(machine::Warp& warp, const machine::Request& request) {
    const Space space = request.region.space;
    if (request.region.is_private() || request.channel_size != 0) return;
    Counters& counters = counters_at(request.op);
    if (request.action() == Action::atomic) {
        (space == Space::shared ? counters.shared_atomics : counters.global_atomics) +=
            std::popcount(request.shape.lanes);
        return;
    }

    Cost& cost = cost_of(request.shape);
    if (space == Space::shared) return count_shared(warp, request, cost);
    const unsigned requests = request.is_continuation ? 0 : 1;
    if (space == Space::constant) {
        counters.constant_requests += requests;
        counters.constant_replays += cost.addresses - requests;
        return;
    }
    const bool is_load = request.action() == Action::read;
    (is_load ? counters.global_load_requests : counters.global_store_requests) += requests;
    (is_load ? counters.global_load_sectors : counters.global_store_sectors) += cost.sectors;
    (is_load ? counters.global_load_bytes : counters.global_store_bytes) +=
        cost.addresses * request.shape.size;
    sample(warp, request, request.shape.size, cost.sectors);
}

void Profiler::count_shared(const machine::Warp& warp, const machine::Request& request, Cost& cost) {
    const machine::Shape& shape = request.shape;
    // Accesses that together fill an aligned vector count as one, at the first of them.
    const Neighbours neighbours = lines_->neighbours[request.op.site];
    const int size_shift = std::countr_zero(shape.size);
    unsigned width = neighbours != 0 ? std::max<unsigned>(cost.common_alignment, shape.size) : shape.size;
    for (; width > shape.size; width /= 2) {
        const unsigned position = (shape.lowest & (width - 1)) >> size_shift;
        const unsigned needed = ((1U << (width >> size_shift)) - 1) << (own_neighbour_bit - position);
        if ((neighbours & needed) != needed) continue;
        if (position != 0) return;
        break;
    }

    const bool is_load = request.action() == Action::read;
    std::uint8_t& conflicts = cost.conflicts[is_load][std::countr_zero(width)];
    if (conflicts == Cost::not_counted) conflicts = bank_conflicts(shape, width, is_load);
    Counters& counters = counters_at(request.op);
    (is_load ? counters.shared_load_requests : counters.shared_store_requests) +=
        request.is_continuation ? 0 : 1;
    (is_load ? counters.shared_load_bank_conflicts : counters.shared_store_bank_conflicts) += conflicts;
    sample(warp, request, width, conflicts);
}

}  // namespace kernelab::sim::profile
