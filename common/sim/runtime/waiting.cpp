// Threads that wait for each other by reading memory in a loop, and launches that never end.

#include <algorithm>

#include "sim/control.hpp"
#include "sim/runtime/api.hpp"
#include "sim/runtime/grid.hpp"
#include "sim/runtime/journal.hpp"
#include "sim/runtime/wording.hpp"

namespace kernelab::sim {
namespace {

/// A loop that takes a lock, looks and lets go changes memory all the time, yet it too is waiting.
constexpr unsigned busy_repeats = 16;

bool one_time_in_four() {
    static std::uint64_t state = settings().seed;
    state = state * 6364136223846793005 + 1442695040888963407;
    return state >> 62 == 0;
}

constinit Strictness current_strictness;

}  // namespace

void set_strictness(Strictness wanted) { current_strictness = wanted; }
const Strictness& strictness() { return current_strictness; }

void maybe_interrupt(Thread& thread, Site site) {
    std::uint64_t& state = current_strictness.interruptions;
    if (state == 0) return;
    // Half of the time not at all, and otherwise for a number of turns that lets others overtake.
    while (true) {
        state = (state | 1) * 6364136223846793005;
        if (state >> 63 == 0) return;
        thread.waits_at = site;
        suspend_in(&Warp::polling);
    }
}

void note_poll(Thread& thread, Site site, std::uintptr_t address, Bits value, bool changed) {
    const auto poll = std::ranges::find_if(thread.polls, [&](const Poll& earlier) {
        return earlier.site == site && earlier.address == address;
    });
    if (poll == thread.polls.end()) {
        thread.polls[thread.next_poll++ % thread.polls.size()] = {site, 0, address, value};
        return;
    }
    if (std::exchange(poll->value, value) != value) return;

    // Giving way at irregular points keeps such loops from falling into step and starving a thread.
    const bool gives_way = !changed || (++poll->repeats > busy_repeats && one_time_in_four());
    if (!gives_way) return;
    if (!changed) running_grid().suspects.excuse_polling(site, address);
    thread.waits_at = site;
    suspend_in(&Warp::polling);
}

bool is_plain_spin(const LaneLog& log) {
    constexpr std::size_t looked_at = 256;
    constexpr std::size_t most_variables = 4;
    std::uintptr_t variables[most_variables];
    std::size_t count = 0;
    for (const Event* event = log.end - looked_at; event != log.end; ++event) {
        if (event->kind == EventKind::basic_block || event->kind == EventKind::constant_load) continue;
        if (event->kind != EventKind::global_load && event->kind != EventKind::shared_load) return false;
        if (std::find(variables, variables + count, event->address) != variables + count) continue;
        if (count == most_variables) return false;
        variables[count++] = event->address;
    }
    return count != 0;
}

void end_stuck_launch(const Thread& thread, bool waiting, std::uint64_t limit,
                      std::uint64_t unstarted_blocks) {
    const std::string who = capitalized(thread_name(thread.serial));
    if (!waiting) {
        const Place place = place_of(thread.last_step);
        end_program(in_kernel(
            {.kind = "step-limit",
             .place = place.line != 0 ? place : running_grid().place,
             .title = "step-limit",
             .message =
                 who + " was still running here when the limit of " + amount(limit, "step") + " was reached.",
             .cause = std::string("This looks like an endless loop: does its counter move towards its end?") +
                      (limit == step_limit() ? ""
                                             : " If the kernel is only long, use a smaller size, or raise "
                                               "--max-steps of lab run.")}));
    }

    const auto poll = std::ranges::find(thread.polls, thread.waits_at, &Poll::site);
    const Region* region = poll == thread.polls.end() ? nullptr : find_region(poll->address);
    const std::uint64_t blocks = running_grid().block_count;
    end_program(in_kernel(
        {.kind = "deadlock",
         .place = place_of(thread.waits_at),
         .title = "deadlock",
         .message = who + " waits here for " +
                    (region != nullptr ? element_name(*region, poll->address) : "memory") +
                    " to change, and no thread can finish." +
                    (unstarted_blocks == 0 ? ""
                                           : " " + number(unstarted_blocks) + " of the " + number(blocks) +
                                                 " blocks cannot start until another ends."),
         .cause = std::string(unstarted_blocks == 0
                                  ? ""
                                  : "Blocks cannot wait for each other unless they all fit on the "
                                    "device at once: end the kernel there and launch another. ") +
                  "Is a lock left held on some path, such as an early return, or is a flag never set? Or "
                  "does each thread hold one lock and wait for the next?"}));
}

}  // namespace kernelab::sim

// Sleeping is what a polite waiter does, so it gives way.
void kernelab_sim::sleep() {
    using namespace kernelab::sim;
    Thread& thread = thread_calling("__nanosleep()");
    const bool has_polled = thread.next_poll != 0;
    thread.waits_at =
        has_polled ? thread.polls[(thread.next_poll - 1) % thread.polls.size()].site : KERNELAB_CALL_SITE;
    suspend_in(&Warp::polling);
}

// Each reading moves the clock on, so that a loop that waits for it ends soon.
long long kernelab_sim::cycles() {
    constexpr long long cycles_a_reading = 10'000;
    static long long count = 0;
    return count += cycles_a_reading;
}
