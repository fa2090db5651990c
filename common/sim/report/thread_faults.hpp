// What to say of threads that are out of step, or cannot go on. `who` is "block 3, thread 232".

#pragma once

#include <cstdint>
#include <string>

#include "sim/report/phrases.hpp"

namespace kernelab::sim::wording {

Fault divergent_barrier(const std::string& who, unsigned with_it, unsigned live, const std::string& other);

/// A lane's shuffle, vote or __syncwarp().
struct WarpCall {
    std::string who;
    unsigned lane;
    std::uint32_t mask;
};
Fault mask_without_own_lane(const WarpCall& call);
Fault lanes_never_came(const WarpCall& call, std::uint32_t lanes);
Fault lanes_went_round(const WarpCall& call, std::uint32_t lanes);
Fault read_from_returned_lane(const WarpCall& call, unsigned source);
Fault used_absent_lane(const WarpCall& call, unsigned source);
Note undefined_shuffle(const WarpCall& call, unsigned source);

Fault deadlock(const std::string& who, const std::string& awaited, std::uint64_t unstarted_blocks,
               std::uint64_t blocks);
Fault step_limit(const std::string& who, std::uint64_t limit);
Fault empty_loop(const std::string& who);

Fault failed_assertion(const std::string& who, const std::string& condition);
Fault trapped(const std::string& who);
Fault division_by_zero(const std::string& who);
Fault stack_overflow(const std::string& who, std::size_t limit);
Fault bad_call(const std::string& who, bool is_host_function);
Fault call_through_host_table(const std::string& who);
Note heap_exhausted(std::size_t wanted, std::size_t heap);

}  // namespace kernelab::sim::wording
