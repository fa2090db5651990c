#include "sim/checks/overflow.hpp"

#include <algorithm>
#include <utility>

namespace kernelab::sim::checks {
namespace {

/// Beside one node for each cell.
constexpr std::size_t least_room = 1 << 18;
constexpr std::size_t most_room = 1 << 24;

}  // namespace

Overflow::Overflow(std::size_t cells) : cells_(cells), heads_(cells) {}

void Overflow::add(std::size_t cell, const Access& access, ThreadNumber thread, const Horizon& horizon) {
    newest_ = std::max(newest_, access.time);
    if (lost_at(cell) >= horizon.floor) return lose(cell, access.time);  // its list is incomplete as it is
    while (heads_[cell] != none && horizon.covers_for_warp(nodes_[heads_[cell]].first, thread)) pop(cell);

    Node node{access, lane_bit(access.thread % warp_size)};
    node.first.thread = warp_start(access.thread);
    Node& head = nodes_[heads_[cell]];
    if (head.first.time == access.time && head.first.thread == node.first.thread &&
        head.first.site == access.site) {
        head.lanes |= node.lanes;
    } else {
        push(cell, node);
    }
}

void Overflow::clear(std::size_t cell) {
    while (heads_[cell] != none) pop(cell);
    if (lost_at(cell) != 0) lost_at_[cell] = 0;
}

Overflow Overflow::split(std::size_t factor) const {
    Overflow finer(cells_ * factor);
    finer.newest_ = newest_;
    for (std::size_t cell = 0; cell < finer.cells_; ++cell) {
        if (const Time lost = lost_at(cell / factor); lost != 0) finer.lose(cell, lost);
        for (Index index = heads_[cell / factor]; index != none; index = nodes_[index].next)
            finer.push(cell, nodes_[index]);
    }
    return finer;
}

void Overflow::push(std::size_t cell, Node node) {
    if (spare_ == none) {
        if (nodes_.size() >= std::min(least_room + cells_, most_room)) return lose(cell, node.first.time);
        spare_ = nodes_.size();
        nodes_.emplace_back();
    }
    const Index index = std::exchange(spare_, nodes_[spare_].next);
    node.next = std::exchange(heads_[cell], index);
    nodes_[index] = node;
}

void Overflow::pop(std::size_t cell) {
    const Index index = heads_[cell];
    heads_[cell] = std::exchange(nodes_[index].next, spare_);
    spare_ = index;
}

void Overflow::lose(std::size_t cell, Time time) {
    if (!lost_at_) lost_at_ = Zeros<Time>(cells_);
    lost_at_[cell] = std::max(lost_at_[cell], time);
}

}  // namespace kernelab::sim::checks
