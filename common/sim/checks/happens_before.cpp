#include "sim/checks/happens_before.hpp"

#include <algorithm>
#include <utility>

namespace kernelab::sim::checks {

std::size_t HappensBefore::Hash::operator()(const Name& name) const {
    return name.id * 8 + static_cast<unsigned>(name.party) + name.audience * 0x9e3779b97f4a7c15;
}

std::size_t HappensBefore::Hash::operator()(const Link& link) const {
    return 31 * std::hash<const Node*>()(link.first) + std::hash<const Node*>()(link.second);
}

void HappensBefore::forget_graph() {
    if (nodes_.empty()) return;
    nodes_ = decltype(nodes_)();
    links_ = decltype(links_)();
    unfenced_ = decltype(unfenced_)();
    any_address_ = false;
}

Time HappensBefore::begin_launch() {
    forget_graph();
    return ++clock_;
}

void HappensBefore::begin_block(const Block& block) {
    // With no other block live, only what an address carries can still matter.
    if (!any_address_ && block.warps[0].launch.live_blocks() == 1) forget_graph();
    const std::size_t warp_count = block.warps.back().number + 1;
    blocks_.resize(std::max<std::size_t>(blocks_.size(), block.number + 1));
    warps_.resize(std::max(warps_.size(), warp_count));
    lanes_.resize(warps_.size() * warp_size);
    blocks_[block.number] = {{.synchronized_at = ++clock_}};
    for (const Warp& warp : block.warps) warps_[warp.number] = {};
}

HappensBefore::Node* HappensBefore::node(const Name& name) {
    const auto found = nodes_.find(name);
    return found != nodes_.end() ? &found->second : nullptr;
}

void HappensBefore::tell(const Name& from, Time sent, const Name& to) {
    if (sent == 0) return;
    const Edge edge{&nodes_[from], sent, clock_};
    Node& target = nodes_[to];
    std::vector<Edge>& link = links_[{edge.from, &target}];
    if (!link.empty() && link.back().sent >= sent) return;
    link.push_back(edge);
    target.edges.push_back(edge);
    any_address_ |= to.party == Party::address;
}

void HappensBefore::Group::synchronize(Time time) {
    synchronized_at = time;
    for (Release& release : releases) release = {false, release.is_due ? time : release.time};
}

void HappensBefore::synchronize(const Block& block) {
    BlockState& state = blocks_[block.number];
    state.synchronize(++clock_);
    if (!std::exchange(state.has_learners, false)) return;
    for (const Warp& warp : block.warps) {
        for_each_lane(std::exchange(warps_[warp.number].learners_for_block, 0), [&](unsigned lane) {
            const ThreadNumber thread = thread_number(warp, lane);
            tell({Party::thread, thread}, clock_, {Party::block, block_start(thread)});
        });
    }
}

void HappensBefore::synchronize(const Warp& warp, Lanes lanes) {
    ++clock_;
    WarpState& state = warps_[warp.number];
    const bool is_whole = lanes == warp.live;
    const Name group = is_whole ? Name{Party::warp, thread_number(warp)} : Name{Party::lanes, clock_};
    if (is_whole) state.synchronize(clock_);
    for_each_lane(is_whole ? std::exchange(state.learners_for_warp, 0) : lanes, [&](unsigned lane) {
        const Name thread{Party::thread, thread_number(warp, lane)};
        tell(thread, clock_, group);
        if (!is_whole) tell(group, clock_, thread);
    });
}

void HappensBefore::exchange(const Warp& warp, Lanes lanes) {
    ++clock_;
    Lanes& exchanged = warps_[warp.number].exchanged;
    for_each_lane(lanes, [&](unsigned lane) {
        LaneState& state = state_of(warp, lane);
        state.exchanged_at = clock_;
        state.exchanged_with = (has_lane(exchanged, lane) ? state.exchanged_with : 0) | lanes;
    });
    exchanged |= lanes;
}

void HappensBefore::fence(const Warp& warp, Lanes lanes, Scope scope) {
    if (!unfenced_.empty()) for_each_lane(lanes, [&](unsigned lane) { learn_at_fence(warp, lane, scope); });
    WarpState& state = warps_[warp.number];
    BlockState& block = blocks_[warp.block.number];
    for_each_lane(lanes & ~state.fenced, [&](unsigned lane) { state_of(warp, lane).fences = {}; });
    state.fenced |= lanes;
    block.has_fenced = true;

    const Fence passed{++clock_, state.synchronized_at, block.synchronized_at};
    for (unsigned covered = 0; covered <= static_cast<unsigned>(scope); ++covered) {
        for_each_lane(lanes, [&](unsigned lane) { state_of(warp, lane).fences[covered] = passed; });
        state.releases[covered].is_due = block.releases[covered].is_due = true;
    }
}

void HappensBefore::publish(const Warp& warp, unsigned lane, Address address, bool is_shared) {
    const WarpState& state = warps_[warp.number];
    const BlockState& block = blocks_[warp.block.number];
    if (!block.has_fenced) return;

    ++clock_;
    const ThreadNumber thread = thread_number(warp, lane);
    const ByScope<Fence> fences =
        has_lane(state.fenced, lane) ? state_of(warp, lane).fences : ByScope<Fence>();
    const auto released = [&](Scope scope) {
        const auto index = static_cast<unsigned>(scope);
        return std::array{fences[index].time, std::max(fences[index].warp_time, state.releases[index].time),
                          std::max(fences[index].block_time, block.releases[index].time)};
    };
    const auto tell_all = [&](Scope scope) {
        const Name target{Party::address, address, scope == Scope::block ? block_start(thread) : anyone};
        const auto [by_thread, by_warp, by_block] = released(scope);
        tell({Party::thread, thread}, by_thread, target);
        tell({Party::warp, warp_start(thread)}, by_warp, target);
        tell({Party::block, block_start(thread)}, by_block, target);
    };
    if (is_shared || released(Scope::block) != released(Scope::device)) tell_all(Scope::block);
    if (!is_shared) tell_all(Scope::device);
}

void HappensBefore::acquire(const Warp& warp, unsigned lane, Address address, bool is_shared,
                            bool needs_fence) {
    if (!any_address_) return;
    const ThreadNumber thread = thread_number(warp, lane);
    for (const ThreadNumber audience : {block_start(thread), anyone}) {
        const Name source{Party::address, address, audience};
        const Node* carrier = is_shared && audience == anyone ? nullptr : node(source);
        if (carrier == nullptr) continue;
        const Time sent = carrier->edges.back().received;
        if (needs_fence) {
            unfenced_[thread][source] = sent;
        } else {
            learn(warp, lane, source, sent);
        }
    }
}

void HappensBefore::learn(const Warp& warp, unsigned lane, const Name& source, Time sent) {
    ++clock_;
    tell(source, sent, {Party::thread, thread_number(warp, lane)});
    warps_[warp.number].learners_for_warp |= lane_bit(lane);
    warps_[warp.number].learners_for_block |= lane_bit(lane);
    blocks_[warp.block.number].has_learners = true;
}

void HappensBefore::learn_at_fence(const Warp& warp, unsigned lane, Scope scope) {
    const auto signals = unfenced_.find(thread_number(warp, lane));
    if (signals == unfenced_.end()) return;
    std::erase_if(signals->second, [&](const auto& signal) {
        const auto& [source, sent] = signal;
        const bool is_covered = scope == Scope::device || source.audience != anyone;
        if (is_covered) learn(warp, lane, source, sent);
        return is_covered;
    });
}

bool HappensBefore::orders(ThreadNumber thread, Time time, bool is_read, const Warp& warp, unsigned lane) {
    if (is_read && warp_start(thread) == thread_number(warp) &&
        has_lane(warps_[warp.number].exchanged, lane)) {
        const LaneState& state = state_of(warp, lane);
        if (has_lane(state.exchanged_with, thread % warp_size) && time < state.exchanged_at) return true;
    }
    return !nodes_.empty() && has_path(thread, time, thread_number(warp, lane));
}

bool HappensBefore::told_directly(const Node* from, const Node* to, Time after, Time until) const {
    const auto link = from != nullptr ? links_.find({from, to}) : links_.end();
    if (link == links_.end()) return false;
    const auto too_late = std::ranges::upper_bound(link->second, until, {}, &Edge::received);
    return too_late != link->second.begin() && too_late[-1].sent > after;
}

/// A search backwards in time, from all that the later thread belongs to.
bool HappensBefore::has_path(ThreadNumber from, Time time, ThreadNumber to) {
    const auto parties = [&](ThreadNumber thread) {
        return std::array{node({Party::block, block_start(thread)}), node({Party::warp, warp_start(thread)}),
                          node({Party::thread, thread})};
    };
    const std::array sources = parties(from);
    if (sources == decltype(sources){}) return false;

    ++searches_;
    frontier_.clear();
    for (Node* party : parties(to)) {
        if (party != nullptr) frontier_.emplace_back(party, clock_);
    }
    for (std::size_t i = 0; i < frontier_.size(); ++i) {
        const auto [listener, until] = frontier_[i];
        // Only edges that were received after the access can carry it, and none need be followed twice.
        const Time after = listener->search == searches_ ? std::max(listener->searched_until, time) : time;
        if (until <= after) continue;
        listener->search = searches_;
        listener->searched_until = until;

        const std::vector<Edge>& edges = listener->edges;
        auto edge = std::make_reverse_iterator(std::ranges::upper_bound(edges, until, {}, &Edge::received));
        for (; edge != edges.rend() && edge->received > after; ++edge) {
            if (edge->sent <= time) continue;
            const auto carries = [&](const Node* source) {
                return edge->from == source || told_directly(source, edge->from, time, edge->sent);
            };
            if (std::ranges::any_of(sources, carries)) return true;
            frontier_.emplace_back(edge->from, edge->sent);
        }
    }
    return false;
}

}  // namespace kernelab::sim::checks
