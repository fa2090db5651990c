#include "sim/runtime/trace.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "sim/runtime/memory.hpp"

namespace kernelab::sim {
namespace {

constexpr std::size_t merge_window = 32;
constexpr unsigned widest_access = 16;
constexpr Site more_accesses = UINT32_MAX;

bool is_shared(EventKind kind) { return kind == EventKind::shared_load || kind == EventKind::shared_store; }

const Region* buffer_of(const Request& request) {
    return find_region(request.addresses[std::countr_zero(request.mask)]);
}

Site block_after(const LaneLog& lane) {
    const Event* following = lane.next + 1;
    return following == lane.end                       ? 0
           : following->kind == EventKind::basic_block ? following->site
                                                       : more_accesses;
}

/// Whether each lane's second access completes an aligned vector that its first begins.
bool forms_vector(const Request& first, const Request& second) {
    for (unsigned rest = first.mask; rest != 0; rest &= rest - 1) {
        const int lane = std::countr_zero(rest);
        if ((first.addresses[lane] & (2 * first.size - 1)) != 0) return false;
        if (second.addresses[lane] != first.addresses[lane] + first.size) return false;
    }
    return true;
}

}  // namespace

void Profile::replay(WarpLog& log, Serial first_thread, unsigned unfinished) {
    first_thread_ = first_thread;
    unsigned pending = 0;
    for (unsigned lane = 0; lane < warp_size; ++lane)
        pending |= log[lane].next != log[lane].end ? 1U << lane : 0;

    bool flow_known = false;
    while (pending != 0 && (unfinished & ~pending) == 0) {
        const Event& leader = *log[std::countr_zero(pending)].next;
        bool together = true;
        for_each_lane(pending, [&](unsigned lane) {
            together &= log[lane].next->site == leader.site && log[lane].next->depth == leader.depth;
        });
        if (!together && !std::exchange(flow_known, true)) learn_flow(log);
        const unsigned lanes = together ? pending : earliest_lanes(log, pending);
        step(log, lanes);
        for_each_lane(lanes, [&](unsigned lane) {
            if (++log[lane].next == log[lane].end) pending &= ~(1U << lane);
        });
    }
    if (unfinished == 0) {
        count_requests();
        count_held_store();
    }

    for (LaneLog& lane : log) {
        if (lane.next != lane.begin()) lane.end = std::copy(lane.next, lane.end, lane.begin());
        lane.next = lane.begin();
        if (unfinished == 0) lane.last_block = {};
    }
}

void Profile::learn_flow(WarpLog& log) {
    std::vector<std::pair<unsigned, Flow::Node>> calls;  // the depth and the latest block of each
    for (LaneLog& lane : log) {
        calls.clear();
        if (lane.last_block.site != 0)
            calls.emplace_back(lane.last_block.depth, flow_.node(lane.last_block.site));
        for (Event* event = lane.next; event != lane.end; ++event) {
            if (event->kind != EventKind::basic_block) continue;
            while (!calls.empty() && calls.back().first > event->depth) calls.pop_back();
            if (calls.empty() || calls.back().first < event->depth) calls.emplace_back(event->depth, 0);
            const Flow::Node to = flow_.node(event->site);
            const Flow::Node from = std::exchange(calls.back().second, to);
            flow_.add_edge(from, to);
            event->address = std::uintptr_t{from} << 32 | to;
        }
    }
}

// Those deepest in calls go first, then those in the middle of a basic block, then those earliest in the
// flow.
unsigned Profile::earliest_lanes(const WarpLog& log, unsigned lanes) {
    std::pair<std::uint64_t, Site> earliest(UINT64_MAX, 0);
    unsigned chosen = 0;
    for_each_lane(lanes, [&](unsigned lane) {
        const Event& event = *log[lane].next;
        const std::uint32_t position = event.kind != EventKind::basic_block
                                           ? 0
                                           : flow_.position(event.address >> 32, event.address & UINT32_MAX);
        const std::pair key(static_cast<std::uint64_t>(UINT16_MAX - event.depth) << 32 | position,
                            event.site);
        if (key < earliest) {
            earliest = key;
            chosen = 0;
        }
        if (key == earliest) chosen |= 1U << lane;
    });
    return chosen;
}

void Profile::step(WarpLog& log, unsigned lanes) {
    // More than once only if a pointer leads some lanes to shared memory and some to global.
    while (lanes != 0) {
        const Event& event = *log[std::countr_zero(lanes)].next;
        const bool is_request = event.kind >= EventKind::global_load && event.kind <= EventKind::shared_store;
        if (event.kind != EventKind::constant_load && (!is_request || requests_.size() == merge_window)) {
            count_requests();
        }
        if (event.kind == EventKind::basic_block) {
            if (held_store_ && held_store_->followed_by == event.site) count_held_store();
            for_each_lane(lanes, [&](unsigned lane) { log[lane].last_block = event; });
            flow_.node(event.site);  // the order in which blocks are first seen tells which is a loop's head
            Counters& counters = at(event.site);
            ++counters.warp_steps;
            counters.lane_steps += std::popcount(lanes);
            return;
        }

        Request request{event.site, event.kind, event.size, 0, block_after(log[std::countr_zero(lanes)]), {}};
        for_each_lane(lanes, [&](unsigned lane) {
            request.mask |= log[lane].next->kind == event.kind ? 1U << lane : 0;
            request.addresses[lane] = log[lane].next->address;
        });
        lanes &= ~request.mask;
        if (is_request) requests_.push_back(request);
        if (event.kind == EventKind::constant_load) count_request(request, at(event.site));
        if (event.kind == EventKind::texture_load) ++at(event.site).texture_requests;
        if (event.kind == EventKind::global_atomic)
            at(event.site).global_atomics += std::popcount(request.mask);
        if (event.kind == EventKind::shared_atomic)
            at(event.site).shared_atomics += std::popcount(request.mask);
        if (event.kind == EventKind::warp_operation) ++at(event.site).warp_operations;
    }
}

bool Profile::merge_a_pair() {
    for (auto first = requests_.begin(); first != requests_.end(); ++first) {
        const bool shared = is_shared(first->kind);
        const Region* buffer = buffer_of(*first);
        const std::size_t aligned =
            shared ? widest_access
                   : std::max<std::size_t>(vector_width_, buffer != nullptr ? buffer->class_alignment : 0);
        if (2 * first->size > std::min<std::size_t>(aligned, widest_access)) continue;
        for (auto second = first + 1; second != requests_.end(); ++second) {
            // Different members of aligned vectors cannot overlap, but two indices into shared memory may.
            if (second->kind != first->kind && shared && is_shared(second->kind)) break;
            if (second->kind != first->kind || second->size != first->size || second->mask != first->mask)
                continue;
            if (forms_vector(*second, *first)) {
                first->addresses = second->addresses;
            } else if (!forms_vector(*first, *second)) {
                continue;
            }
            first->size *= 2;
            first->followed_by = std::min(first->followed_by, second->followed_by);
            requests_.erase(second);
            return true;
        }
    }
    return false;
}

void Profile::count(const Request& request) {
    count_request(request, at(request.site));
    if (keeps_samples_) samples_.offer(request, first_thread_);
}

void Profile::count_requests() {
    while (requests_.size() > 1 && merge_a_pair()) {
    }
    for (const Request& request : requests_) {
        const bool is_store =
            request.kind == EventKind::global_store || request.kind == EventKind::shared_store;
        if (is_store && request.mask != ~0U && request.followed_by != more_accesses) {
            hold_store(request);
        } else {
            count(request);
        }
    }
    requests_.clear();
}

// Where the arms of a branch each end with a store to one buffer, nvcc makes a single store after the branch.
void Profile::hold_store(const Request& store) {
    if (held_store_ && held_store_->followed_by == store.followed_by && held_store_->site != store.site &&
        held_store_->size == store.size && (held_store_->mask & store.mask) == 0 &&
        buffer_of(*held_store_) == buffer_of(store)) {
        for_each_lane(store.mask,
                      [&](unsigned lane) { held_store_->addresses[lane] = store.addresses[lane]; });
        held_store_->mask |= store.mask;
        return;
    }
    count_held_store();
    held_store_ = store;
}

void Profile::count_held_store() {
    if (held_store_) count(*held_store_);
    held_store_.reset();
}

std::vector<LineCounters> Profile::lines() const {
    std::map<std::pair<std::string, int>, Counters> by_line;
    for (const auto& [site, counters] : sites_) {
        const Place place = place_of(site);
        by_line[{place.file, place.line}] += counters;
    }
    std::vector<LineCounters> lines;
    lines.reserve(by_line.size());
    for (const auto& [place, counters] : by_line) lines.push_back({{place.first, place.second}, counters});
    return lines;
}

}  // namespace kernelab::sim
