// What the device says on standard error while the program runs.

#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "sim/machine/launch.hpp"
#include "sim/report/journal.hpp"

namespace kernelab::sim::cudart {

/// Shows faults as they are found, so that nothing that ends the run can lose them. On a terminal it also
/// shows how far a long run has come.
class Console : public machine::Observer {
public:
    explicit Console(const Journal& journal);

    void show_new_faults();
    void show_notes() const;

    void on_launch_begin(const machine::Launch& launch) override;
    void on_progress(const machine::Launch& launch) override;
    void on_launch_end(const machine::Launch& launch) override;

private:
    using Clock = std::chrono::steady_clock;

    void show_progress(const machine::Launch& launch, Clock::duration in_launch);

    const Journal& journal_;
    std::size_t faults_shown_ = 0;
    const bool is_terminal_;
    bool has_explained_ = false;
    std::uint64_t launches_ = 0;
    Clock::time_point launch_began_;
    // These count only the time in kernels, and not a program's wait for its input.
    Clock::duration in_earlier_launches_{};
    Clock::duration next_progress_;
};

}  // namespace kernelab::sim::cudart
