// Bounds on what the simulator counted. Each gives no problem if the report is within the bound, and
// otherwise says by how much it is not, and which source lines cost what.

#pragma once

#include <cstdint>
#include <string>

#include "kit/validate.hpp"
#include "sim/report.hpp"

namespace kernelab::judge {

/// The sum over all launches.
sim::Counters total(const sim::Report& report);

std::uint64_t blocks_of(const sim::Launch& launch);
std::uint64_t threads_of(const sim::Launch& launch);

/// The sum over all launches.
std::uint64_t blocks_of(const sim::Report& report);

/// A bound of the check's own: stage.efficient(unless(rounds >= 4, "There are too few rounds."), advice).
inline kit::Problem unless(bool holds, const std::string& problem) {
    return holds ? kit::Problem() : problem;
}

/// `direction` is one of sim::Copy's, such as "host-to-device".
std::uint64_t bytes_copied(const sim::Report& report, const std::string& direction);

/// Of the bytes in the sectors that global loads and stores move, at least this share (0 to 1) is used.
kit::Problem sector_efficiency_at_least(const sim::Report& report, double share);

/// The mean over global loads and stores. A warp's 32 neighbouring floats take 4 sectors.
kit::Problem sectors_per_request_at_most(const sim::Report& report, double sectors);

/// The mean over global loads and stores. A full warp moves 128 bytes with float, and 512 with float4.
kit::Problem bytes_per_request_at_least(const sim::Report& report, double bytes);

/// The mean of the extra passes that a request to shared memory takes.
kit::Problem bank_conflicts_per_request_at_most(const sim::Report& report, double conflicts);

/// The mean number of a warp's 32 lanes that take part in a step.
kit::Problem active_lanes_at_least(const sim::Report& report, double lanes);

/// Any counter's total: count_at_most(report, &sim::Counters::global_atomics, 64, "global atomics").
kit::Problem count_at_most(const sim::Report& report, std::uint64_t sim::Counters::*counter,
                           std::uint64_t limit, const std::string& what);

kit::Problem bytes_copied_at_most(const sim::Report& report, const std::string& direction,
                                  std::uint64_t bytes);
kit::Problem launches_at_most(const sim::Report& report, std::uint64_t launches);

/// Some launch has this many threads, so the work is spread out.
kit::Problem threads_at_least(const sim::Report& report, std::uint64_t threads);

kit::Problem allocations_at_most(const sim::Report& report, std::uint64_t allocations);
kit::Problem device_bytes_at_most(const sim::Report& report, std::uint64_t bytes);

/// Basic blocks of the student's host code: keeps the work off the host.
kit::Problem host_steps_at_most(const sim::Report& report, std::uint64_t steps);

/// All that the call allocated, it freed.
kit::Problem no_leaks(const sim::Report& report);

}  // namespace kernelab::judge
