// The order that barriers, fences and atomics make between the threads of a launch.
//
// A whole barrier is only a time. The rest is a graph of who told whom: an edge says that what one party had
// done or learnt by one time, another knows from a later time. Adding to it takes constant time however many
// threads there are, and most questions are answered within a step or two.

#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "sim/checks/naming.hpp"

namespace kernelab::sim::checks {

/// A logical clock over all launches. It ticks at each launch, block, barrier, fence and the like.
using Time = std::uint64_t;

class HappensBefore {
public:
    Time now() const { return clock_; }
    Time tick() { return ++clock_; }
    Time begin_launch();
    void begin_block(const Block& block);

    void synchronize(const Block& block);
    void synchronize(const Warp& warp, Lanes lanes);
    /// A shuffle or a vote is no fence, but a lane has its loads' values by the time that it takes part in
    /// one.
    void exchange(const Warp& warp, Lanes lanes);
    void fence(const Warp& warp, Lanes lanes, Scope scope);
    /// An atomic or volatile write: it carries what the thread's last fence covered.
    void publish(const Warp& warp, unsigned lane, Address address, bool is_shared);
    /// An atomic or volatile read: the thread learns what the address carries, now or at its next fence.
    void acquire(const Warp& warp, unsigned lane, Address address, bool is_shared, bool needs_fence);

    Time synchronized_at(const Block& block) const { return blocks_[block.number].synchronized_at; }
    Time synchronized_at(const Warp& warp) const { return warps_[warp.number].synchronized_at; }
    Lanes fenced_lanes(const Warp& warp) const { return warps_[warp.number].fenced; }
    /// Whether this warp's atomics and volatile accesses can tell or learn anything.
    bool has_signals(const Warp& warp) const { return any_address_ || blocks_[warp.block.number].has_fenced; }
    /// Whether whole barriers are all that has ordered anything for this warp.
    bool has_only_barriers(const Warp& warp) const { return !has_signals(warp) && nodes_.empty(); }
    bool carries_anything(Address address) const {
        return nodes_.contains({Party::address, address, anyone});
    }

    /// Whether more than whole barriers puts another thread's access, at that time, before what a lane does
    /// now.
    bool orders(ThreadNumber thread, Time time, bool is_read, const Warp& warp, unsigned lane);

private:
    enum class Party : std::uint8_t { thread, warp, block, lanes, address };
    static constexpr ThreadNumber anyone = UINT64_MAX;
    template <class T>
    using ByScope = std::array<T, 2>;

    /// A fence by any thread, followed by a barrier, is taken to release what all of them did before it.
    struct Release {
        bool is_due = false;
        Time time = 0;
    };
    struct Group {
        Time synchronized_at = 0;
        ByScope<Release> releases{};

        void synchronize(Time time);
    };
    struct BlockState : Group {
        bool has_fenced = false;
        bool has_learners = false;
    };
    struct WarpState : Group {
        Lanes fenced = 0;
        Lanes exchanged = 0;
        Lanes learners_for_warp = 0;  ///< those that have learnt something since it last synchronized
        Lanes learners_for_block = 0;
    };
    /// A thread's last fence, and the barriers before it.
    struct Fence {
        Time time = 0;
        Time warp_time = 0;
        Time block_time = 0;
    };
    /// Each part counts only once the warp has that lane as fenced, or as exchanged. So a block starts
    /// quickly.
    struct LaneState {
        ByScope<Fence> fences;
        Time exchanged_at = 0;
        Lanes exchanged_with = 0;
    };

    struct Name {
        Party party;
        std::uint64_t id;
        ThreadNumber audience = anyone;  ///< for an address, the only block that may learn from it

        bool operator==(const Name&) const = default;
    };
    struct Node;
    struct Edge {
        Node* from;
        Time sent;
        Time received;
    };
    struct Node {
        std::vector<Edge> edges;  ///< into it, in the order received
        std::uint64_t search = 0;
        Time searched_until = 0;
    };
    using Link = std::pair<const Node*, const Node*>;
    struct Hash {
        std::size_t operator()(const Name& name) const;
        std::size_t operator()(const Link& link) const;
    };

    LaneState& state_of(const Warp& warp, unsigned lane) { return lanes_[warp.number * warp_size + lane]; }
    void forget_graph();
    Node* node(const Name& name);
    void tell(const Name& from, Time sent, const Name& to);
    void learn(const Warp& warp, unsigned lane, const Name& source, Time sent);
    void learn_at_fence(const Warp& warp, unsigned lane, Scope scope);
    bool told_directly(const Node* from, const Node* to, Time after, Time until) const;
    bool has_path(ThreadNumber from, Time time, ThreadNumber to);

    Time clock_ = 0;
    std::vector<BlockState> blocks_;
    std::vector<WarpState> warps_;
    std::vector<LaneState> lanes_;

    bool any_address_ = false;
    std::unordered_map<Name, Node, Hash> nodes_;
    std::unordered_map<Link, std::vector<Edge>, Hash> links_;  ///< the same edges, by their two ends
    /// The signals that each thread has seen, but has yet to fence after.
    std::unordered_map<ThreadNumber, std::unordered_map<Name, Time, Hash>> unfenced_;
    std::uint64_t searches_ = 0;
    std::vector<std::pair<Node*, Time>> frontier_;
};

}  // namespace kernelab::sim::checks
