#include "sim/cudart/client/host_steps.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "sim/cudart/client/connection.hpp"

namespace kernelab::sim::cudart {
namespace {

/// Threads pay for their steps in advance and by the batch, so that they seldom share a counter.
constexpr std::uint64_t steps_in_batch = 256;

constinit std::atomic<std::uint64_t> steps_paid = 0;
constinit std::atomic<std::uint64_t> steps_allowed = 0;
constinit std::atomic<std::uint64_t> threads_counted = 0;
constinit std::atomic<unsigned> restarts = 1;
constinit thread_local unsigned counted_after_restart = 0;

[[gnu::noinline]] void pay_for_batch() {
    thread_counts.steps_left = steps_in_batch - 1;
    const unsigned restart = restarts;
    if (std::exchange(counted_after_restart, restart) != restart) ++threads_counted;
    const std::uint64_t limit = steps_allowed;
    if (steps_paid.fetch_add(steps_in_batch) < limit || limit == 0) return;

    const InRuntime in_runtime;
    converse({.words = {limit}, .name = "host step limit", .place = running_place()});
}

}  // namespace

void restart_host_counts(std::uint64_t max_steps) {
    steps_paid = threads_counted = 0;
    steps_allowed = max_steps;
    ++restarts;
    thread_counts.steps_left = 0;
    thread_counts.bytes_read = 0;
}

HostCounts host_counts() {
    const std::uint64_t paid = steps_paid;
    return {paid - std::min<std::uint64_t>(paid, thread_counts.steps_left), threads_counted,
            thread_counts.bytes_read};
}

}  // namespace kernelab::sim::cudart

/// Code that is built with -fsanitize-coverage=trace-pc calls this in each basic block.
extern "C" void __sanitizer_cov_trace_pc() {
    if (--kernelab::sim::cudart::thread_counts.steps_left < 0) kernelab::sim::cudart::pay_for_batch();
}
