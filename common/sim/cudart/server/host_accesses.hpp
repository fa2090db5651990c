// The host's own accesses to pinned, managed and registered memory, and to a device variable's stand-in.
//
// The program watches such memory, and asks before it uses any. The answer clears it to use as much around
// that place as no stream work can disturb, until more work is queued. So a loop asks once in a long while.

#pragma once

#include <cstddef>
#include <set>
#include <vector>

#include "sim/checks/hazard.hpp"
#include "sim/cudart/server/host.hpp"
#include "sim/report/address_faults.hpp"

namespace kernelab::sim::cudart {

struct Runtime;

wording::Access described(HostAccess access, std::size_t size);

class HostAccesses {
public:
    explicit HostAccesses(Runtime& runtime) : runtime_(runtime) {}

    /// Throws ProgramEnded if the access is out of bounds.
    void check(Address address, std::size_t size, HostAccess access, const Place& place);
    /// Before each reply.
    void end_call();
    /// Reports the early reads that no atomic has checked.
    void judge_guesses();

private:
    /// A range that the program no longer watches.
    struct Clearance {
        const machine::Region* region;
        Address begin;
        Address end;
    };
    /// A plain read of a word that a kernel changes atomically. It is no fault if an atomic then checks it.
    struct Guess {
        checks::Hazard hazard;
        Fault fault;
    };

    std::optional<checks::Hazard> find_hazard(const machine::Region& region, Address begin, Address end,
                                              bool writes);
    void judge(const machine::Region& region, const checks::Hazard& hazard, HostAccess access,
               const Place& place);
    void note_unset_read(const machine::Region& region, Address address, std::size_t size,
                         const Place& place);
    void clear_around(const machine::Region& region, Address address, HostAccess access);
    Address end_of_set_lines(const machine::Region& region, Address address, Address end);
    void clear(const Clearance& clearance, Watch still_watched = watch_none);

    Runtime& runtime_;
    /// What the host has learnt from flags, beside what it has waited for.
    machine::Stream signalled_{.id = wording::StreamUse::host};
    std::vector<Clearance> clearances_;
    std::uint64_t cleared_after_ = 0;  ///< this much work
    /// Those whose unset lines have cut a clearance short. Once is enough to find a loop that reads them.
    std::set<const machine::Region*> partly_unset_;
    std::vector<Guess> guesses_;
};

}  // namespace kernelab::sim::cudart
