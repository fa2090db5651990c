#include "sim/checks/naming.hpp"

namespace kernelab::sim::checks {

wording::Grid grid_of(const Launch& launch) {
    return {launch.kernel.name, launch.configuration.grid, launch.configuration.block};
}

ThreadId thread_id(const Launch& launch, ThreadNumber thread) {
    return {unflatten(thread / limits::threads_per_block, launch.configuration.grid),
            unflatten(thread % limits::threads_per_block, launch.configuration.block)};
}

std::string who(const Warp& warp, unsigned lane) {
    return grid_of(warp.launch).thread_name(thread_id(warp.launch, thread_number(warp, lane)));
}

Place place_in(const Launch& launch, const Op& op) {
    const Place place = place_of(op);
    return place.line != 0 ? place : launch.configuration.place;
}

Fault at(const Launch& launch, const Op& op, Fault fault) {
    fault.place = place_in(launch, op);
    return grid_of(launch).containing(std::move(fault));
}

Note at(const Launch& launch, const Op& op, Note note) {
    note.place = place_in(launch, op);
    return note;
}

wording::Access::Kind kind_of(Action action) {
    return action == Action::read    ? wording::Access::read
           : action == Action::write ? wording::Access::write
                                     : wording::Access::atomic;
}

wording::Element element_at(const Region& region, Address address) {
    return {region.label, static_cast<std::int64_t>(address - region.base), region.size, region.is_variable};
}

}  // namespace kernelab::sim::checks
