#include "sim/checks/history.hpp"

#include <algorithm>
#include <utility>

namespace kernelab::sim::checks {
namespace {

/// Playing a log takes longer than keeping it, so it may grow a little larger than the shadow that it would
/// fill. Past `long_log` memory matters more, and it gets a fifth of that.
constexpr std::size_t entries_for_a_line = 40;
constexpr std::size_t long_log = 1 << 20;
constexpr std::size_t least_log_room = 2048;
constexpr std::size_t entries_looked_back = 4;

/// 0 within a warp, 1 within a block, 2 beyond.
int remoteness(const Access& earlier, const Access& access) {
    if (block_start(earlier.thread) != block_start(access.thread)) return 2;
    return warp_start(earlier.thread) != warp_start(access.thread) ? 1 : 0;
}

}  // namespace

History::History(const Region& region)
    : line_count_(region.line_count()),
      summaries_(line_count_),
      log_room_(std::max(std::clamp(entries_for_a_line * line_count_, least_log_room, long_log),
                         entries_for_a_line / 5 * line_count_)) {}

bool History::summarize(const Request& request, Kind kind, ThreadNumber warp, Time now,
                        const Horizon& horizon) {
    const Time floor = horizon.floor;
    // Like a write, an atomic for one block can race with its own kind.
    const Action action = kind == Kind::block_atomic ? Action::write : action_of(kind);
    Summary* const lines = &summaries_[request.first_line()];
    bool may_race = action == Action::write && request.shape.has_repeats;
    bool is_first = true;
    for (const Piece& piece : request.shape.pieces) {
        Summary& line = lines[piece.line];
        if (line.newest < floor) line = {.forgotten = line.newest};
        const auto [reads, writes, atomics] = line.words;
        const std::uint32_t rivals =
            writes | (action != Action::read ? reads : 0) | (action != Action::atomic ? atomics : 0);
        may_race |= (rivals & piece.words) != 0 || line.forgotten >= floor;
        is_first &= ((reads | writes | atomics) & piece.words) == 0;
        line.words[static_cast<unsigned>(action)] |= piece.words;
        line.newest = now;
    }
    last_access_ = now;
    was_first_ = is_first;
    return may_race && !(kind == Kind::write && only_updates_own_read(request, warp, horizon));
}

/// As in `x[i] += y[j]`: each lane writes the words that it has just read, and nothing else has touched them.
bool History::only_updates_own_read(const Request& request, ThreadNumber warp, const Horizon& horizon) const {
    const Shape& shape = request.shape;
    if (shape.has_repeats) return false;
    const std::size_t start = request.first_line() * line_size;
    for (std::size_t back = 1; back <= std::min(entries_looked_back, log_.size()); ++back) {
        const Entry& entry = log_[log_.size() - back];
        const std::size_t other = std::size_t{entry.line} * line_size;
        if (other + entry.shape->highest + entry.shape->size <= start + shape.lowest ||
            start + shape.highest + shape.size <= other + entry.shape->lowest)
            continue;
        return entry.is_first && entry.kind == Kind::read && entry.shape == &shape && other == start &&
               entry.warp == warp && entry.time >= std::max(horizon.launch_start, horizon.floor);
    }
    return false;
}

bool History::may_conflict(std::size_t line, bool writes, Time floor) const {
    const Summary& summary = summaries_[line];
    const auto [reads, stores, atomics] = summary.words;
    return summary.forgotten >= floor ||
           (summary.newest >= floor && (stores | atomics | (writes ? reads : 0)) != 0);
}

void History::log(const Request& request, Kind kind, ByteMask bytes, ThreadNumber warp, Time now,
                  const Horizon& horizon, Time settled) {
    if (!log_.empty() && log_.back().time < settled) clear_log();
    if (log_.size() == least_log_room) log_.reserve(log_room_ + 1);  // a long log is not copied as it grows
    if (horizons_.empty() || horizons_.back() != horizon) horizons_.push_back(horizon);
    // Member by member: copying an entry that was just put together stalls the processor, on every request.
    Entry& entry = log_.emplace_back();
    entry.time = now;
    entry.warp = warp;
    entry.horizon = horizons_.size() - 1;
    entry.shape = &request.shape;
    entry.line = request.first_line();
    entry.site = request.op.site;
    entry.bytes = bytes;
    entry.kind = kind;
    entry.is_strong = request.op.access.is_strong;
    entry.is_first = was_first_;
    if (request.shape.number == 0 || log_.size() > log_room_) prepare_shadow(request.shape.size, settled);
}

void History::prepare_shadow(std::size_t size, Time settled) {
    for (Shadow& shadow : shadows_) {
        if (shadow.others && shadow.others->newest() < settled) shadow.others.reset();
    }
    for (const Entry& entry : log_) {
        if (entry.time >= settled) play(entry);
    }
    clear_log();
    shrink_cells(size);
}

void History::clear_log() {
    log_.clear();
    horizons_.clear();
}

void History::play(const Entry& entry) {
    const Shape& shape = *entry.shape;
    shrink_cells(shape.size);
    const std::size_t first_cell = cell_of(std::size_t{entry.line} * line_size);
    for (std::size_t i = 0; i < cell_of(shape.size); ++i) {
        for_each_lane(touches(entry.bytes, i) ? shape.lanes : 0, [&](unsigned lane) {
            const Access access{entry.time, entry.warp + lane, entry.site, entry.is_strong, false};
            record(entry.kind, first_cell + cell_of(shape.offsets[lane]) + i, access,
                   horizons_[entry.horizon]);
        });
    }
}

void History::shrink_cells(std::size_t size) {
    if (cell_of(size) != 0) return;
    const std::size_t factor = position_of(1) / size;
    cell_shift_ = std::countr_zero(size);
    for (Shadow& shadow : shadows_) {
        if (shadow.others) shadow.others = shadow.others->split(factor);
        for (Zeros<Access>* slots : {&shadow.newest, &shadow.furthest}) {
            if (!*slots) continue;
            const Zeros<Access> coarser = std::exchange(*slots, Zeros<Access>(cell_count()));
            for (std::size_t cell = 0; cell < cell_count(); ++cell) {
                if (const Access& access = coarser[cell / factor]; access.time != 0) (*slots)[cell] = access;
            }
        }
    }
}

inline Access& History::at(Zeros<Access>& slots, std::size_t cell) {
    if (!slots) [[unlikely]] {
        slots = Zeros<Access>(cell_count());
    }
    return slots[cell];
}

[[gnu::noinline]] void History::spill(Shadow& shadow, std::size_t cell, const Access& access,
                                      ThreadNumber thread, const Horizon& horizon) {
    if (!shadow.others) shadow.others.emplace(cell_count());
    shadow.others->add(cell, access, thread, horizon);
}

void History::record_beside(Kind kind, std::size_t cell, const Access& access, const Horizon& horizon) {
    Shadow& shadow = shadow_of(kind);
    Access displaced = std::exchange(at(shadow.newest, cell), access);
    if (horizon.covers(displaced, access.thread)) return;

    if (displaced.time < horizon.launch_start) {
        // Streams decide what follows another launch, so the slots are for this one alone.
        if (find(shadow.furthest, cell).time >= horizon.floor)
            spill(shadow, cell, std::exchange(shadow.furthest[cell], {}), access.thread, horizon);
        return spill(shadow, cell, displaced, access.thread, horizon);
    }
    Access& furthest = at(shadow.furthest, cell);
    if (horizon.covers(furthest, access.thread)) {
        furthest = displaced;
        return;
    }
    if (remoteness(displaced, access) >= remoteness(furthest, access)) std::swap(displaced, furthest);
    if (horizon.kernel_has_fences || remoteness(furthest, access) == 0)
        spill(shadow, cell, displaced, access.thread, horizon);
}

void History::record(Kind kind, std::size_t cell, const Access& access, const Horizon& horizon) {
    if (kind != Kind::write) return record_beside(kind, cell, access, horizon);
    const auto forget = [cell](Zeros<Access>& slots) {
        if (find(slots, cell).time != 0) slots[cell] = {};
    };
    // The write was checked against the earlier accesses, and now stands for them. Signals are still meant to
    // meet each other, and the last reads are kept to explain a lost update.
    for (const Kind earlier : all_kinds) {
        Shadow& shadow = shadow_of(earlier);
        if (!shadow.newest || (access.is_strong && earlier > Kind::read)) continue;
        if (shadow.others) shadow.others->clear(cell);
        if (action_of(earlier) == Action::read) continue;
        forget(shadow.newest);
        forget(shadow.furthest);
    }
    at(shadow_of(Kind::write).newest, cell) = access;
}

}  // namespace kernelab::sim::checks
