// What the hooks in the program's host code ask, or have found.

#include "sim/cudart/server/runtime.hpp"
#include "sim/report/host_faults.hpp"

namespace kernelab::sim::cudart {
namespace {

[[noreturn]] void end_with(const Call& call, Fault fault, const Place& other = {}) {
    fault.other = other;
    call.fail(cudaSuccess, std::move(fault));
    throw ProgramEnded();
}

cudaError_t check_host_access(Call& call, Address address, std::size_t size, HostAccess access) {
    call.runtime.host_accesses.check(address, size, access, call.message.place);
    return cudaSuccess;
}

cudaError_t end_at_overrun(Call& call, Address address, std::size_t size, HostAccess access) {
    const HostBuffer buffer = unpack_host_buffer(call.message.bytes);
    const wording::Label label = label_of(buffer);
    const wording::Element element{label, static_cast<std::int64_t>(address - buffer.begin), buffer.size,
                                   false};
    Fault fault = buffer.is_freed ? wording::use_after_free(described(access, size), element)
                                  : wording::out_of_bounds(described(access, size), element,
                                                           wording::Overrun::global, nullptr);
    end_with(call, wording::in_host_code(std::move(fault)), buffer.freed_at);
}

cudaError_t end_at_bad_free(Call& call) {
    const HostBuffer buffer = unpack_host_buffer(call.message.bytes);
    const std::string name = label_of(buffer).buffer_name();
    Fault fault =
        buffer.is_freed ? wording::freed_twice(name) : wording::overrun_by_library(name, buffer.size);
    end_with(call, wording::in_host_code(std::move(fault)), buffer.freed_at);
}

/// The column is where the array's name starts, or 0.
cudaError_t end_at_bad_index(Call& call, std::uint64_t magnitude, bool is_negative, std::size_t column) {
    std::string name = source_line(call.message.place);
    name.erase(0, column - 1);
    name.erase(std::min(name.find_first_of("[ ()+-,;"), name.size()));
    end_with(call,
             wording::bad_host_index((is_negative ? "-" : "") + number(magnitude), name, call.message.bytes));
}

cudaError_t end_at_assertion(Call& call) { end_with(call, wording::host_assertion(call.message.bytes)); }

cudaError_t end_at_step_limit(Call& call, std::uint64_t limit) {
    end_with(call, wording::host_step_limit(limit));
}

cudaError_t note_second_thread(Call& call) {
    call.note(wording::waits_are_shared());
    return cudaSuccess;
}

}  // namespace

void add_host_code_services(Services& services) {
    services.insert({
        {"host access", lasting_service<check_host_access>},
        {"host overrun", lasting_service<end_at_overrun>},
        {"host free", lasting_service<end_at_bad_free>},
        {"host index", lasting_service<end_at_bad_index>},
        {"host assertion", lasting_service<end_at_assertion>},
        {"second thread", lasting_service<note_second_thread>},
        {"host step limit", lasting_service<end_at_step_limit>},
    });
}

}  // namespace kernelab::sim::cudart
