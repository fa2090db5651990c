// What the hooks in the program's host code have found.

#include "sim/cudart/server/runtime.hpp"
#include "sim/report/host_faults.hpp"

namespace kernelab::sim::cudart {
namespace {

cudaError_t end_at_step_limit(Call& call, std::uint64_t limit) {
    call.fail(cudaSuccess, wording::host_step_limit(limit));
    throw ProgramEnded();
}

}  // namespace

void add_host_code_services(Services& services) {
    services.insert({
        {"host step limit", lasting_service<end_at_step_limit>},
    });
}

}  // namespace kernelab::sim::cudart
