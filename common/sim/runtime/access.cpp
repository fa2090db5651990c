#include "sim/runtime/access.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "sim/runtime/grid.hpp"
#include "sim/runtime/hazards.hpp"
#include "sim/runtime/journal.hpp"
#include "sim/runtime/wording.hpp"

namespace kernelab::sim {
namespace {

[[noreturn, gnu::noinline]] void reject(const Region* region, std::uintptr_t address, std::size_t size,
                                        Action action, Site site) {
    report_fault(kind_of_bad_address(region, address), site, 0,
                 [&] { return bad_address(region, address, size, action); });
    abandon_thread();
}

/// A literal or a table of the kernel's own, as opposed to one of the host's that it was passed.
[[gnu::noinline]] bool is_own_constant(std::uintptr_t address) {
    return is_read_only(address) &&
           std::ranges::none_of(running_grid().parameters, [&](const auto& parameter) {
               const auto pointer = reinterpret_cast<std::uintptr_t>(parameter.pointer);
               return pointer <= address && is_read_only(pointer) && find_region(pointer) == nullptr;
           });
}

/// Null for what a thread may read without a region: its arguments, its indices and the program's constants.
template <Action action>
[[gnu::always_inline]] inline Region* locate(std::uintptr_t address, std::size_t size, Site site) {
    const Grid& grid = running_grid();
    if (address - reinterpret_cast<std::uintptr_t>(grid.closure) < grid.closure_size) return nullptr;
    Region* region = find_region(address);
    if (region != nullptr && region->holds(address, size) && !region->freed &&
        (action == Action::read || region->space != Space::constant)) [[likely]] {
        return region;
    }
    if (action == Action::read && region == nullptr &&
        (is_own_constant(address) || is_built_in_variable(address))) {
        return nullptr;
    }
    reject(region, address, size, action, site);
}

void check_alignment(const Region& region, std::uintptr_t address, std::size_t size, Action action,
                     Site site) {
    if ((address & (size - 1)) == 0) [[likely]] {
        return;
    }
    report_fault("misaligned", site, 0, [&] { return misaligned(region, address, size, action); });
    abandon_thread();
}

/// Managed memory may have been filled by the C library, which has no hooks.
bool holds_only_poison(const Region& region, std::size_t offset) {
    const std::size_t first = offset / 16 * 16;
    for (std::size_t i = first; i < std::min(first + 16, region.size); ++i) {
        const bool is_poison = reinterpret_cast<const unsigned char*>(region.base)[i] == managed_poison;
        if (!is_poison && region.shadow->origins.at(i) == Origins::nothing) return false;
    }
    return true;
}

// A struct may have padding, and a vector an unused tail, so those are at fault only if nothing wrote any of
// it.
[[gnu::noinline]] void check_unwritten(const Region& region, std::size_t offset, std::size_t size,
                                       Site site) {
    if (work_was_lost() || region.shadow->origins.count(offset, size, Origins::nothing) != size) return;
    if (region.space == Space::managed && !holds_only_poison(region, offset)) return;
    Suspects& suspects = running_grid().suspects;
    if (suspects.count_again(site, 0, region.base + offset)) return;
    Fault fault = uninitialized(region, region.base + offset);
    fault.place = place_of(site);
    suspects.add(site, 0, {.fault = std::move(fault), .read = site});
}

[[gnu::noinline]] void check_transfers(const Region& region, std::size_t offset, std::size_t size,
                                       bool writes, Site site) {
    for (const Transfer& transfer : region.hazards) {
        if (transfer.begin < offset + size && offset < transfer.end && (writes || transfer.writes)) {
            report_hazard(region, offset, writes, site, transfer);
            return;
        }
    }
}

[[gnu::noinline]] void check_not_passed(const Region& variable, Site site) {
    for (const kernelab_sim::Parameter& parameter : running_grid().parameters) {
        if (find_region(parameter.pointer) != &variable) continue;
        report_fault("host-pointer-on-device", site, 0,
                     [&] { return passed_variable(variable, parameter.name); });
    }
}

template <Action action>
[[gnu::always_inline]] inline void touch(Thread& thread, Region& region, std::size_t offset, std::size_t size,
                                         Site site, bool strong) {
    const Grid& grid = running_grid();
    if (region.space == Space::shared) {
        if (region.owner != thread.block) attach_shared(region, *thread.block);
    } else {
        if (region.last_launch != grid.first_serial) {
            region.last_launch = grid.first_serial;
            gather_hazards(region, *grid.stream);
            if (region.is_stand_in_on_host()) check_not_passed(region, site);
        }
        if (!region.hazards.empty()) check_transfers(region, offset, size, action != Action::read, site);
    }

    Origins& origins = region.shadow->origins;
    if (action != Action::write && !origins.all_written() && origins.at(offset) == Origins::nothing) {
        check_unwritten(region, offset, size, site);
    }
    if (action != Action::read) origins.set(offset, size, Origins::kernel);
    check_for_races<action>(thread, region, offset, size, site, strong);
    thread.last_access = site;
}

/// The width of the instructions that nvcc would move these bytes with.
template <Form form>
std::size_t instruction_width(const Region& region, std::uintptr_t address, std::size_t size) {
    // g++ reports two doubles and a double2 alike.
    if (form != Form::range) return size == 16 && running_grid().vector_width < 16 ? 8 : size;
    const bool is_element = size == region.element_size && region.class_alignment != 0;
    const std::size_t widest = is_element ? region.class_alignment : 4;
    return std::size_t{1} << std::countr_zero(address | size | widest | 16);
}

EventKind event_kind(Space space, Action action) {
    if (space == Space::constant) return EventKind::constant_load;
    if (action == Action::read)
        return space == Space::shared ? EventKind::shared_load : EventKind::global_load;
    if (action == Action::write)
        return space == Space::shared ? EventKind::shared_store : EventKind::global_store;
    return space == Space::shared ? EventKind::shared_atomic : EventKind::global_atomic;
}

/// A plain store that follows a fence, to a word that atomics use, is the release of a lock.
bool releases_lock(const Thread& thread, const Region& region, std::size_t offset) {
    if (thread.fences[0].time == 0 || region.shadow == nullptr || strictness().releases_must_be_strong)
        return false;
    const Access* atomic = region.shadow->find(Shadow::atomic, offset >> region.shadow->cell_shift());
    return atomic != nullptr && atomic->thread >= running_grid().first_serial;
}

}  // namespace

template <Action action, Form form>
void device_access(std::uintptr_t address, std::size_t size, Caller caller) {
    Thread& thread = running_thread();
    // A struct's copy is announced as a write and then a read, so only the next write shows that it is over.
    if (action == Action::write && hot.store_in_doubt) settle_store();
    if (thread.fibre->holds(address)) return;
    Region* const found = locate<action>(address, size, caller.site);
    if (found == nullptr) return;
    Region& region = *found;
    const std::size_t offset = address - region.base;

    if constexpr (form == Form::polled) maybe_interrupt(thread, caller.site);
    if constexpr (action == Action::read && form == Form::polled) {
        Bits value = 0;
        std::memcpy(&value, reinterpret_cast<const void*>(address), std::min(size, sizeof value));
        note_poll(thread, caller.site, address, value, false);
        running_grid().ordering.acquire(thread, address, region.space == Space::shared);
    }

    const std::size_t width = instruction_width<form>(region, address, size);
    check_alignment(region, address, width, action, caller.site);
    for (std::size_t part = 0; part < size; part += width) {
        log_event(caller, event_kind(region.space, action), address + part, width);
    }

    const bool strong =
        form == Form::polled || (action == Action::write && releases_lock(thread, region, offset));
    touch<action>(thread, region, offset, size, caller.site, strong);
    if (action == Action::write && strong) {
        running_grid().ordering.publish(thread, address, region.space == Space::shared);
        for (Poll& poll : thread.polls) {
            if (poll.address == address && poll.repeats == 0)
                poll.site = 0;  // it was not waiting for its own store
        }
    }
}
template void device_access<Action::read, Form::scalar>(std::uintptr_t, std::size_t, Caller);
template void device_access<Action::read, Form::polled>(std::uintptr_t, std::size_t, Caller);
template void device_access<Action::read, Form::range>(std::uintptr_t, std::size_t, Caller);
template void device_access<Action::write, Form::scalar>(std::uintptr_t, std::size_t, Caller);
template void device_access<Action::write, Form::polled>(std::uintptr_t, std::size_t, Caller);
template void device_access<Action::write, Form::range>(std::uintptr_t, std::size_t, Caller);

Region& device_atomic(std::uintptr_t address, std::size_t size, Caller caller) {
    Thread& thread = running_thread();
    if (hot.store_in_doubt) settle_store();
    Region* const region = locate<Action::atomic>(address, size, caller.site);
    if (region == nullptr) reject(nullptr, address, size, Action::atomic, caller.site);
    check_alignment(*region, address, size, Action::atomic, caller.site);
    log_event(caller, event_kind(region->space, Action::atomic), address, size);

    Ordering& ordering = running_grid().ordering;
    ordering.acquire(thread, address, region->space == Space::shared);
    touch<Action::atomic>(thread, *region, address - region->base, size, caller.site, true);
    return *region;
}

void device_texel(std::uintptr_t address, std::size_t size, Site site) {
    Region* const region = locate<Action::read>(address, size, site);
    if (region == nullptr) reject(nullptr, address, size, Action::read, site);
    touch<Action::read>(running_thread(), *region, address - region->base, size, site, false);
}

void host_access(std::uintptr_t address, std::size_t size, bool writes, bool is_volatile, Site site) {
    Region* const region = find_region(address);
    if (region == nullptr) return;
    if (!region->host_can_touch() || region->freed || !region->holds(address, size)) {
        const std::lock_guard lock(simulator_mutex());
        const auto make = [&] {
            Fault fault = bad_address(region, address, size, writes ? Action::write : Action::read);
            fault.place = calling_place();
            return fault;
        };
        report_fault(kind_of_bad_address(region, address), site, 0, make);
        if (region->is_variable) return;  // on a GPU the host has a copy of its own, and goes on too
        end_program();
    }

    const std::size_t offset = address - region->base;
    if (writes && region->space == Space::managed) region->shadow->origins.set(offset, size, Origins::host);
    if (work_is_pending() && !is_volatile) {
        const std::lock_guard lock(simulator_mutex());
        check_against_pending_work(
            *region, {offset, size, writes, nullptr, site, site == 0 ? calling_place() : Place()});
    }
}

}  // namespace kernelab::sim
