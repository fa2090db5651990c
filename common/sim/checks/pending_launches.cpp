#include "sim/checks/pending_launches.hpp"

#include <algorithm>

namespace kernelab::sim::checks {

void PendingLaunches::drop_finished() {
    for (auto stream = by_stream_.begin(); stream != by_stream_.end();) {
        std::deque<Entry>& launches = stream->second;
        while (!launches.empty() && streams_.precedes(launches.front().ticket)) launches.pop_front();
        stream = launches.empty() ? by_stream_.erase(stream) : std::next(stream);
    }
}

Time PendingLaunches::first_unordered(const Stream* stream, Time otherwise) const {
    const auto precedes = [&](const Entry& launch) { return streams_.precedes(launch.ticket, stream); };
    for (const auto& [id, launches] : by_stream_) {
        if (!precedes(launches.back()))
            otherwise = std::min(otherwise, std::ranges::partition_point(launches, precedes)->begin);
    }
    return otherwise;
}

const PendingLaunches::Entry* PendingLaunches::at(Time time) const {
    for (const auto& [id, launches] : by_stream_) {
        const auto launch = std::ranges::lower_bound(launches, time, {}, &Entry::end);
        if (launch != launches.end() && launch->begin <= time) return &*launch;
    }
    return nullptr;
}

const PendingLaunches::Entry* PendingLaunches::unordered_at(Time time, const Stream& stream) const {
    const Entry* launch = at(time);
    return launch != nullptr && !streams_.precedes(launch->ticket, &stream) ? launch : nullptr;
}

}  // namespace kernelab::sim::checks
