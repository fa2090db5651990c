#include "sim/runtime/ordering.hpp"

#include <algorithm>

#include "sim/runtime/grid.hpp"

namespace kernelab::sim {

using kernelab_sim::Scope;

Ordering::Node* Ordering::find(const Name& name) {
    const auto found = nodes_.find(name);
    return found == nodes_.end() ? nullptr : &found->second;
}

void Ordering::tell(const Name& from, Time sent, const Name& to) {
    if (sent == 0) return;
    Node& source = nodes_[from];
    Node& target = nodes_[to];
    std::vector<Edge>& link = links_[{&source, &target}];
    if (!link.empty() && link.back().sent >= sent) return;
    link.push_back({&source, sent, clock_});
    target.edges.push_back(link.back());
    any_address_ |= to.party == Party::address;
}

void Ordering::fence(Thread& thread, Scope scope) {
    if (const auto signals = unfenced_.find(thread.serial); signals != unfenced_.end()) {
        std::erase_if(signals->second, [&](const auto& signal) {
            const bool is_covered = scope == Scope::device || signal.first.block != 0;
            if (is_covered) learn(thread, signal.first, signal.second);
            return is_covered;
        });
    }
    const Fence fence{tick(), thread.warp->synchronized_at, thread.block->synchronized_at};
    for (const Scope covered : {Scope::block, scope}) {
        const auto index = static_cast<std::size_t>(covered);
        thread.fences[index] = fence;
        thread.warp->release[index].fenced = true;
        thread.block->release[index].fenced = true;
    }
}

void Ordering::publish(const Thread& thread, std::uintptr_t address, bool shared) {
    const Warp& warp = *thread.warp;
    const Block& block = *thread.block;
    if (!block.release[0].fenced && block.release[0].time == 0) return;  // none of its threads has fenced

    tick();
    const bool only_device_fences = thread.fences[0].time == thread.fences[1].time &&
                                    warp.release[0].time == warp.release[1].time &&
                                    block.release[0].time == block.release[1].time;
    for (const Scope scope : {Scope::block, Scope::device}) {
        if (scope == Scope::device ? shared : !shared && only_device_fences) continue;
        const auto index = static_cast<std::size_t>(scope);
        const Fence& fence = thread.fences[index];
        const Name target{Party::address, address, scope == Scope::block ? block.first_serial : 0};
        tell({Party::thread, thread.serial, 0}, fence.time, target);
        tell({Party::warp, warp.threads[0].serial, 0}, std::max(fence.warp_time, warp.release[index].time),
             target);
        tell({Party::block, block.first_serial, 0}, std::max(fence.block_time, block.release[index].time),
             target);
    }
}

// As a rule no fence is asked of the reader: NVIDIA's own last-block-done reduction has none there.
void Ordering::acquire(Thread& thread, std::uintptr_t address, bool shared) {
    if (!any_address_) return;
    for (const Serial block : {thread.block->first_serial, Serial{0}}) {
        const Name source{Party::address, address, block};
        const Node* node = shared && block == 0 ? nullptr : find(source);
        if (node == nullptr) continue;
        const Time sent = node->edges.back().received;
        if (strictness().readers_must_fence) {
            unfenced_[thread.serial][source] = sent;
        } else {
            learn(thread, source, sent);
        }
    }
}

void Ordering::learn(Thread& thread, const Name& source, Time sent) {
    tick();
    tell(source, sent, {Party::thread, thread.serial, 0});
    thread.warp->learners |= 1U << thread.lane;
    thread.has_news_for_block = true;
    thread.block->has_news = true;
}

// A fence by any thread, followed by a barrier, is taken to release what all of them did before it.
static void release_after_barrier(std::array<Release, 2>& releases, Time time) {
    for (Release& release : releases) {
        if (std::exchange(release.fenced, false)) release.time = time;
    }
}

void Ordering::synchronize(Block& block) {
    block.synchronized_at = tick();
    release_after_barrier(block.release, clock_);
    if (!std::exchange(block.has_news, false)) return;
    for (Thread& thread : block.threads) {
        if (std::exchange(thread.has_news_for_block, false)) {
            tell({Party::thread, thread.serial, 0}, clock_, {Party::block, block.first_serial, 0});
        }
    }
}

void Ordering::synchronize(Warp& warp) {
    warp.synchronized_at = tick();
    release_after_barrier(warp.release, clock_);
    for_each_lane(std::exchange(warp.learners, 0), [&](unsigned lane) {
        tell({Party::thread, warp.threads[lane].serial, 0}, clock_, {Party::warp, warp.threads[0].serial, 0});
    });
}

void Ordering::synchronize(Warp& warp, unsigned lanes) {
    const Name group{Party::lanes, tick(), 0};
    for_each_lane(lanes, [&](unsigned lane) {
        const Name thread{Party::thread, warp.threads[lane].serial, 0};
        tell(thread, clock_, group);
        tell(group, clock_, thread);
    });
}

bool Ordering::told_directly(const Node* from, const Node* to, Time after, Time until) const {
    const auto link = from == nullptr ? links_.end() : links_.find({from, to});
    if (link == links_.end()) return false;
    const auto later = std::ranges::upper_bound(link->second, until, {}, &Edge::received);
    return later != link->second.begin() && std::prev(later)->sent > after;
}

bool Ordering::orders(const Access& earlier, const Thread& thread) {
    if (nodes_.empty()) return false;
    const Grid& grid = running_grid();
    const Serial number = (earlier.thread - grid.first_serial) % grid.block_size;
    const Node* const sources[] = {find({Party::thread, earlier.thread, 0}),
                                   find({Party::warp, earlier.thread - number % warp_size, 0}),
                                   find({Party::block, earlier.thread - number, 0})};
    if (std::ranges::count(sources, nullptr) == 3) return false;

    ++searches_;
    frontier_.assign({{find({Party::block, thread.block->first_serial, 0}), clock_},
                      {find({Party::warp, thread.warp->threads[0].serial, 0}), clock_},
                      {find({Party::thread, thread.serial, 0}), clock_}});
    for (std::size_t i = 0; i < frontier_.size(); ++i) {
        const auto [node, until] = frontier_[i];
        if (node == nullptr) continue;
        // Only edges that were received after the access can carry it, and none need be followed twice.
        const Time after =
            node->search == searches_ ? std::max(node->searched_until, earlier.time) : earlier.time;
        if (until <= after) continue;
        node->search = searches_;
        node->searched_until = until;

        auto edge = std::ranges::upper_bound(node->edges, until, {}, &Edge::received);
        while (edge != node->edges.begin() && std::prev(edge)->received > after) {
            --edge;
            if (edge->sent <= earlier.time) continue;
            for (const Node* source : sources) {
                if (edge->from == source || told_directly(source, edge->from, earlier.time, edge->sent))
                    return true;
            }
            frontier_.emplace_back(edge->from, edge->sent);
        }
    }
    return false;
}

void Ordering::tidy() {
    if (any_address_ || nodes_.empty()) return;
    nodes_.clear();
    links_.clear();
}

}  // namespace kernelab::sim
