#include "sim/checks/history.hpp"

#include <algorithm>

namespace kernelab::sim::checks {
namespace {

/// The log may grow as large as one slot of the shadow would be.
constexpr std::size_t entries_for_a_line = 8;
constexpr std::size_t least_log_room = 2048;

/// 0 within a warp, 1 within a block, 2 within a launch, 3 beyond.
int remoteness(const Access& earlier, const Access& access, const Horizon& horizon) {
    if (earlier.time < horizon.launch_start) return 3;
    if (block_start(earlier.thread) != block_start(access.thread)) return 2;
    return warp_start(earlier.thread) != warp_start(access.thread) ? 1 : 0;
}

}  // namespace

History::History(const Region& region)
    : line_count_(region.line_count()),
      summaries_(line_count_),
      log_room_(std::max(least_log_room, entries_for_a_line * line_count_)) {}

bool History::summarize(const Request& request, Time now, Time floor) {
    const Action action = request.action();
    Summary* const lines = &summaries_[request.first_line()];
    bool may_race = action == Action::write && request.shape.has_repeats;
    for (const Piece& piece : request.shape.pieces) {
        Summary& line = lines[piece.line];
        if (line.newest < floor) line = {.forgotten = line.newest};
        const auto [reads, writes, atomics] = line.words;
        const std::uint32_t rivals =
            writes | (action != Action::read ? reads : 0) | (action != Action::atomic ? atomics : 0);
        may_race |= (rivals & piece.words) != 0 || line.forgotten >= floor;
        line.words[static_cast<unsigned>(action)] |= piece.words;
        line.newest = now;
    }
    newest_ = now;
    return may_race;
}

bool History::may_conflict(std::size_t line, bool writes, Time floor) const {
    const Summary& summary = summaries_[line];
    const auto [reads, stores, atomics] = summary.words;
    return summary.forgotten >= floor ||
           (summary.newest >= floor && (stores | atomics | (writes ? reads : 0)) != 0);
}

void History::log(const Request& request, const Access& first, Lanes fenced, const Horizon& horizon,
                  Time settled) {
    if (!log_.empty() && log_.back().first.time < settled) log_.clear();
    if (log_.size() == least_log_room) log_.reserve(log_room_ + 1);  // a long log is not copied as it grows
    log_.push_back({first, horizon, &request.shape, static_cast<std::uint32_t>(request.first_line()), fenced,
                    request.action()});
    if (request.shape.number == 0 || log_.size() > log_room_) prepare_shadow(request.shape.size, settled);
}

void History::prepare_shadow(std::size_t size, Time settled) {
    for (const Entry& entry : log_) {
        if (entry.first.time >= settled) play(entry);
    }
    log_.clear();
    shrink_cells(size);
}

void History::play(const Entry& entry) {
    const Shape& shape = *entry.shape;
    shrink_cells(shape.size);
    const std::size_t first_cell = cell_of(std::size_t{entry.line} * line_size);
    const std::size_t cells = cell_of(shape.size);
    for_each_lane(shape.lanes, [&](unsigned lane) {
        Access access = entry.first;
        access.thread = entry.first.thread + lane;
        access.has_fenced = has_lane(entry.fenced, lane);
        for (std::size_t i = 0; i < cells; ++i)
            record(entry.action, first_cell + cell_of(shape.offsets[lane]) + i, access, entry.horizon);
    });
}

void History::shrink_cells(std::size_t size) {
    if (cell_of(size) != 0) return;
    const unsigned shift = std::countr_zero(size);
    const std::size_t count = line_count_ * line_size >> shift;
    for (Zeros<Access>& slot : slots_) {
        if (!slot) continue;
        const Zeros<Access> finer(count);
        for (std::size_t cell = 0; cell < count; ++cell) {
            if (const Access& access = slot[cell_of(cell << shift)]; access.time != 0) finer[cell] = access;
        }
        slot = finer;
    }
    cell_shift_ = shift;
}

inline Access& History::at(Slot slot, std::size_t cell) {
    if (!slots_[slot]) [[unlikely]] {
        slots_[slot] = Zeros<Access>(cell_of(line_count_ * line_size));
    }
    return slots_[slot][cell];
}

/// Keeps the newest access in `first`, and in `second` the one that is furthest from it and not before it.
inline void History::keep_two(Slot first, Slot second, std::size_t cell, const Access& access,
                              const Horizon& horizon) {
    Access& newest = at(first, cell);
    if (!horizon.covers(newest, access.thread)) {
        Access& other = at(second, cell);
        if (horizon.covers(other, access.thread) ||
            remoteness(newest, access, horizon) >= remoteness(other, access, horizon))
            other = newest;
    }
    newest = access;
}

void History::record(Action action, std::size_t cell, const Access& access, const Horizon& horizon) {
    if (action == Action::read) return keep_two(read, other_read, cell, access, horizon);
    if (action == Action::atomic) return keep_two(atomic, other_atomic, cell, access, horizon);
    at(write, cell) = access;
    for (const Slot slot : {atomic, other_atomic}) {
        if (slots_[slot] && !access.is_strong) slots_[slot][cell] = {};
    }
}

}  // namespace kernelab::sim::checks
