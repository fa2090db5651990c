#include "sim/checks/suspects.hpp"

namespace kernelab::sim::checks {

void Suspects::begin_launch(Idioms& idioms) {
    idioms_ = &idioms;
    excused_reads_ = idioms.polling_reads();
}

void Suspects::excuse_poll(const Request& request) {
    excused_reads_.insert(source_of(request.op));
    for_each_lane(request.shape.lanes, [&](unsigned lane) { flags_.insert(request.address(lane)); });
}

void Suspects::watch_guesses(const Warp& warp, const Request& request) {
    if (warp.number >= recent_.size()) recent_.resize(warp.number + 1);
    auto& [reads, count] = recent_[warp.number];
    const Shape& shape = request.shape;
    if (request.action() == Action::read) {
        reads[count++ % reads.size()] = {&request.op, request.start, shape.lanes, shape.offsets};
    } else if (idioms_->can_check_a_guess(request.op)) {
        for (const Read& read : reads) {
            const auto is_same = [&](unsigned lane) {
                return read.start + read.offsets[lane] == request.address(lane);
            };
            if (lanes_where(read.lanes & shape.lanes, is_same) != 0 &&
                idioms_->is_guess_for(*read.op, request.op))
                excused_reads_.insert(source_of(*read.op));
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
            const bool passes = suspect.is_speculative || suspect.is_lone_flag ||
                                (suspect.excusable_read != nullptr && is_excused(*suspect.excusable_read)) ||
                                (suspect.may_be_flag && flags_.contains(suspect.address));
            if (suspect.is_lost_update == lost_updates && !passes) journal.add(suspect.fault);
        }
    }
    suspects_.clear();
    flags_ = decltype(flags_)();
    noted_.clear();
    recent_.clear();
}

}  // namespace kernelab::sim::checks
