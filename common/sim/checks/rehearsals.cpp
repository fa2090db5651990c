#include "sim/checks/rehearsals.hpp"

#include <algorithm>
#include <utility>

#include "sim/checks/unset_values.hpp"
#include "sim/machine/rehearsal.hpp"

namespace kernelab::sim::checks {
namespace {

constexpr std::int64_t opening_steps = 12'000'000;
/// With less it saves up, since a rehearsal that ends within its first warp shows little.
constexpr std::int64_t least_steps = 1'000'000;
constexpr std::int64_t real_steps_for_one = 32;
/// What takes time beside instructions, in steps.
constexpr std::int64_t steps_to_set_up = 2000;
constexpr std::int64_t bytes_for_a_step = 16;

enum class Verdict : std::uint8_t { sound, wrong, unfinished };

/// Ends a rehearsal at the first thing that it could not go on from.
class Prompter : public Observer {
public:
    struct Stop {
        Verdict verdict;
    };

    void on_trap(Warp&, const Trap& trap) override {
        if (!trap.ends_lanes()) return;
        const bool is_about_address = trap.kind == Trap::bad_address || trap.kind == Trap::misaligned;
        const bool is_hidden = trap.kind == Trap::bad_index || trap.kind == Trap::bad_local ||
                               (is_about_address && window::holds(window::local, trap.address));
        throw Stop{is_hidden ? Verdict::wrong : Verdict::unfinished};
    }
    void on_registered_memory(const Region&) override { throw Stop{Verdict::unfinished}; }
};

struct Outcome {
    Verdict verdict = Verdict::unfinished;
    std::int64_t steps = 0;
    std::vector<Note> notes;
};

Outcome rehearse(Launch& launch, std::int64_t steps, bool is_backwards) {
    Journal findings;
    UnsetValues unset_values(findings, UnsetValues::of_watched_locals);
    Prompter prompter;
    const Rehearsal rehearsal(launch.device, {&prompter, &unset_values}, steps, is_backwards);
    Outcome outcome;
    try {
        if (launch.run() == Ending::finished)
            outcome = {.verdict = Verdict::sound, .notes = findings.finished().notes};
    } catch (const Prompter::Stop& stop) {
        outcome.verdict = stop.verdict;
        unset_values.on_launch_end(launch);
    } catch (const Unsupported&) {  // it launches a child
        unset_values.on_launch_end(launch);
    }
    if (!findings.faults().empty()) outcome.verdict = Verdict::wrong;
    const std::size_t bytes = rehearsal.bytes_copied() + launch.stack_bytes * launch.block_size;
    outcome.steps = steps_to_set_up + launch.steps() + bytes / bytes_for_a_step;
    return outcome;
}

}  // namespace

Kernel& Rehearsals::choose_build(Kernel& kernel, const Configuration& configuration,
                                 std::span<const std::byte> arguments, const Stream& stream) {
    Account& account = account_of(kernel, configuration.place);
    if (account.checked == nullptr) return kernel;

    // Mistakes gather at the edges of the data, so a launch that is too long is rehearsed from both ends.
    const std::int64_t allowance = account.steps >= least_steps ? account.steps / 4 : 0;
    for (const bool is_backwards : {false, true}) {
        if (allowance == 0 || (is_backwards && volume(configuration.grid) == 1)) break;
        Launch launch(device_, *account.checked, configuration, arguments, stream);
        const Outcome outcome = rehearse(launch, is_backwards ? allowance / 2 : allowance, is_backwards);
        account.steps -= outcome.steps;
        if (outcome.verdict == Verdict::wrong) return *account.checked;
        for (const Note& note : outcome.notes) journal_.add(note);
        if (outcome.verdict == Verdict::sound) return kernel;
    }
    note_unchecked(account, kernel, configuration.place);
    return kernel;
}

void Rehearsals::on_launch_end(const Launch& launch) {
    const auto account = accounts_.find(&launch.kernel);
    if (account == accounts_.end()) return;
    std::int64_t& steps = account->second.steps;
    steps = std::min<std::int64_t>(opening_steps,
                                   steps + (steps_to_set_up + launch.steps()) / real_steps_for_one);
}

Rehearsals::Account& Rehearsals::account_of(const Kernel& kernel, const Place& place) {
    const auto [entry, is_new] = accounts_.try_emplace(&kernel, Account{.steps = opening_steps});
    try {
        if (is_new) entry->second.checked = device_.program.checked_build_of(kernel);
    } catch (const Unsupported&) {
        note_unchecked(entry->second, kernel, place);
    }
    return entry->second;
}

void Rehearsals::note_unchecked(Account& account, const Kernel& kernel, const Place& place) {
    if (std::exchange(account.has_note, true)) return;
    Note note = wording::partly_checked(kernel.name);
    note.place = place;
    journal_.add(std::move(note));
}

}  // namespace kernelab::sim::checks
