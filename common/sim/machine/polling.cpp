#include "sim/machine/polling.hpp"

#include <algorithm>
#include <utility>

#include "sim/machine/launch.hpp"

namespace kernelab::sim::machine {
namespace {

/// A loop that takes a lock, looks and lets go changes memory all the time, yet it too is waiting.
constexpr unsigned busy_repeats = 16;
/// However a loop waits, it gives way after about this many rounds.
constexpr unsigned longest_turn = 4096;
constexpr unsigned turns_of_an_empty_loop = 256;

}  // namespace

bool Polls::note_read(Warp& warp, const Op& op, Address address, std::uint64_t digest, bool changed_memory) {
    note_round(warp);
    const auto poll = std::ranges::find_if(
        recent_, [&](const Poll& earlier) { return earlier.op == &op && earlier.address == address; });
    if (poll == recent_.end()) {
        recent_[count_++ % recent_.size()] = {&op, address, digest};
        return false;
    }
    if (std::exchange(poll->digest, digest) != digest) return false;

    // Giving way at irregular points keeps such loops from falling into step and starving a thread.
    if (changed_memory && (++poll->repeats <= busy_repeats || !warp.launch.one_time_in(4))) return false;
    warp.launch.note_waiting(warp, op, address);
    warp.wait(Path::giving_way);
    return !changed_memory;
}

void Polls::note_store(Address address) {
    for (Poll& poll : recent_) {
        if (poll.address == address && poll.repeats == 0) poll.op = nullptr;
    }
}

void Polls::note_round(Warp& warp) {
    if (++rounds_ < longest_turn || !warp.launch.one_time_in(4)) return;
    rounds_ = 0;
    warp.wait(Path::giving_way);
}

void Polls::sleep(Warp& warp, const Op& op) {
    const Poll& last = recent_[(count_ - 1) % recent_.size()];
    warp.launch.note_waiting(warp, last.op != nullptr ? *last.op : op, last.address);
    warp.wait(Path::giving_way);
}

void Polls::spin(Warp& warp, const Op& op) {
    if (++spins_ > turns_of_an_empty_loop)
        warp.launch.stall(warp, {Stall::empty_loop, op, first_lane(warp.active)});
    warp.postpone();
}

}  // namespace kernelab::sim::machine
