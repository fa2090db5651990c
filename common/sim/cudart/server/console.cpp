#include "sim/cudart/server/console.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "os/descriptor.hpp"
#include "sim/checks/naming.hpp"

namespace kernelab::sim::cudart {
namespace {

/// A shorter launch shows its faults as it ends, when their counts are whole and their order is best.
constexpr std::chrono::seconds long_launch{1};
constexpr std::chrono::seconds before_first_progress{3};
constexpr std::chrono::seconds between_progress{10};

template <class Finding>
void show(const Finding& finding) {
    std::error_code ignored;
    os::write_all(STDERR_FILENO, "\n" + describe(finding, std::filesystem::current_path(ignored).string()));
}

std::string rough_time(std::chrono::duration<double> time) {
    const auto seconds = static_cast<std::uint64_t>(std::clamp(time.count(), 1.0, 1e15));
    if (seconds < 120) return number(seconds) + " s";
    return seconds < 7200 ? number(seconds / 60) + " minutes" : number(seconds / 3600) + " hours";
}

}  // namespace

Console::Console(const Journal& journal)
    : journal_(journal), is_terminal_(isatty(STDERR_FILENO) != 0), next_progress_(before_first_progress) {}

void Console::show_new_faults() {
    const std::size_t found = journal_.faults().size();
    if (found > faults_shown_) std::ranges::for_each(journal_.faults_from(faults_shown_), show<Fault>);
    faults_shown_ = found;
}

void Console::show_notes() const { std::ranges::for_each(journal_.finished().notes, show<Note>); }

void Console::on_launch_begin(const machine::Launch&) {
    ++launches_;
    launch_began_ = Clock::now();
}

void Console::on_launch_end(const machine::Launch&) { in_earlier_launches_ += Clock::now() - launch_began_; }

void Console::on_progress(const machine::Launch& launch) {
    const Clock::duration in_launch = Clock::now() - launch_began_;
    if (in_launch >= long_launch) show_new_faults();
    if (!is_terminal_ || in_earlier_launches_ + in_launch < next_progress_) return;
    next_progress_ = in_earlier_launches_ + in_launch + between_progress;
    show_progress(launch, in_launch);
}

void Console::show_progress(const machine::Launch& launch, Clock::duration in_launch) {
    const std::uint64_t left = launch.unstarted_blocks() + launch.live_blocks();
    const std::uint64_t done = launch.block_count - left;

    std::string text = "Simulating " + checks::grid_of(launch).name();
    if (launches_ > 1) text += ", launch " + number(launches_);
    text += ": block " + number(done + 1) + " of " + number(launch.block_count);
    if (done != 0) {
        const auto time_left = in_launch * (static_cast<double>(left) / static_cast<double>(done));
        if (time_left >= long_launch) text += ", about " + rough_time(time_left) + " left in this launch";
    }
    text += '.';
    if (!std::exchange(has_explained_, true))
        text += " Every access is checked, which is slow. A smaller size shows most faults too.";
    os::write_all(STDERR_FILENO, text + '\n');
}

}  // namespace kernelab::sim::cudart
