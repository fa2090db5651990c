// The accesses that shadow memory has no slot for, as a list for each cell. There is room for only so many,
// and a cell that has lost one remembers that.

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/checks/access.hpp"

namespace kernelab::sim::checks {

class Overflow {
public:
    explicit Overflow(std::size_t cells);

    /// Keeps an access whose slot `thread` has taken, and drops those that come before that thread's.
    void add(std::size_t cell, const Access& access, ThreadNumber thread, const Horizon& horizon);
    void clear(std::size_t cell);
    /// The same lists, for cells that are this many times smaller.
    Overflow split(std::size_t factor) const;

    bool has_any(std::size_t cell) const { return heads_[cell] != none || lost_at(cell) != 0; }
    /// The time of the newest access that there was no room for, or 0.
    Time lost_at(std::size_t cell) const { return lost_at_ ? lost_at_[cell] : 0; }
    Time newest() const { return newest_; }

    /// Stops at the first access that fails the test.
    template <class Test>
    bool all_of(std::size_t cell, const Test& test) const {
        for (Index index = heads_[cell]; index != none; index = nodes_[index].next) {
            Access access = nodes_[index].first;
            for (Lanes rest = nodes_[index].lanes; rest != 0; rest &= rest - 1) {
                access.thread = nodes_[index].first.thread + first_lane(rest);
                if (!test(access)) return false;
            }
        }
        return true;
    }

private:
    using Index = std::uint32_t;
    static constexpr Index none = 0;
    /// The lanes of one request. `first` is as lane 0 would have made it.
    struct Node {
        Access first;
        Lanes lanes;
        Index next;
    };

    void push(std::size_t cell, Node node);
    void pop(std::size_t cell);
    void lose(std::size_t cell, Time time);

    std::size_t cells_;
    Zeros<Index> heads_;
    Zeros<Time> lost_at_;
    std::vector<Node> nodes_{Node()};
    Index spare_ = none;
    Time newest_ = 0;
};

}  // namespace kernelab::sim::checks
