#include "sim/runtime/journal.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <set>
#include <tuple>

#include "os/descriptor.hpp"
#include "sim/runtime/hooks.hpp"
#include "sim/runtime/wording.hpp"

namespace kernelab::sim {
namespace {

constexpr std::size_t most_faults = 50;
constexpr std::size_t most_notes = 20;
constexpr std::size_t most_operations = 100'000;
constexpr std::size_t most_launches_with_lines = 2'000;
constexpr std::size_t most_held_output = 1 << 20;

struct Journal {
    Report report;
    std::map<std::tuple<std::string_view, Site, Site>, std::size_t> fault_at_sites;
    std::string device_output;
    bool work_lost = false;
    bool any_fault = false;
};

// Never destroyed, like all of the simulator's state: a program's own destructors may still call CUDA.
Journal& journal() {
    static Journal& instance = *new Journal;
    return instance;
}

std::uint64_t number_from_environment(const char* name, std::uint64_t otherwise) {
    const char* text = std::getenv(name);
    if (text == nullptr || *text == '\0') return otherwise;
    char* end = nullptr;
    const std::uint64_t value = std::strtoull(text, &end, 10);
    if (*end != '\0' || *text == '-') {
        std::fprintf(stderr, "%s is '%s'. Set it to a whole number, or unset it.\n", name, text);
        _exit(2);
    }
    return value;
}

/// Where the fault now stands in the report; past the end if there was no room.
std::size_t merge_fault(Fault fault) {
    journal().any_fault = true;
    std::vector<Fault>& faults = journal().report.faults;
    for (std::size_t i = 0; i < faults.size(); ++i) {
        Fault& known = faults[i];
        const bool mirrored = known.place == fault.other && known.other == fault.place;
        const bool same_place =
            known.place == fault.place && (fault.kind != "race" || known.other == fault.other);
        if (known.kind == fault.kind && (same_place || mirrored)) {
            known.count += fault.count;
            return i;
        }
    }
    if (faults.size() >= most_faults) {
        add_note("limit", {}, "Only the first " + number(most_faults) + " faults are listed.");
        return SIZE_MAX;
    }
    faults.push_back(std::move(fault));
    return faults.size() - 1;
}

bool has_room_for_operation() {
    if (settings().report_descriptor < 0) return false;  // nobody would read it
    if (journal().report.launches.size() + journal().report.copies.size() < most_operations) return true;
    add_note("limit", {}, "Only the first " + number(most_operations) + " launches and copies are listed.");
    return false;
}

}  // namespace

std::recursive_mutex& simulator_mutex() {
    static auto& mutex = *new std::recursive_mutex;
    return mutex;
}

const Settings& settings() {
    static const Settings values{
        static_cast<int>(number_from_environment("KERNELAB_SIM_REPORT_FD", -1)),
        number_from_environment("KERNELAB_SIM_SEED", 0),
        number_from_environment("KERNELAB_SIM_MAX_STEPS", Settings().max_steps),
        number_from_environment("KERNELAB_SIM_SAMPLES", 0),
    };
    return values;
}

Report& current_report() { return journal().report; }

void add_fault(Fault fault) { merge_fault(std::move(fault)); }

void add_fault(Fault fault, Site site, Site other) {
    static auto& kinds = *new std::set<std::string>;  // keeps the keys' text alive
    const std::string_view kind = *kinds.insert(fault.kind).first;
    if (fault.place.line == 0) fault.place = place_of(site);
    if (fault.other.line == 0) fault.other = place_of(other);
    journal().fault_at_sites[{kind, site, other}] = merge_fault(std::move(fault));
}

bool count_again(std::string_view kind, Site site, Site other) {
    const auto found = journal().fault_at_sites.find({kind, site, other});
    if (found == journal().fault_at_sites.end()) return false;
    if (found->second < journal().report.faults.size()) ++journal().report.faults[found->second].count;
    return true;
}

void add_note(std::string_view kind, Place place, std::string message) {
    std::vector<Note>& notes = journal().report.notes;
    const auto is_twin = [&](const Note& note) {
        return note.kind == kind && note.place == place && (place.line != 0 || note.message == message);
    };
    if ((notes.size() >= most_notes && kind != "limit") || std::ranges::any_of(notes, is_twin)) return;
    notes.push_back({std::string(kind), std::move(place), std::move(message)});
}

void add_launch(Launch launch) {
    if (!has_room_for_operation()) return;
    if (journal().report.launches.size() >= most_launches_with_lines)
        launch.lines = std::vector<LineCounters>();
    journal().report.launches.push_back(std::move(launch));
}

void add_copy(Copy copy) {
    if (has_room_for_operation()) journal().report.copies.push_back(std::move(copy));
}

void mark_work_lost() { journal().work_lost = true; }
bool work_was_lost() { return journal().work_lost; }
bool any_fault_was_found() { return journal().any_fault; }

void hold_device_output(std::string_view text) {
    journal().device_output += text;
    if (journal().device_output.size() > most_held_output) release_device_output();
}

bool device_output_is_held() { return !journal().device_output.empty(); }

void release_device_output() {
    std::string& output = journal().device_output;
    if (output.empty()) return;
    std::fwrite(output.data(), 1, output.size(), stdout);
    output.clear();
}

void send_report() {
    release_device_output();
    std::fflush(nullptr);
    Report report = std::exchange(journal().report, {});
    // Races are judged when their launch ends, but they came before its other faults, and may have caused
    // them.
    for (auto race = report.faults.begin(); race != report.faults.end(); ++race) {
        const auto is_effect = [&](const Fault& fault) {
            return fault.kernel == race->kernel && fault.kind != "race";
        };
        if (race->kind == "race")
            std::rotate(std::find_if(report.faults.begin(), race, is_effect), race, race + 1);
    }
    // These two call a line harmless, which is no help beside a fault on that line.
    std::erase_if(report.notes, [&](const Note& note) {
        return (note.kind == "same-value-stores" || note.kind == "undefined-shuffle") &&
               std::ranges::find(report.faults, note.place, &Fault::place) != report.faults.end();
    });
    journal().fault_at_sites.clear();
    journal().work_lost = false;
    if (settings().report_descriptor >= 0) {
        os::write_all(settings().report_descriptor, to_json(report) + "\n");
        return;
    }
    char folder[4096] = {};
    const std::string base = getcwd(folder, sizeof folder) != nullptr ? folder : "";
    for (const Fault& fault : report.faults) os::write_all(STDERR_FILENO, "\n" + describe(fault, base));
    for (const Note& note : report.notes) os::write_all(STDERR_FILENO, "\n" + describe(note, base));
}

void end_program(Fault fault) {
    simulator_mutex().lock();
    add_fault(std::move(fault));
    end_program();
}

void end_program() {
    simulator_mutex().lock();
    leave_user_code();
    send_report();
    _exit(1);
}

void end_for_want_of_memory(std::size_t bytes) {
    end_program({.kind = "unsupported",
                 .title = "this machine has too little memory for the simulator",
                 .message = "The system refused " + amount(bytes, "byte") + " of address space.",
                 .cause = "Use a smaller size, or lift the limit on virtual memory (ulimit -v)."});
}

}  // namespace kernelab::sim
