#include "sim/runtime/races.hpp"

#include <algorithm>
#include <cstring>

#include "sim/runtime/grid.hpp"
#include "sim/runtime/hazards.hpp"
#include "sim/runtime/journal.hpp"
#include "sim/runtime/wording.hpp"

namespace kernelab::sim {
namespace {

/// An access that is being checked.
struct Current {
    Thread& thread;
    Grid& grid;
    const Region& region;
    std::size_t offset;
    std::size_t size;
    Action action;
    Access access;
    Serial
        floor;  ///< lower threads' accesses are ordered before it, or were to another block's shared memory
};

struct Clash {
    const Region* region;
    std::size_t offset;
    Access access;
    Action action;
    Access earlier;
    Action earlier_action;
    bool is_lost_update;  ///< the earlier thread read it with this same instruction, then wrote it
};

struct StoreInDoubt {
    Clash clash;
    std::size_t size;
    char before[16];
};
constinit StoreInDoubt store_in_doubt{};

enum class Distance : std::uint8_t { warp, block, grid, launches };

Distance distance(Serial a, Serial b, const Grid& grid) {
    if (std::min(a, b) < grid.first_serial) return Distance::launches;
    a -= grid.first_serial;
    b -= grid.first_serial;
    const Serial block_start = a - a % grid.block_size;
    if (b - block_start >= grid.block_size) return Distance::grid;
    return (a - block_start) / warp_size == (b - block_start) / warp_size ? Distance::warp : Distance::block;
}

/// Ordered by the program, a barrier, a whole warp's __syncwarp() or the streams.
[[gnu::always_inline]] inline bool plainly_ordered(const Access& earlier, const Current& now) {
    if (earlier.thread < now.floor || earlier.thread == now.access.thread) return true;
    const Thread& thread = now.thread;
    const Serial number = earlier.thread - thread.block->first_serial;
    if (number < now.grid.block_size) {
        if (earlier.time < thread.block->synchronized_at) return true;
        return earlier.time < thread.warp->synchronized_at &&
               earlier.thread - (thread.serial - thread.lane) < thread.warp->threads.size();
    }
    return earlier.thread < now.grid.first_serial &&
           unordered_launch(earlier.thread, now.grid.stream->progress) == nullptr &&
           !now.grid.inheritance.misses(earlier);
}

/// A shuffle or a vote is no fence, but a lane has its loads' values by the time that it takes part in one.
bool read_before_exchange(const Access& earlier, const Thread& thread) {
    const Serial lane = earlier.thread - (thread.serial - thread.lane);
    return lane < warp_size && (thread.exchanged_with >> lane & 1) != 0 && earlier.time < thread.exchanged_at;
}

std::string verb(Action action) {
    return action == Action::atomic ? "atomically changed" : did(action == Action::write);
}

const char* likely_cause(const Clash& clash, Distance apart) {
    if (clash.access.strong && clash.earlier.strong && apart == Distance::warp) {
        return "The lanes of a warp do not run in lockstep, and volatile does not make them. Put "
               "__syncwarp() between one lane's write and another's read, or use a shuffle.";
    }
    if (clash.is_lost_update) {
        return "Threads that read one value and then write it can undo each other's work. Use an atomic such "
               "as atomicAdd(), or give each thread an element of its own. Under a lock, call "
               "__threadfence() before releasing it.";
    }
    if (clash.access.site == clash.earlier.site && clash.action == Action::write) {
        return "Two threads store different values in one place. Is the index different for every thread of "
               "every block?";
    }
    if (apart != Distance::grid && clash.region->space != Space::shared && clash.action != Action::atomic &&
        clash.earlier_action != Action::atomic) {
        return "One thread reads what another overwrites. Write to a second buffer, or within a block put a "
               "__syncthreads() between the two.";
    }
    if (apart == Distance::grid) {
        return "Blocks run in any order, and __syncthreads() does not reach across them. Finish in a second "
               "kernel, or call __threadfence() and then signal with an atomic.";
    }
    return "A __syncthreads() is missing between the two, or within a warp a __syncwarp(). In a loop, one is "
           "needed after the writes, and another before the next round overwrites what was read.";
}

/// nvcc drops the members of a struct's copy that are never used, and the hooks cannot tell which those are.
const char* advice_on_structs(const Clash& clash) {
    const bool holds_structs = clash.region->class_alignment != 0;
    if (!holds_structs || (clash.action != Action::read && clash.earlier_action != Action::read)) return "";
    return " Copying a struct reads all of its members: if the reader needs only others, name those, as in "
           "`bodies[j].x`.";
}

void suspect(const Clash& clash) {
    Grid& grid = running_grid();
    const std::uintptr_t address = clash.region->base + clash.offset;
    if (grid.suspects.count_again(clash.access.site, clash.earlier.site, address)) return;
    const bool reads = clash.action == Action::read;
    const bool earlier_reads = clash.earlier_action == Action::read;
    const Distance apart = distance(clash.access.thread, clash.earlier.thread, grid);
    Fault fault{
        .kind = "race",
        .place = place_of(clash.access.site),
        .other = place_of(clash.earlier.site),
        .title = clash.region->space == Space::shared ? "race in shared memory" : "race in global memory",
        .message = capitalized(thread_name(clash.access.thread)) + " " + verb(clash.action) + " " +
                   element_name(*clash.region, address) + ", which " + thread_name(clash.earlier.thread) +
                   " " + verb(clash.earlier_action) + ", with nothing to order the two.",
        .cause = std::string(likely_cause(clash, apart)) + advice_on_structs(clash),
        .racers = {{thread_id(clash.access.thread), verb(clash.action)},
                   {thread_id(clash.earlier.thread), verb(clash.earlier_action)}},
        .element = element_name(*clash.region, address)};
    grid.suspects.add(
        clash.access.site, clash.earlier.site,
        {.fault = in_kernel(std::move(fault)),
         .read = reads ? clash.access.site : (earlier_reads ? clash.earlier.site : 0U),
         .address = address,
         .read_is_excusable = (reads ? clash.earlier.strong : clash.access.strong) != 0,
         .address_is_excusable = clash.access.strong && clash.earlier.strong,
         .is_lone_flag = clash.access.strong && clash.earlier.strong && reads != earlier_reads &&
                         clash.region->space != Space::shared && !clash.is_lost_update,
         .is_lost_update = clash.is_lost_update});
}

void report_race_with_parent(const Clash& clash) {
    report_fault("race", clash.access.site, clash.earlier.site, [&] {
        return in_kernel({.other = place_of(clash.earlier.site),
                          .title = "race with the parent grid",
                          .message = capitalized(thread_name(clash.access.thread)) + " " +
                                     verb(clash.action) + " " +
                                     element_name(*clash.region, clash.region->base + clash.offset) +
                                     ", which its parent " + verb(clash.earlier_action) +
                                     ", with nothing to order the two.",
                          .cause = "A child sees only what its launching thread did or waited for. Within a "
                                   "block, call __syncthreads() before the launch. To follow the whole grid, "
                                   "launch into cudaStreamTailLaunch."});
    });
}

/// Volatile accesses and atomics are how threads signal, so most pairs of them are meant to be unordered.
/// What is left is volatile data, passed without a fence in the belief that threads keep in step.
bool is_signal(const Clash& clash) {
    if (!clash.access.strong || !clash.earlier.strong) return false;
    if (clash.action == Action::atomic || clash.earlier_action == Action::atomic) return true;
    return clash.action == Action::write ? clash.access.fenced : clash.earlier.fenced;
}

[[gnu::noinline]] void examine(const Current& now, const Access& earlier, Action earlier_action) {
    const Access* read = now.region.shadow->find(Shadow::read, now.offset >> now.region.shadow->cell_shift());
    const bool is_lost_update = earlier_action == Action::write && read != nullptr &&
                                read->thread == earlier.thread && read->site == now.access.site &&
                                read->site < earlier.site;
    const Clash clash{&now.region, now.offset,     now.access,    now.action,
                      earlier,     earlier_action, is_lost_update};
    if (is_signal(clash)) return;
    if (earlier.thread < now.grid.first_serial) {
        if (now.access.strong && earlier.strong) return;
        if (now.grid.inheritance.misses(earlier)) return report_race_with_parent(clash);
        report_hazard(now.region, now.offset, now.action != Action::read, now.access.site, earlier,
                      earlier_action != Action::read);
        return;
    }
    if (now.grid.disturbed) return;
    if (earlier_action == Action::read && read_before_exchange(earlier, now.thread)) return;
    if (now.grid.ordering.orders(earlier, now.thread)) return;

    if (now.action == Action::write && earlier_action == Action::write &&
        now.size <= sizeof store_in_doubt.before) {
        store_in_doubt = {clash, now.size, {}};
        std::memcpy(store_in_doubt.before, reinterpret_cast<const void*>(now.region.base + now.offset),
                    now.size);
        hot.store_in_doubt = true;
        return;
    }
    suspect(clash);
}

[[gnu::always_inline]] inline void compare(const Current& now, const Access* earlier, Action earlier_action) {
    if (earlier != nullptr && !plainly_ordered(*earlier, now)) examine(now, *earlier, earlier_action);
}

/// 0 within the running thread's warp, 1 within its block, 2 beyond.
[[gnu::always_inline]] inline int remoteness(const Access& access, const Current& now) {
    const Thread& thread = now.thread;
    if (access.thread - thread.block->first_serial >= now.grid.block_size)
        return access.thread < now.grid.first_serial ? 3 : 2;
    return access.thread - (thread.serial - thread.lane) < warp_size ? 0 : 1;
}

/// Keeps the newest access in `first`, and in `second` the one that is furthest from it and not before it.
[[gnu::always_inline]] inline void remember(const Current& now, Shadow& shadow, Shadow::Slot first,
                                            Shadow::Slot second, std::size_t cell) {
    Access& newest = shadow.at(first, cell);
    if (!plainly_ordered(newest, now)) {
        Access& other = shadow.at(second, cell);
        if (plainly_ordered(other, now) || remoteness(newest, now) >= remoteness(other, now)) other = newest;
    }
    newest = now.access;
}

}  // namespace

template <Action action>
void check_for_races(Thread& thread, Region& region, std::size_t offset, std::size_t size, Site site,
                     bool strong) {
    Grid& grid = running_grid();
    Shadow& shadow = *region.shadow;
    const Current now{thread,
                      grid,
                      region,
                      offset,
                      size,
                      action,
                      Access{thread.serial, grid.ordering.now(), site, strong, thread.fences[0].time != 0},
                      region.space == Space::shared ? thread.block->first_serial : grid.first_unordered};
    shadow.fit(offset, size);
    const std::size_t end = (offset + size) >> shadow.cell_shift();
    for (std::size_t cell = offset >> shadow.cell_shift(); cell < end; ++cell) {
        compare(now, shadow.find(Shadow::write, cell), Action::write);
        if constexpr (action != Action::read) {
            compare(now, shadow.find(Shadow::read, cell), Action::read);
            compare(now, shadow.find(Shadow::other_read, cell), Action::read);
        }
        if constexpr (action != Action::atomic)
            compare(now, shadow.find(Shadow::atomic, cell), Action::atomic);

        if constexpr (action == Action::read) {
            // A thread that takes the last ticket from a counter knows that the other atomics are over.
            const Access* older = shadow.find(Shadow::other_atomic, cell);
            if (older != nullptr && older->thread >= now.floor &&
                !grid.ordering.carries_anything(region.base + offset)) {
                compare(now, older, Action::atomic);
            }
            remember(now, shadow, Shadow::read, Shadow::other_read, cell);
        } else if constexpr (action == Action::atomic) {
            remember(now, shadow, Shadow::atomic, Shadow::other_atomic, cell);
        } else {
            shadow.at(Shadow::write, cell) = now.access;
            for (const auto slot : {Shadow::atomic, Shadow::other_atomic}) {
                if (Access* atomic = shadow.find(slot, cell); atomic != nullptr && !strong) *atomic = {};
            }
        }
    }
}
template void check_for_races<Action::read>(Thread&, Region&, std::size_t, std::size_t, Site, bool);
template void check_for_races<Action::write>(Thread&, Region&, std::size_t, std::size_t, Site, bool);
template void check_for_races<Action::atomic>(Thread&, Region&, std::size_t, std::size_t, Site, bool);

void settle_store() {
    hot.store_in_doubt = false;
    const auto& [clash, size, before] = store_in_doubt;
    const std::uintptr_t address = clash.region->base + clash.offset;
    if (std::memcmp(before, reinterpret_cast<const void*>(address), size) != 0) {
        suspect(clash);
    } else if (running_grid().suspects.first_time_at(clash.access.site)) {
        add_note("same-value-stores", place_of(clash.access.site),
                 "Several threads store the same value in " + element_name(*clash.region, address) +
                     ". That is no fault in itself, but should their indices differ?");
    }
}

bool Suspects::count_again(Site site, Site other, std::uintptr_t address) {
    const auto found = suspects_.find({site, other});
    if (found == suspects_.end()) return false;
    ++found->second.fault.count;
    found->second.is_lone_flag &= found->second.address == address;
    return true;
}

void Suspects::judge() {
    std::erase_if(suspects_, [&](const auto& entry) {
        const Suspect& suspect = entry.second;
        return suspect.is_lone_flag || (suspect.read_is_excusable && excused_reads_.contains(suspect.read)) ||
               (suspect.address_is_excusable && flags_.contains(suspect.address));
    });
    // A read that came too early also found nothing there. The race is the better explanation.
    const auto is_explained = [&](const Suspect& unwritten) {
        return unwritten.fault.kind != "race" && std::ranges::any_of(suspects_, [&](const auto& entry) {
                   return entry.second.fault.kind == "race" && entry.second.read == unwritten.read;
               });
    };
    // The first at each place gives the words, and a lost update says the most.
    for (const bool lost_updates : {true, false}) {
        for (const auto& [sites, suspect] : suspects_) {
            if (suspect.is_lost_update == lost_updates && !is_explained(suspect)) add_fault(suspect.fault);
        }
    }
    suspects_.clear();
}

}  // namespace kernelab::sim
