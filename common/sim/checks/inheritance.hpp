// What a thread knew of its own grid's work when it launched a child, and so what the child may rely on.

#pragma once

#include <algorithm>

#include "sim/checks/history.hpp"

namespace kernelab::sim::checks {

struct Inheritance {
    const Kernel* parent;
    Time parent_begin;
    Time parent_end;  ///< the last time that it used
    ThreadNumber thread;
    Time launched_at;
    Time warp_barrier;
    Time block_barrier;

    /// Whether this is an access by the parent that may come after the child has begun.
    bool misses(const Access& access) const {
        if (access.time < parent_begin || access.time > parent_end) return false;
        if (block_start(access.thread) != block_start(thread)) return true;
        const Time known_until = access.thread == thread ? launched_at
                                 : warp_start(access.thread) == warp_start(thread)
                                     ? std::max(warp_barrier, block_barrier)
                                     : block_barrier;
        return access.time >= known_until;
    }
};

}  // namespace kernelab::sim::checks
