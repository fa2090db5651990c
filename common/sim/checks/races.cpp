#include "sim/checks/races.hpp"

#include <cstring>

#include "sim/report/order_faults.hpp"

namespace kernelab::sim::checks {
namespace {

/// Reasons for the journal, beside those that are kinds of trap.
constexpr int hazard_of_launches = -1;
constexpr int race_with_parent = -3;

/// Volatile accesses and atomics are how threads signal, so most pairs of them are meant to be unordered.
/// What is left is volatile data, passed without a fence in the belief that threads keep in step.
bool is_signal(const Access& access, Action action, const Access& earlier, Action earlier_action) {
    if (!access.is_strong || !earlier.is_strong) return false;
    if (action == Action::atomic || earlier_action == Action::atomic) return true;
    return action == Action::write ? access.has_fenced : earlier.has_fenced;
}

/// Whether a lane is about to store what is there, or what a lower lane of its request is about to put there.
bool stores_the_same(const Request& request, unsigned lane) {
    const Shape& shape = request.shape;
    const std::byte* present = request.region.at(request.address(lane));
    for_each_lane(shape.lanes & (lane_bit(lane) - 1), [&](unsigned other) {
        if (shape.offsets[other] == shape.offsets[lane]) present = request.values + other * shape.size;
    });
    return std::memcmp(present, request.values + lane * shape.size, shape.size) == 0;
}

wording::StreamUse use_by(const PendingLaunches::Entry& launch, const Access& access, bool writes) {
    return {"`" + launch.kernel->name + "`", launch.ticket.stream, writes,
            place_of(launch.kernel->ops[access.site])};
}

}  // namespace

void Races::on_launch_begin(const Launch& launch) {
    strictness_ = launch.device.settings.strictness;
    launch_start_ = order_.begin_launch();
    pending_.drop_finished();
    floor_ = pending_.first_unordered(&launch.stream, launch_start_);
    settled_ = pending_.first_unordered(nullptr, launch_start_);
    suspects_.begin_launch(launch.kernel);

    inherited_.reset();
    if (const auto entry = inheritances_.extract(launch.configuration.child_number)) {
        inherited_ = entry.mapped();
        floor_ = std::min(floor_, entry.mapped().parent_begin);
    }
}

void Races::on_child_launch(Warp& warp, unsigned lane, std::uint64_t child_number) {
    // What fences and parts of a warp order is forgotten with the grid, so it has the benefit of the doubt.
    if (!order_.has_only_barriers(warp)) return;
    inheritances_[child_number] = {.parent = &warp.launch.kernel,
                                   .parent_begin = launch_start_,
                                   .thread = thread_number(warp, lane),
                                   .launched_at = order_.tick(),
                                   .warp_barrier = order_.synchronized_at(warp),
                                   .block_barrier = order_.synchronized_at(warp.block)};
}

void Races::on_launch_end(const Launch& launch) {
    suspects_.judge(journal_);
    histories_.forget_launch();
    for (auto child = inheritances_.rbegin();
         child != inheritances_.rend() && child->second.parent_begin == launch_start_; ++child)
        child->second.parent_end = order_.now();
    pending_.add({launch_start_, order_.now(), launch.stream.last, &launch.kernel});
}

void Races::on_exchange(Warp& warp, const Exchange& exchange) {
    if (exchange.op.collective == Collective::sync) {
        order_.synchronize(warp, exchange.lanes);
    } else {
        order_.exchange(warp, exchange.lanes);
    }
}

void Races::on_request(Warp& warp, const Request& request) {
    const Region& region = request.region;
    if (region.is_private()) return;
    suspects_.watch(warp, request);

    const Time barrier = order_.synchronized_at(warp.block);
    const bool is_shared = region.space == Space::shared;
    const Horizon horizon{is_shared ? barrier : floor_, launch_start_, barrier};
    const Time settled = is_shared ? barrier : settled_;
    const bool is_strong = request.op.access.is_strong;
    History& history = histories_[region];
    if (!history.summarize(request, order_.now(), horizon.floor) &&
        !(is_strong && order_.has_signals(warp))) {
        const Access first{order_.now(), thread_number(warp), request.op.site, is_strong, false};
        return history.log(request, first, order_.fenced_lanes(warp), horizon, settled);
    }

    history.prepare_shadow(request.shape.size, settled);
    switch (request.action()) {
        case Action::read: return check_lanes<Action::read>(warp, request, history, horizon);
        case Action::write: return check_lanes<Action::write>(warp, request, history, horizon);
        case Action::atomic: return check_lanes<Action::atomic>(warp, request, history, horizon);
    }
}

template <Action action>
void Races::check_lanes(const Warp& warp, const Request& request, History& history, const Horizon& horizon) {
    const bool is_shared = request.region.space == Space::shared;
    const Lanes fenced = order_.fenced_lanes(warp);
    const std::size_t cells = history.cell_of(request.shape.size);
    const std::size_t start = request.region.position(request.start);
    // As a rule no fence is asked of a reader: NVIDIA's own last-block-done reduction has none there.
    const bool needs_fence = strictness_.readers_must_fence && !request.op.access.acquires;
    for_each_lane(request.shape.lanes, [&](unsigned lane) {
        const Address address = request.address(lane);
        const std::size_t first_cell = history.cell_of(start + request.shape.offsets[lane]);
        bool is_strong = request.op.access.is_strong;
        if (action != Action::write && is_strong) order_.acquire(warp, lane, address, is_shared, needs_fence);
        // A plain store that follows a fence, to a word that atomics use, is the release of a lock.
        if (action == Action::write && has_lane(fenced, lane) && !strictness_.releases_must_be_strong)
            is_strong |= history.find(History::atomic, first_cell).time >= launch_start_;

        const Access access{order_.now(), thread_number(warp, lane), request.op.site, is_strong,
                            has_lane(fenced, lane)};
        for (std::size_t cell = first_cell; cell < first_cell + cells; ++cell) {
            const auto compare = [&](History::Slot slot, Action earlier_action) {
                const Access& earlier = history.find(slot, cell);
                if (!horizon.covers(earlier, access.thread))
                    examine({warp, request, history, lane, cell, access}, earlier, earlier_action);
            };
            compare(History::write, Action::write);
            if (action != Action::read) compare(History::read, Action::read);
            if (action != Action::read) compare(History::other_read, Action::read);
            if (action != Action::atomic) compare(History::atomic, Action::atomic);
            // A thread that takes the last ticket from a counter knows that the other atomics are over.
            if (action == Action::read && history.find(History::other_atomic, cell).time != 0 &&
                !order_.carries_anything(address))
                compare(History::other_atomic, Action::atomic);
            history.record(action, cell, access, horizon);
        }
        if (action == Action::write ? is_strong : has_lane(request.swapped, lane))
            order_.publish(warp, lane, address, is_shared);
    });
}

[[gnu::noinline]] void Races::examine(const Current& now, const Access& earlier, Action earlier_action) {
    const Action action = now.request.action();
    if (inherited_ && inherited_->misses(earlier))
        return report_race_with_parent(now, *inherited_, earlier, earlier_action);
    if (earlier.time < launch_start_) return report_hazard(now, earlier, earlier_action);
    const bool is_same_warp = warp_start(earlier.thread) == thread_number(now.warp);
    if (is_same_warp && earlier.time < order_.synchronized_at(now.warp)) return;
    if (is_signal(now.access, action, earlier, earlier_action) || now.warp.launch.is_disturbed) return;
    if (order_.orders(earlier.thread, earlier.time, earlier_action == Action::read, now.warp, now.lane))
        return;

    // An update is lost when a warp reads a word and then writes it, while another thread does the same.
    const Access& read = now.history.find(History::read, now.cell);
    const bool was_read_first =
        earlier_action == Action::write && read.time >= launch_start_ && read.site < earlier.site;
    const bool is_lost_update =
        was_read_first &&
        (action == Action::read
             ? read.thread == earlier.thread && read.site == now.access.site
             : earlier.site == now.access.site && warp_start(read.thread) == thread_number(now.warp) &&
                   suspects_.has(now.access.site, read.site));
    if (action != Action::write || earlier_action != Action::write || is_lost_update ||
        !stores_the_same(now.request, now.lane))
        return suspect(now, earlier, earlier_action, is_lost_update);
    if (suspects_.is_first_note_at(now.access.site)) {
        const std::string element = now.request.region.element_name(now.request.address(now.lane));
        journal_.add(at(now.warp.launch, now.request.op, wording::same_value_stores(element)));
    }
}

void Races::suspect(const Current& now, const Access& earlier, Action earlier_action, bool is_lost_update) {
    const Access& access = now.access;
    const Address address = now.request.address(now.lane);
    if (suspects_.count_again(access.site, earlier.site, address)) return;

    const Launch& launch = now.warp.launch;
    const auto side = [&](const Access& one, Action action) {
        return wording::Race::Side{thread_id(launch, one.thread), kind_of(action), one.is_strong != 0,
                                   place_in(launch, launch.kernel.ops[one.site])};
    };
    const wording::Race race{
        .later = side(access, now.request.action()),
        .earlier = side(earlier, earlier_action),
        .element = now.request.region.element_name(address),
        .distance = block_start(access.thread) != block_start(earlier.thread) ? wording::Race::grid
                    : warp_start(access.thread) != warp_start(earlier.thread) ? wording::Race::block
                                                                              : wording::Race::warp,
        .is_shared = now.request.region.space == Space::shared,
        .is_same_instruction = access.site == earlier.site,
        .is_lost_update = is_lost_update};

    const bool reads = now.request.action() == Action::read;
    const bool has_read = reads || earlier_action == Action::read;
    const bool are_both_strong = access.is_strong && earlier.is_strong;
    const Access& reader = reads ? access : earlier;
    const Access& writer = reads ? earlier : access;
    suspects_.add(access.site, earlier.site,
                  {.fault = wording::race(race, grid_of(launch)),
                   .address = address,
                   .excusable_read = has_read && writer.is_strong ? &launch.kernel.ops[reader.site] : nullptr,
                   .are_both_strong = are_both_strong,
                   .is_lone_flag = are_both_strong && has_read && !race.is_shared && !is_lost_update,
                   .is_lost_update = is_lost_update});
}

void Races::report_hazard(const Current& now, const Access& earlier, Action earlier_action) {
    const Launch& launch = now.warp.launch;
    const PendingLaunches::Entry* rival = pending_.unordered_at(earlier.time, launch.stream);
    if (rival == nullptr || (now.access.is_strong && earlier.is_strong)) return;
    const Request& request = now.request;
    journal_.add_once(&request.op, hazard_of_launches, 1, [&] {
        return at(launch, request.op,
                  wording::missing_sync(
                      {who(now.warp, now.lane), launch.stream.id, request.action() != Action::read},
                      use_by(*rival, earlier, earlier_action != Action::read),
                      request.region.element_name(request.address(now.lane))));
    });
}

void Races::report_race_with_parent(const Current& now, const Inheritance& inheritance, const Access& earlier,
                                    Action earlier_action) {
    if (now.access.is_strong && earlier.is_strong) return;
    const Request& request = now.request;
    journal_.add_once(&request.op, race_with_parent, 1, [&] {
        return at(now.warp.launch, request.op,
                  wording::race_with_parent({who(now.warp, now.lane), kind_of(request.action())},
                                            request.region.element_name(request.address(now.lane)),
                                            kind_of(earlier_action),
                                            place_of(inheritance.parent->ops[earlier.site])));
    });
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
    if (history->newest() < floor) return std::nullopt;

    const std::size_t begin = transfer.region.position(transfer.address);
    const std::size_t end = begin + transfer.size;
    for (std::size_t line = begin / line_size; line * line_size < end; ++line) {
        if (!history->may_conflict(line, transfer.writes, floor)) continue;
        history->prepare_shadow(line_size, settled_);
        const std::size_t last = history->cell_of(std::min(end, (line + 1) * line_size) - 1);
        for (std::size_t cell = history->cell_of(std::max(begin, line * line_size)); cell <= last; ++cell) {
            if (auto hazard = hazard_in_cell(transfer, *history, cell)) return hazard;
        }
    }
    return std::nullopt;
}

std::optional<Hazard> Races::hazard_in_cell(const Transfer& transfer, const History& history,
                                            std::size_t cell) const {
    for (const History::Slot slot :
         {History::write, History::atomic, History::other_atomic, History::read, History::other_read}) {
        const bool writes = slot != History::read && slot != History::other_read;
        const Access& access = history.find(slot, cell);
        const PendingLaunches::Entry* rival = access.time != 0 && (writes || transfer.writes)
                                                  ? pending_.unordered_at(access.time, transfer.stream)
                                                  : nullptr;
        if (rival == nullptr) continue;
        const Address address =
            transfer.address - transfer.region.position(transfer.address) + history.position_of(cell);
        return Hazard{use_by(*rival, access, writes), address, rival->ticket,
                      writes && slot != History::write, access.has_fenced != 0};
    }
    return std::nullopt;
}

}  // namespace kernelab::sim::checks
