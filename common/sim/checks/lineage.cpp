#include "sim/checks/lineage.hpp"

#include <algorithm>

namespace kernelab::sim::checks {

void Lineage::add_child(std::uint64_t number, Viewpoint launcher) {
    waiting_.emplace(number, Waiting{grids_.size(), std::move(launcher)});
}

void Lineage::begin_launch(const Launch& launch, Time begin) {
    const auto child = waiting_.extract(launch.configuration.child_number);
    if (child.empty()) {
        waiting_.clear();
        grids_.assign(1, {.begin = begin});
        return;
    }
    grids_.resize(child.mapped().depth);
    Grid& parent = grids_.back();
    const std::uint64_t queue = launch.configuration.child_queue;
    parent.children.push_back({begin, queue});
    parent.launcher = std::move(child.mapped().launcher);
    grids_.push_back(
        {.begin = begin, .floor = queue == tail_queue ? parent.floor : std::min(parent.floor, parent.begin)});
}

Lineage::Relation Lineage::relation_to(const Access& earlier, bool is_read) const {
    const auto next = std::ranges::upper_bound(grids_, earlier.time, {}, &Grid::begin);
    if (next == grids_.begin()) return {};
    const Grid& ancestor = next[-1];
    const std::uint64_t queue = ancestor.children.back().queue;
    if (earlier.time <= ancestor.end) {
        return {next + 1 == grids_.end() ? Relation::parent : Relation::ancestor,
                queue == tail_queue || ancestor.launcher.follows(earlier.thread, earlier.time, is_read)};
    }
    const auto later_child = std::ranges::upper_bound(ancestor.children, earlier.time, {}, &Child::begin);
    const Child& other = *std::prev(later_child);
    return {Relation::other_child, queue == tail_queue || queue == other.queue};
}

}  // namespace kernelab::sim::checks
