// The order among a grid and its descendants. A child follows what its launching thread did or waited for,
// and the earlier children in its stream. A tail launch follows its whole parent, and all the other children.
//
// Each grid runs to its end, then each of its children with their own. So a time tells whose an access was.

#pragma once

#include <map>
#include <vector>

#include "sim/checks/access.hpp"
#include "sim/checks/happens_before.hpp"

namespace kernelab::sim::checks {

class Lineage {
public:
    void add_child(std::uint64_t number, Viewpoint launcher);
    void begin_launch(const Launch& launch, Time begin);
    void end_launch(Time end) { grids_.back().end = end; }

    /// Every access by a relative before this time precedes the running launch.
    Time floor() const { return grids_.back().floor; }

    /// Whose an access before the running launch was, and whether it precedes that.
    struct Relation {
        enum Kind : std::uint8_t { stranger, parent, ancestor, other_child };

        Kind kind = stranger;
        bool precedes = false;
    };
    Relation relation_to(const Access& earlier, bool is_read) const;

private:
    struct Child {
        Time begin;
        std::uint64_t queue;
    };
    struct Grid {
        Time begin = 0;
        Time end = 0;  ///< the last that it used
        Time floor = UINT64_MAX;
        std::vector<Child> children;  ///< those that have begun
        Viewpoint launcher;           ///< of the last of them
    };
    struct Waiting {
        std::size_t depth;
        Viewpoint launcher;
    };

    std::vector<Grid> grids_;  ///< from the one that the host launched down to the running one
    std::map<std::uint64_t, Waiting> waiting_;
};

}  // namespace kernelab::sim::checks
