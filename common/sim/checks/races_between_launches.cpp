// Whether an access or a copy races with a launch that may still be running.

#include <algorithm>

#include "sim/checks/races.hpp"
#include "sim/report/order_faults.hpp"

namespace kernelab::sim::checks {
namespace {

/// Reasons for the journal, beside those that are kinds of trap.
constexpr int hazard_of_launches = -1;
constexpr int race_with_ancestor = -3;

wording::StreamUse use_by(const PendingLaunches::Entry& launch, const Access& access, Kind kind) {
    return {"`" + launch.kernel->name + "`", launch.ticket.stream, action_of(kind) != Action::read,
            place_of(launch.kernel->ops[access.site])};
}

}  // namespace

Races::Verdict Races::examine_other_launch(const Current& now, const Access& earlier, Kind kind) {
    const bool is_in_scope = now.kind != Kind::block_atomic && kind != Kind::block_atomic;
    if (now.access.is_strong && earlier.is_strong && is_in_scope) return Verdict::signal;

    using Relation = Lineage::Relation;
    const Launch& launch = now.warp.launch;
    const Relation relation = lineage_.relation_to(earlier, action_of(kind) == Action::read);
    const PendingLaunches::Entry* rival = relation.precedes ? nullptr
                                          : relation.kind == Relation::stranger
                                              ? pending_.unordered_at(earlier.time, launch.stream)
                                              : pending_.at(earlier.time);
    if (rival == nullptr) return Verdict::ordered;

    const Op& op = now.request.op;
    const bool is_ancestor = relation.kind == Relation::parent || relation.kind == Relation::ancestor;
    journal_.add_once(&op, is_ancestor ? race_with_ancestor : hazard_of_launches, 1, [&] {
        const std::string thread = who(now.warp, now.lane);
        const wording::StreamUse theirs = use_by(*rival, earlier, kind);
        if (is_ancestor) {
            const std::string ancestor =
                relation.kind == Relation::parent ? "its parent" : "its ancestor " + theirs.who;
            return at(launch, op,
                      wording::race_with_parent({thread, kind_of(op.access.action)}, now.element(),
                                                {ancestor, kind_of(action_of(kind))}, theirs.place));
        }
        const wording::StreamUse own{thread, launch.stream.id, op.access.action != Action::read};
        return at(launch, op,
                  relation.kind == Relation::other_child
                      ? wording::children_side_by_side(own, theirs, now.element())
                      : wording::missing_sync(own, theirs, now.element()));
    });
    return Verdict::race;
}

void Races::on_transfer(const Transfer& transfer) {
    if (const std::optional<Hazard> hazard = find_hazard(transfer))
        journal_.add(early_copy(transfer, *hazard));
}

std::optional<Hazard> Races::find_hazard(const Transfer& transfer) {
    History* history = histories_.find(transfer.region);
    if (history == nullptr) return std::nullopt;
    pending_.drop_finished();
    const Time floor = pending_.first_unordered(&transfer.stream, UINT64_MAX);
    if (history->last_access() < floor) return std::nullopt;

    const std::size_t begin = transfer.region.position(transfer.address);
    const std::size_t end = begin + transfer.size;
    for (std::size_t line = begin / line_size; line * line_size < end; ++line) {
        if (!history->may_conflict(line, transfer.writes, floor)) continue;
        history->prepare_shadow(line_size, settled_);
        const std::size_t last = history->cell_of(std::min(end, (line + 1) * line_size) - 1);
        for (std::size_t cell = history->cell_of(std::max(begin, line * line_size)); cell <= last; ++cell) {
            if (auto hazard = hazard_in_cell(transfer, *history, cell, floor)) return hazard;
        }
    }
    return std::nullopt;
}

std::optional<Hazard> Races::hazard_in_cell(const Transfer& transfer, const History& history,
                                            std::size_t cell, Time floor) {
    const Address address =
        transfer.address - transfer.region.position(transfer.address) + history.position_of(cell);
    std::optional<Hazard> hazard;
    for (const Kind kind : {Kind::write, Kind::atomic, Kind::block_atomic, Kind::read, Kind::signal_read}) {
        if (action_of(kind) == Action::read && !transfer.writes) break;
        const auto precedes = [&](const Access& access) {
            const PendingLaunches::Entry* rival =
                access.time >= floor ? pending_.unordered_at(access.time, transfer.stream) : nullptr;
            if (rival == nullptr) return true;
            hazard = {use_by(*rival, access, kind), address, rival->ticket, action_of(kind) == Action::atomic,
                      access.has_fenced != 0};
            return false;
        };
        // The furthest is of the same launch as the newest.
        const Overflow* others = history.others(kind, cell);
        if (!precedes(history.newest(kind, cell)) || (others != nullptr && !others->all_of(cell, precedes)))
            break;
        if (others != nullptr && others->lost_at(cell) >= floor)
            journal_.add(wording::not_all_checked(transfer.region.element_name(address), transfer.place));
    }
    return hazard;
}

}  // namespace kernelab::sim::checks
