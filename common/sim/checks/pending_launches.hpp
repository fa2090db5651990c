// The launches that the host has not waited for, and which of them an access at some time belongs to.

#pragma once

#include <deque>
#include <map>

#include "sim/checks/order_graph.hpp"

namespace kernelab::sim::checks {

class PendingLaunches {
public:
    struct Entry {
        Time begin;
        Time end;  ///< the last that it used
        Ticket ticket;
        const Kernel* kernel;
    };

    explicit PendingLaunches(const Streams& streams) : streams_(streams) {}

    void add(const Entry& launch) { by_stream_[launch.ticket.stream].push_back(launch); }
    void drop_finished();

    /// When the first launch began that does not precede the stream's work, or without a stream the host's.
    Time first_unordered(const Stream* stream, Time otherwise) const;
    /// The launch that was running then, unless the host has waited for it.
    const Entry* at(Time time) const;
    /// The same, unless it precedes the stream's work.
    const Entry* unordered_at(Time time, const Stream& stream) const;

private:
    const Streams& streams_;
    std::map<int, std::deque<Entry>> by_stream_;  ///< the oldest first
};

}  // namespace kernelab::sim::checks
