#include "sim/checks/order_graph.hpp"

#include <algorithm>

namespace kernelab::sim::checks {

std::size_t OrderGraph::Hash::operator()(const Name& name) const {
    return name.id * 8 + static_cast<unsigned>(name.party) + name.audience * 0x9e3779b97f4a7c15;
}

std::size_t OrderGraph::Hash::operator()(const Link& link) const {
    return 31 * std::hash<const Node*>()(link.first) + std::hash<const Node*>()(link.second);
}

OrderGraph::Node* OrderGraph::find(const Name& name) {
    const auto found = nodes_.find(name);
    return found != nodes_.end() ? &found->second : nullptr;
}

Time OrderGraph::last_told(const Name& name) const {
    const auto found = nodes_.find(name);
    return found == nodes_.end() || found->second.edges.empty() ? 0 : found->second.edges.back().received;
}

void OrderGraph::tell(const Name& from, Time sent, const Name& to, Time received) {
    if (sent == 0) return;
    const Edge edge{&nodes_[from], sent, received};
    Node& target = nodes_[to];
    std::vector<Edge>& link = links_[{edge.from, &target}];
    if (!link.empty() && link.back().sent >= sent) return;
    link.push_back(edge);
    target.edges.push_back(edge);
    has_addresses_ |= to.party == Party::address;
    has_fence_parties_ |= to.party == Party::warp_fences || to.party == Party::block_fences;
}

bool OrderGraph::reaches_thread(ThreadNumber from, Time time, ThreadNumber to, Time until) {
    return has_path(from, time,
                    {{Party::block, block_start(to)}, {Party::warp, warp_start(to)}, {Party::thread, to}},
                    until);
}

bool OrderGraph::reaches_block(ThreadNumber from, Time time, ThreadNumber block, Time until) {
    return has_path(from, time, {{Party::block, block}}, until);
}

const OrderGraph::Edge* OrderGraph::first_edge(const Source& from, const Node* to) const {
    const auto link = links_.find({from.node, to});
    if (link == links_.end()) return nullptr;
    const auto edge = std::ranges::upper_bound(link->second, from.after, {}, &Edge::sent);
    return edge != link->second.end() ? &*edge : nullptr;
}

void OrderGraph::find_sources(ThreadNumber thread, Time time) {
    sources_.clear();
    for (const Name& party : {Name{Party::block, block_start(thread)},
                              {Party::warp, warp_start(thread)},
                              {Party::thread, thread}}) {
        if (const Node* node = find(party)) sources_.push_back({node, time});
    }
    if (!has_fence_parties_) return;

    // The search would come to these too, but only after looking at every other block that has signalled.
    const std::size_t own = sources_.size();
    for (const Name& party :
         {Name{Party::block_fences, block_start(thread)}, {Party::warp_fences, warp_start(thread)}}) {
        const Node* node = find(party);
        for (std::size_t i = 0; i < own && node != nullptr; ++i) {
            if (const Edge* edge = first_edge(sources_[i], node))
                sources_.push_back({node, edge->received - 1});
        }
    }
}

/// A search backwards in time, from the listeners.
bool OrderGraph::has_path(ThreadNumber from, Time time, std::initializer_list<Name> listeners, Time until) {
    if (nodes_.empty()) return false;
    find_sources(from, time);
    if (sources_.empty()) return false;

    ++searches_;
    frontier_.clear();
    for (const Name& listener : listeners) {
        if (Node* node = find(listener)) frontier_.emplace_back(node, until);
    }
    for (std::size_t i = 0; i < frontier_.size(); ++i) {
        const auto [listener, latest] = frontier_[i];
        // Only edges that were received after the access can carry it, and none need be followed twice.
        const Time after = listener->search == searches_ ? std::max(listener->searched_until, time) : time;
        if (latest <= after) continue;
        listener->search = searches_;
        listener->searched_until = latest;

        const std::vector<Edge>& edges = listener->edges;
        auto edge = std::make_reverse_iterator(std::ranges::upper_bound(edges, latest, {}, &Edge::received));
        for (; edge != edges.rend() && edge->received > after; ++edge) {
            if (edge->sent <= time) continue;
            const auto carries = [&](const Source& source) {
                if (edge->from == source.node && edge->sent > source.after) return true;
                const Edge* before = first_edge(source, edge->from);
                return before != nullptr && before->received <= edge->sent;
            };
            if (std::ranges::any_of(sources_, carries)) return true;
            frontier_.emplace_back(edge->from, edge->sent);
        }
    }
    return false;
}

}  // namespace kernelab::sim::checks
