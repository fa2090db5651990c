#include "judge/judge.hpp"

#include <algorithm>
#include <atomic>
#include <sstream>
#include <stdexcept>

#include "judge/build.hpp"
#include "judge/builder.hpp"
#include "judge/excerpt.hpp"
#include "judge/guard.hpp"
#include "judge/kept_cases.hpp"
#include "judge/protocol.hpp"
#include "judge/replay.hpp"
#include "judge/toolchain.hpp"
#include "kit/format.hpp"
#include "os/cache.hpp"
#include "os/process.hpp"
#include "os/text.hpp"
#include "sim/frontend/toolchain.hpp"

namespace kernelab::judge {

namespace fs = std::filesystem;

namespace {

fs::path check_program(const Submission& submission, bool hidden) {
    return fs::path(toolchain::judge_folder) / (submission.lab + (hidden ? "-hidden-check" : "-check"));
}

/// How to start the program that was built in `folder`, and its simulated device. A sandbox shows `seen`.
Values job_for(const Settings& settings, Flavour flavour, const fs::path& folder, const fs::path& working,
               const fs::path& seen) {
    std::string environment;
    for (const auto& [name, value] : environment_for(settings, flavour))
        environment += name + "=" + value + "\n";
    Values job = {
        {"base", folder.string()},
        {"folder", working.string()},
        {"simulated", flavour == Flavour::sim},
        {"seed", settings.seed},
        {"samples", settings.samples},
        {"seconds", settings.time_limit.count()},
        {"command", os::join(command_to_run(folder / program_name, settings, flavour, seen), "\n")},
        {"device",
         os::join(command_to_run(sim::frontend::toolchain().device, settings, Flavour::sim, folder), "\n")},
        {"environment", environment},
        {"guarded", settings.guard != Guard::none}};
    if (const std::optional<unsigned> user = unprivileged_user(settings.guard)) job.set("user", *user);
    return job;
}

Verdict run_check(const Submission& submission, const Settings& settings, Flavour flavour,
                  const fs::path& folder, bool hidden) {
    const os::TemporaryFolder scratch(folder);
    auto [ours, theirs] = os::make_socket_pair();
    os::Process check({
        .arguments = {check_program(submission, hidden), "--gtest_filter=Stage." + identifier(submission),
                      "--gtest_repeat=1"},
        .environment = {{"GTEST_TOTAL_SHARDS", "1"}, {"GTEST_SHARD_INDEX", "0"}},  // whatever ours are
        .descriptors = {{protocol::socket, theirs.get()}},
        .time_limit = protocol::patience(settings.time_limit) + std::chrono::minutes(2),
    });
    theirs.close();

    Values job = job_for(settings, flavour, folder, scratch.path(), folder);
    job.set("kernel-stage", submission.rules.kind == Kind::kernel);
    job.set("variant", submission.variant);
    if (!settings.kept_cases.empty()) job.set("kept-cases", settings.kept_cases.string());
    job.set("timed", submission.fast && !hidden && (flavour == Flavour::gpu || settings.rehearse));
    const std::optional<Values> reply = job.send(ours.get()) ? Values::receive(ours.get()) : std::nullopt;
    const os::Outcome outcome = check.wait();
    if (reply) return to_verdict(*reply);
    if (outcome.succeeded())
        throw std::runtime_error("the lab has no KERNELAB_CHECK(" + identifier(submission) + ")");
    throw std::runtime_error("the lab's check " + outcome.describe() + ":\n" + abridge(outcome.output, 20));
}

Verdict run_cases(const Submission& submission, const Settings& settings, Flavour flavour,
                  const fs::path& folder, bool hidden) {
    if (submission.rules.kind != Kind::program)
        return run_check(submission, settings, flavour, folder, hidden);
    const WholeProgram& program = submission.program;
    const std::string name = fs::path(submission.file_name).stem();
    for (const ProgramCase& one : program.cases) {
        if (!settings.kept_cases.empty()) keep_case(settings.kept_cases, label_of(name, one), {});
    }
    return judge_program(
        program, hidden ? program.hidden_cases : program.cases, name, folder,
        [&](const fs::path& working) { return job_for(settings, flavour, folder, working, working); });
}

/// A message or an output could give a hidden case away, so a student gets only the kind of failure.
void conceal(Verdict& verdict) {
    verdict.where = "a hidden case";
    verdict.output.clear();
    const std::string finding =
        verdict.correct == Status::passed ? "It is right there, but misses the Efficient mark."
        : verdict.correct != Status::failed
            ? "It could not be judged there. `lab check --hidden` tells staff why."
        : verdict.faults.empty()
            ? "It fails there."
            : "There the simulator finds a fault of the kind " + verdict.faults.front() + ".";
    verdict.message = "It is right on the cases that you have. The grader has others. " + finding;
}

void add_hidden_verdict(Verdict hidden, const Settings& settings, Verdict& verdict) {
    verdict.observations.insert(verdict.observations.end(), hidden.observations.begin(),
                                hidden.observations.end());
    if (hidden.correct == Status::passed &&
        (hidden.efficient != Status::failed || verdict.efficient == Status::failed))
        return;
    if (settings.hidden == Hidden::concealed) conceal(hidden);
    verdict = std::move(hidden);
}

/// A device has a few seats, so that a small card keeps enough memory for each. A timed stage takes them all.
std::vector<os::FileLock> take_turn(unsigned device, bool timed) {
    constexpr unsigned seats = 4;
    static std::atomic<unsigned> next = 0;
    const unsigned own = next++ % seats;
    std::vector<os::FileLock> locks;
    for (unsigned seat = 0; seat < seats; ++seat) {
        const std::string name = "device-" + std::to_string(device) + "-" + std::to_string(seat) + ".lock";
        if (timed || seat == own) locks.emplace_back(fs::path(toolchain::judge_folder) / name);
    }
    return locks;
}

Verdict run_built(const Submission& submission, const Settings& settings, Flavour flavour,
                  const fs::path& built) {
    std::vector<os::FileLock> turn;
    if (flavour == Flavour::gpu) turn = take_turn(settings.device, submission.fast.has_value());

    Verdict verdict = run_cases(submission, settings, flavour, built, false);
    if (submission.hidden_cases == HiddenCases::present && settings.hidden != Hidden::skipped &&
        flavour == Flavour::sim && verdict.correct == Status::passed)
        add_hidden_verdict(run_cases(submission, settings, flavour, built, true), settings, verdict);
    verdict.warnings = os::read_file(built / warnings_name);
    for (const fs::path& folder : {built, submission.lab_folder, fs::path(toolchain::include_folder)}) {
        for (std::string* text : {&verdict.message, &verdict.output, &verdict.fast_note})
            *text = os::replace_all(*text, folder.string() + "/", "");
    }
    return verdict;
}

Verdict judge_on(const Submission& submission, const Settings& settings, Flavour flavour) {
    if (settings.guard != Guard::none) {
        const os::TemporaryFolder folder(settings.workspace.empty() ? fs::temp_directory_path()
                                                                    : settings.workspace);
        fill_compiler_cache();
        const std::optional<Verdict> refusal = build_guarded(submission, settings, flavour, folder.path());
        return refusal ? *refusal : run_built(submission, settings, flavour, folder.path());
    }
    os::CacheEntry entry(fs::path(toolchain::judge_folder) / "cache", build_key(submission, flavour));
    if (!entry.is_complete()) {
        if (std::optional<Verdict> refusal = build(submission, flavour, entry.folder(), Guard::none))
            return *refusal;
        entry.complete();
    }
    return run_built(submission, settings, flavour, entry.folder());
}

/// Of each device, as 86 for 8.6. There are none if no driver answers.
std::vector<int> capabilities() {
    const os::Outcome probe = os::run({.arguments = {std::string(toolchain::device_probe)},
                                       .streams = os::Streams::separate,
                                       .time_limit = std::chrono::minutes(1)});
    std::istringstream listed(probe.succeeded() ? probe.output : "");  // as "86;90"
    std::vector<int> all;
    for (std::string one; std::getline(listed, one, ';');) all.push_back(std::stoi(one));
    return all;
}

/// The oldest device decides, since nvcc builds a stage for each of them.
bool needs_newer_gpu(const Submission& submission) {
    return submission.capability > 0 &&
           std::ranges::any_of(capabilities(), [&](int has) { return has < submission.capability; });
}

void take_fast_mark(const Submission& submission, const Verdict& on_gpu, Verdict& verdict) {
    verdict.fast = on_gpu.fast;
    verdict.fast_note = on_gpu.fast_note;
    verdict.times = on_gpu.times;
    if (!submission.fast || !on_gpu.times) return;
    verdict.fast = submission.fast->share(*on_gpu.times) == 1 ? Status::passed : Status::failed;
    verdict.fast_note = submission.fast->describe(*on_gpu.times);
}

}  // namespace

void require_cases(const Submission& submission, Hidden hidden) {
    if (!submission.program.problem.empty()) throw std::runtime_error(submission.program.problem);
    if (hidden == Hidden::skipped || submission.hidden_cases != HiddenCases::withheld) return;
    throw std::runtime_error(submission.lab + ":" + submission.stage +
                             " has hidden cases, which a students' copy lacks. Use the instructor's course.");
}

Verdict judge(const Submission& submission, const Settings& settings) {
    try {
        require_cases(submission, settings.hidden);
        Verdict verdict = judge_on(submission, settings, Flavour::sim);
        // Only what the simulator passed goes on, so nothing that hangs reaches a device.
        if (!settings.gpu || verdict.correct != Status::passed || submission.rules.kind == Kind::host ||
            submission.simulator_only)
            return verdict;
        if (needs_newer_gpu(submission)) {
            verdict.needs_newer_gpu = true;
            verdict.fast_note = "it needs " + kit::format_capability(submission.capability);
            return verdict;
        }

        Verdict second = judge_on(submission, settings, Flavour::gpu);
        verdict.ran_on_gpu = second.ran_on_gpu = second.ran;
        if (second.correct == Status::passed) {
            take_fast_mark(submission, second, verdict);
            return verdict;
        }
        if (settings.gpu_decides_fast_alone) {
            verdict.fast = second.correct;
            verdict.fast_note = "It passed on the simulator, but not on the GPU.\n" + second.message;
            return verdict;
        }
        second.message = "It passed on the simulator, but not on the GPU. (--on cpu leaves the GPU out.)\n" +
                         second.message;
        return second;
    } catch (const std::exception& error) {
        return {.correct = Status::error, .message = error.what()};
    }
}

Verdict judge_and_keep_cases(const Submission& submission, Settings settings, const fs::path& file) {
    settings.kept_cases = file;
    settings.hidden = Hidden::skipped;  // or the file would give them away
    require_cases(submission, settings.hidden);
    Verdict verdict = judge_on(submission, settings, Flavour::sim);
    if (verdict.correct == Status::error) throw std::runtime_error(verdict.message);
    return verdict;
}

Values job_to_debug(const Submission& submission, const Settings& settings, const fs::path& folder,
                    const fs::path& working_folder) {
    if (const std::optional<Verdict> refusal = build(submission, Flavour::sim, folder, Guard::none, true))
        throw std::runtime_error("the debugger cannot build it. " + refusal->message);
    return job_for(settings, Flavour::sim, folder, working_folder, working_folder);
}

std::optional<std::string> gpu_obstacle() {
    if (toolchain::nvcc_command.empty())
        return "this build has no GPU back end (" + std::string(toolchain::gpu_obstacle) + ")";
    if (capabilities().empty()) return "no NVIDIA driver answers with a working device";
    return std::nullopt;
}

unsigned gpu_count() {
    return toolchain::nvcc_command.empty() ? 0 : static_cast<unsigned>(capabilities().size());
}

std::vector<fs::path> ingredients(const Submission& submission) {
    std::vector<fs::path> files = link_inputs(submission, Flavour::sim);
    files.insert(files.end(), {builder_program(), sim::frontend::toolchain().device});
    if (submission.rules.kind != Kind::program) {
        files.push_back(check_program(submission, false));
        if (submission.hidden_cases == HiddenCases::present) files.push_back(check_program(submission, true));
    }
    for (const std::vector<fs::path>& more : {simulator_files(), headers_in(submission.lab_folder),
                                              headers_in(fs::path(toolchain::include_folder) / "kit")})
        files.insert(files.end(), more.begin(), more.end());
    return files;
}

}  // namespace kernelab::judge
