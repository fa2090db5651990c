#include "sim/machine/streams.hpp"

#include <algorithm>
#include <utility>

namespace kernelab::sim::machine {
namespace {

constexpr double call_cost_us = 1;
constexpr double query_cost_us = 10;

}  // namespace

void Progress::include(const Progress& other) {
    for (const auto& [stream, number] : other.finished) finished[stream] = std::max(finished[stream], number);
    time_us = std::max(time_us, other.time_us);
}

Stream& Streams::create(bool is_blocking) {
    const auto id = static_cast<int>(seen_by_host_.size());
    seen_by_host_.push_back(0);
    return streams_[id] = {.id = id, .is_blocking = is_blocking};
}

Stream& Streams::create_for_children() {
    return children_streams_.emplace_back(streams_.extract(int{create(false).id}).mapped());
}

Stream* Streams::find(int id) {
    const auto found = streams_.find(id);
    return found == streams_.end() ? nullptr : &found->second;
}

void Streams::destroy(const Stream& stream) { streams_.erase(int{stream.id}); }

void Streams::drop_what_host_has_seen(Progress& progress) const {
    std::erase_if(progress.finished, [&](const auto& entry) {
        return precedes({entry.first, entry.second});
    });
}

const Progress& Streams::queued_in(Stream& stream) {
    if (stream.id == 0) stream.progress.include(std::exchange(blocking_work_, {}));
    return stream.progress;
}

void Streams::enqueue(Stream& stream) {
    host_time_us += call_cost_us;
    queued_in(stream);
    if (stream.id != 0 && stream.is_blocking) stream.progress.include(default_stream().progress);
    enqueue_child(stream);
}

void Streams::enqueue_child(Stream& stream) {
    drop_what_host_has_seen(stream.progress);
    stream.last = {stream.id, ++last_number_};
    stream.progress.finished[stream.id] = last_number_;
    occupy(stream, Engine::host, 0);
}

void Streams::join(Stream& stream, const Progress& work) {
    stream.progress.include(work);
    occupy(stream, Engine::host, 0);
}

Span Streams::occupy(Stream& stream, Engine engine, double duration_us, unsigned width) {
    std::ranges::sort(multiprocessor_free_at_);
    double host_free_at = host_time_us;
    double* const free_at = engine == Engine::upload     ? &upload_free_at_
                            : engine == Engine::download ? &download_free_at_
                            : engine == Engine::host     ? &host_free_at
                                                         : multiprocessor_free_at_.data();
    const double start = std::max(stream.progress.time_us, free_at[width - 1]);
    stream.progress.time_us = start + duration_us;
    std::fill_n(free_at, width, stream.progress.time_us);
    everything_.include(stream.progress);
    if (stream.id != 0 && stream.is_blocking) blocking_work_.include(stream.progress);
    return {stream.id, start, stream.progress.time_us};
}

bool Streams::precedes(Ticket ticket, const Stream* stream) const {
    if (ticket.number <= seen_by_host_[ticket.stream]) return true;
    if (stream == nullptr) return false;
    const auto known = stream->progress.finished.find(ticket.stream);
    return known != stream->progress.finished.end() && ticket.number <= known->second;
}

bool Streams::host_has_seen(const Progress& progress) const {
    return std::ranges::all_of(progress.finished, [&](const auto& entry) {
        return precedes({entry.first, entry.second});
    });
}

void Streams::wait_for(const Progress& progress) {
    for (const auto& [stream, number] : progress.finished) {
        seen_by_host_[stream] = std::max(seen_by_host_[stream], number);
        for (Progress* open : {&everything_, &blocking_work_}) {
            const auto entry = open->finished.find(stream);
            if (entry != open->finished.end() && entry->second <= number) open->finished.erase(entry);
        }
    }
    host_time_us = std::max(host_time_us, progress.time_us);
}

bool Streams::has_finished(const Progress& progress) {
    if (!host_has_seen(progress) && host_time_us < progress.time_us) {
        // Halving what is left keeps a loop of queries short.
        host_time_us += query_cost_us + (progress.time_us - host_time_us) / 2;
        return false;
    }
    wait_for(progress);
    return true;
}

}  // namespace kernelab::sim::machine
