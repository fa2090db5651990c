#include "sim/machine/collectives.hpp"

#include <algorithm>

#include "sim/machine/launch.hpp"

namespace kernelab::sim::machine {
namespace {

/// The lane that a shuffle reads, or -1 if that is out of bounds.
int shuffle_source(Collective kind, int lane, std::uint32_t argument, std::uint32_t bounds) {
    const auto distance = static_cast<int>(argument % warp_size);
    const auto segment = static_cast<int>(bounds >> 8 & 31);
    const int limit = (lane & segment) | (static_cast<int>(bounds & 31) & ~segment);
    if (kind == Collective::shuffle_up) return lane - distance >= limit ? lane - distance : -1;
    const int source = kind == Collective::shuffle_down        ? lane + distance
                       : kind == Collective::shuffle_butterfly ? lane ^ distance
                                                               : (lane & segment) | (distance & ~segment);
    return source <= limit ? source : -1;
}

std::uint32_t reduce(const Op& op, std::uint32_t a, std::uint32_t b) {
    const bool is_signed = op.type.kind == ptx::Type::signed_integer;
    const bool is_less = is_signed ? static_cast<int>(a) < static_cast<int>(b) : a < b;
    switch (op.collective) {
        case Collective::add: return a + b;
        case Collective::min: return is_less ? a : b;
        case Collective::max: return is_less ? b : a;
        case Collective::bit_and: return a & b;
        case Collective::bit_or: return a | b;
        default: return a ^ b;
    }
}

}  // namespace

void Collectives::post(Warp& warp, const Op& op) {
    const bool has_source = is_shuffle(op.collective);
    Lanes strangers = 0;
    for_each_lane(warp.active, [&](unsigned lane) {
        Posting& posting =
            posted_[lane] = {&op, warp.read(op.sources[0], lane), (*warp.read(op.sources[1]))[lane]};
        if (has_source) posting.lane = (*warp.read(op.sources[2]))[lane];
        if (has_source) posting.bounds = (*warp.read(op.sources[3]))[lane];
        if (has_lane(posting.mask, lane)) return;
        strangers |= lane_bit(lane);
        results_[lane] = posting.value;
    });
    if (strangers != 0)
        warp.raise({Trap::lane_not_in_mask, op, strangers, posted_[first_lane(strangers)].mask});

    const bool do_others_wait = waiting_ != 0;  // then the paths go on together
    waiting_ |= warp.active & ~strangers;
    complete_those_attended(warp);
    if (do_others_wait || waiting_ != 0) warp.wait(Path::at_collective);
}

void Collectives::collect(Warp& warp, const Op& op) const {
    const Row predicates = predicate_of(predicates_);
    warp.write(op.results[0], &results_);
    warp.write(op.results[1], &predicates);
}

Lanes Collectives::companions(unsigned lane) const {
    const Posting& own = posted_[lane];
    return lanes_where(waiting_, [&](unsigned other) {
        const Posting& theirs = posted_[other];
        return theirs.mask == own.mask && theirs.op->collective == own.op->collective &&
               theirs.op->type == own.op->type;
    });
}

void Collectives::complete_those_attended(Warp& warp) {
    for (Lanes rest = waiting_; rest != 0;) {
        const Posting& posting = posted_[first_lane(rest)];
        const Lanes lanes = companions(first_lane(rest));
        rest &= ~lanes;
        if ((posting.mask & warp.live & ~lanes) == 0) complete(warp, {*posting.op, lanes, posting.mask});
    }
}

void Collectives::complete_without_the_missing(Warp& warp) {
    unsigned earliest = first_lane(waiting_);
    for_each_lane(waiting_, [&](unsigned lane) {
        if (outermost_line(*posted_[lane].op) < outermost_line(*posted_[earliest].op)) earliest = lane;
    });
    Exchange exchange{*posted_[earliest].op, companions(earliest), posted_[earliest].mask};
    exchange.missing = exchange.mask & warp.live & ~exchange.lanes;
    for (const Path& path : warp.paths()) {
        if (has_lane(path.lanes, first_lane(exchange.missing))) exchange.missing_at = path.next - 1;
    }
    complete(warp, exchange);
    warp.launch.is_disturbed = true;
}

void Collectives::complete(Warp& warp, Exchange exchange) {
    waiting_ &= ~exchange.lanes;
    predicates_ &= ~exchange.lanes;
    if (is_shuffle(exchange.op.collective)) {
        shuffle(exchange);
    } else if (exchange.op.collective != Collective::sync) {
        combine(exchange);
    }
    warp.device.notify(&Observer::on_exchange, warp, exchange);
    warp.went_ahead &= ~exchange.mask;
}

void Collectives::shuffle(Exchange& exchange) {
    for_each_lane(exchange.lanes, [&](unsigned lane) {
        const Posting& posting = posted_[lane];
        const int wanted = shuffle_source(exchange.op.collective, lane, posting.lane, posting.bounds);
        const unsigned source = wanted < 0 ? lane : wanted;
        exchange.sources[lane] = source;
        results_[lane] = has_lane(exchange.lanes, source) ? posted_[source].value : 0;
        if (wanted >= 0) predicates_ |= lane_bit(lane);
    });
}

void Collectives::combine(const Exchange& exchange) {
    const Lanes lanes = exchange.lanes;
    const auto holding = [&](Bits value) {
        return lanes_where(lanes, [&](unsigned lane) { return posted_[lane].value == value; });
    };
    const Collective kind = exchange.op.collective;
    if (kind == Collective::match_any)
        return for_each_lane(lanes, [&](unsigned lane) { results_[lane] = holding(posted_[lane].value); });

    const Bits first = posted_[first_lane(lanes)].value;
    const Lanes ayes = lanes & ~holding(0);
    const bool is_uniform = holding(first) == lanes;
    const bool verdict = kind == Collective::all   ? ayes == lanes
                         : kind == Collective::any ? ayes != 0
                                                   : is_uniform;
    auto result = static_cast<std::uint32_t>(kind == Collective::ballot ? ayes : first);
    if (kind == Collective::match_all) result = is_uniform ? lanes : 0;
    if (kind >= Collective::add) {
        for_each_lane(lanes & (lanes - 1),
                      [&](unsigned lane) { result = reduce(exchange.op, result, posted_[lane].value); });
    }
    for_each_lane(lanes, [&](unsigned lane) { results_[lane] = result; });
    if (verdict) predicates_ |= lanes;
}

}  // namespace kernelab::sim::machine
