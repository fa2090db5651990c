#include "sim/checks/suspects.hpp"

#include <algorithm>

namespace kernelab::sim::checks {
namespace {

constexpr std::size_t ops_looked_ahead = 8;
constexpr std::size_t longest_polling_loop = 16;

/// The same for all the copies that unrolling has made of an op.
const void* source_of(const Op* op) {
    if (op == nullptr || op->location->empty()) return op;
    return op->location;
}

bool is_compared_next(const Kernel& kernel, const Op& atomic) {
    const auto rest = std::span(kernel.ops).subspan(atomic.site + 1);
    return std::ranges::any_of(rest.first(std::min(rest.size(), ops_looked_ahead)), [&](const Op& op) {
        const auto is_result = [&](Slot slot) {
            return !slot.is_constant && slot.row == atomic.results[0].row;
        };
        return op.instruction->mnemonic() == "setp" &&
               std::ranges::any_of(std::span(op.sources).first(op.source_count), is_result);
    });
}

/// A plain read before such an atomic is only a guess, so a stale value does no harm. An exchange checks
/// nothing, and a count only if the thread goes on to test what it got.
bool checks_a_guess(const Kernel& kernel, const Op& op) {
    if (op.access.action != Action::atomic) return false;
    switch (op.access.atomic) {
        case Atomic::add:
        case Atomic::increment:
        case Atomic::decrement: return is_compared_next(kernel, op);
        case Atomic::exchange:
        case Atomic::bit_xor: return false;
        default: return true;
    }
}

/// Whether a volatile load is all that a short loop does, at one address. It waits for a flag, even in a run
/// in which the flag is always there at the first look.
bool is_polling_loop(const Kernel& kernel, const Op& load) {
    if (!load.access.is_strong || load.access.action != Action::read) return false;
    for (Site end = load.site + 1;
         end < std::min<std::size_t>(kernel.ops.size(), load.site + longest_polling_loop); ++end) {
        const Site begin = kernel.ops[end].target;
        if (begin > load.site || end - begin > longest_polling_loop) continue;
        return std::ranges::none_of(std::span(kernel.ops).subspan(begin, end - begin), [&](const Op& op) {
            const bool moves_address = op.result_count != 0 && !load.sources[0].is_constant &&
                                       op.results[0].row == load.sources[0].row;
            return moves_address || op.access.action != Action::read;
        });
    }
    return false;
}

}  // namespace

void Suspects::begin_launch(const Kernel& kernel) {
    const auto [entry, is_new] = idioms_by_kernel_.try_emplace(&kernel);
    Idioms& idioms = entry->second;
    for (const Op& op : is_new ? std::span(kernel.ops) : std::span<const Op>()) {
        if (checks_a_guess(kernel, op)) idioms.checking_atomics.insert(op.site);
        if (is_polling_loop(kernel, op)) idioms.polling_reads.insert(source_of(&op));
    }
    checking_atomics_ = &idioms.checking_atomics;
    excused_reads_ = idioms.polling_reads;
}

void Suspects::excuse_poll(const Request& request) {
    excused_reads_.insert(source_of(&request.op));
    for_each_lane(request.shape.lanes, [&](unsigned lane) { flags_.insert(request.address(lane)); });
}

void Suspects::watch_guesses(const Warp& warp, const Request& request) {
    if (warp.number >= recent_.size()) recent_.resize(warp.number + 1);
    auto& [reads, count] = recent_[warp.number];
    const Shape& shape = request.shape;
    if (request.action() == Action::read) {
        reads[count++ % reads.size()] = {&request.op, request.start, shape.lanes, shape.offsets};
    } else if (checking_atomics_->contains(request.op.site)) {
        for (const Read& read : reads) {
            const auto is_same = [&](unsigned lane) {
                return read.start + read.offsets[lane] == request.address(lane);
            };
            if (lanes_where(read.lanes & shape.lanes, is_same) != 0)
                excused_reads_.insert(source_of(read.op));
        }
    }
}

bool Suspects::count_again(Site site, Site other, Address address) {
    const auto known = suspects_.find({site, other});
    if (known == suspects_.end()) return false;
    Suspect& suspect = known->second;
    ++suspect.fault.count;
    if (address != suspect.address) suspect.is_lone_flag = false;
    return true;
}

void Suspects::judge(Journal& journal) {
    // The first at each place gives the words, and a lost update says the most.
    for (const bool lost_updates : {true, false}) {
        for (const auto& [sites, suspect] : suspects_) {
            const bool is_excused = suspect.is_lone_flag ||
                                    excused_reads_.contains(source_of(suspect.excusable_read)) ||
                                    (suspect.are_both_strong && flags_.contains(suspect.address));
            if (suspect.is_lost_update == lost_updates && !is_excused) journal.add(suspect.fault);
        }
    }
    suspects_.clear();
    flags_ = decltype(flags_)();
    noted_.clear();
    recent_.clear();
}

}  // namespace kernelab::sim::checks
