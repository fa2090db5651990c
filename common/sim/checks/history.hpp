// The accesses to a region that a later one could race with, kept at two levels.
//
// A summary of each line has a bit for each word that was read, written or changed atomically. A request that
// meets no bit of a rival kind cannot race, and is only added to a log, whatever its number of lanes. Only
// when one does meet such a bit is the log played into shadow memory, which has the threads of each word. So
// most buffers never get a shadow, and most of a tile's log is dropped unread at the next barrier.

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/checks/happens_before.hpp"

namespace kernelab::sim::checks {

/// One thread's access. Time 0 is none.
struct Access {
    Time time;
    ThreadNumber thread : 41;
    std::uint64_t site : 21;
    std::uint64_t is_strong : 1;  ///< atomic or volatile
    std::uint64_t has_fenced : 1;
};
static_assert(sizeof(Access) == 16 && most_ops == 1 << 21);
static_assert(limits::threads_per_launch * limits::threads_per_block == ThreadNumber{1} << 41);

/// What comes before a warp's accesses by time alone.
struct Horizon {
    Time floor;  ///< every access before it does
    Time launch_start;
    Time block_barrier;

    bool covers(const Access& earlier, ThreadNumber thread) const {
        if (earlier.time < floor) return true;
        if (earlier.time < launch_start || block_start(earlier.thread) != block_start(thread)) return false;
        return earlier.time < block_barrier || earlier.thread == thread;
    }
};

class History {
public:
    /// Of many unordered reads two far apart are enough: no write follows both without following the rest,
    /// unless locks or partial warps order it.
    enum Slot : std::uint8_t { write, read, other_read, atomic, other_atomic, slot_count };

    explicit History(const Region& region);

    /// Adds a request to the summary. Returns whether it could race with anything since `floor`.
    bool summarize(const Request& request, Time now, Time floor);
    /// For a request that could not. `first` is lane 0's access. Nothing before `settled` will matter again.
    void log(const Request& request, const Access& first, Lanes fenced, const Horizon& horizon, Time settled);

    /// Makes the shadow ready for accesses of this size. A cell is four bytes, until something smaller is
    /// accessed.
    void prepare_shadow(std::size_t size, Time settled);
    std::size_t cell_of(std::size_t position) const { return position >> cell_shift_; }
    std::size_t position_of(std::size_t cell) const { return cell << cell_shift_; }
    const Access& find(Slot slot, std::size_t cell) const {
        return slots_[slot] ? slots_[slot][cell] : nothing;
    }
    void record(Action action, std::size_t cell, const Access& access, const Horizon& horizon);

    /// Whether anything since `floor` may have touched the line in a way that a read, or a write, would
    /// disturb.
    bool may_conflict(std::size_t line, bool writes, Time floor) const;
    Time newest() const { return newest_; }

private:
    struct Summary {
        Time newest;
        Time forgotten;                      ///< the newest access that is no longer in the words
        std::array<std::uint32_t, 3> words;  ///< by action
    };
    struct Entry {
        Access first;
        Horizon horizon;
        const Shape* shape;
        std::uint32_t line;
        Lanes fenced;
        Action action;
    };

    void play(const Entry& entry);
    void shrink_cells(std::size_t size);
    Access& at(Slot slot, std::size_t cell);
    void keep_two(Slot first, Slot second, std::size_t cell, const Access& access, const Horizon& horizon);

    static constexpr Access nothing{};

    std::size_t line_count_;
    Time newest_ = 0;
    Zeros<Summary> summaries_;
    std::vector<Entry> log_;
    std::size_t log_room_;
    unsigned cell_shift_ = 2;
    std::array<Zeros<Access>, slot_count> slots_;
};

}  // namespace kernelab::sim::checks
