// A size that takes a GPU a second takes the simulator an hour, which must not look like a hang.

#include <unistd.h>

#include <chrono>
#include <utility>

#include "os/descriptor.hpp"
#include "sim/runtime/grid.hpp"

namespace kernelab::sim {

void show_long_run(const Grid& grid, std::uint64_t started_blocks) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::seconds first_wait{3};
    constexpr std::chrono::seconds later_wait{10};
    static const bool is_watched = isatty(STDERR_FILENO) != 0;
    static Clock::time_point due = Clock::now() + first_wait;
    static bool has_explained = false;
    if (!is_watched || Clock::now() < due) return;

    due = Clock::now() + later_wait;
    std::string text = "Simulating " + grid.name + ": block " + number(started_blocks) + " of " +
                       number(grid.block_count) + ".";
    if (!std::exchange(has_explained, true))
        text += " Every access is checked, which is slow. A smaller size shows most faults too.";
    os::write_all(STDERR_FILENO, text + "\n");
}

}  // namespace kernelab::sim
