// Whole programs, built by the front end and run on a device in a process of its own.

#include <gtest/gtest.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "os/files.hpp"
#include "os/process.hpp"
#include "os/text.hpp"
#include "sim/report.hpp"

namespace kernelab::sim::test {
namespace {

struct Finished {
    os::Outcome outcome;
    Report report;

    std::string faults() const {
        std::string text;
        for (const Fault& fault : report.faults) text += describe(fault);
        return text;
    }
};

/// The report is read until the device closes it, which may be after the program has gone. Only with
/// inherited streams is the device left to live that long.
Finished run(const std::string& program, std::vector<std::string> arguments, int seed = 0,
             std::uint64_t max_steps = 5'000'000, os::Streams streams = os::Streams::separate) {
    arguments.insert(arguments.begin(), SIM_MACHINE_PROGRAMS "/" + program);
    auto [reading, writing] = os::make_pipe();
    os::Process process({.arguments = arguments,
                         .environment = {{"KERNELAB_SIM_REPORT_FD", "3"},
                                         {"KERNELAB_SIM_SEED", std::to_string(seed)},
                                         {"KERNELAB_SIM_MAX_STEPS", std::to_string(max_steps)}},
                         .descriptors = {{3, writing.get()}},
                         .streams = streams});
    writing.close();
    std::string json;
    char part[4096];
    for (ssize_t count = 0; (count = read(reading.get(), part, sizeof part)) > 0;) json.append(part, count);
    return {process.wait(), parse_report(json)};
}

std::vector<std::string> fields_of(const std::string& line) {
    return os::split_lines(os::replace_all(line, "\t", "\n"));
}

class SimProgram : public testing::Test {
    void SetUp() override {
        if (!SIM_MACHINE_HAS_CLANG) GTEST_SKIP() << "there is no Clang 22";
    }
};

bool is_marked(const Place& place, const std::string& name) {
    const std::string line = source_line(place) + " ";
    return line.find(" " + name + " ", line.find("// FAULT")) != std::string::npos;
}

// The cases are the other engine's too. What this one cannot find yet is listed, so that nothing else may
// fail.
const std::set<std::string> missed_mistakes = {
    "inner_index_of_a_tile",  // it needs the checked build
    "copy_past_a_vector",
    "copy_past_a_host_array",  // the size of the host's buffer is not known
    "host_reads_before_the_download",
    "host_refills_during_the_upload",
    "managed_read_before_the_wait",  // nor are its accesses
    "spin_on_a_plain_flag",          // it is found, but as the endless loop that the compiler makes of it
};

void expect_verdicts(const std::string& name, const std::string& kind, int seed) {
    SCOPED_TRACE(name + ", seed " + std::to_string(seed));
    const Finished right = run("cases", {name}, seed);
    EXPECT_EQ(right.faults(), "");
    EXPECT_TRUE(right.outcome.succeeded()) << right.outcome.output;
    if (kind.empty()) return;

    const Finished wrong = run("cases", {name, "wrong"}, seed);
    const std::vector<Fault>& faults = wrong.report.faults;
    const bool is_named = wrong.outcome.exit_status() == 1 && faults.size() == 1 && faults[0].kind == kind &&
                          is_marked(faults[0].place, name) &&
                          (kind != "race" || is_marked(faults[0].other, name));
    EXPECT_EQ(is_named, !missed_mistakes.contains(name)) << wrong.faults();
}

TEST_F(SimProgram, EachCaseGetsItsVerdict) {
    const std::vector<std::string> cases = os::split_lines(run("cases", {}).outcome.output);
    ASSERT_GT(cases.size(), 50U);
    for (const std::string& line : cases) {
        for (const int seed : {0, 1}) expect_verdicts(fields_of(line).at(0), fields_of(line).at(1), seed);
    }
}

TEST_F(SimProgram, AFaultNamesTheThreadTheBufferAndTheCount) {
    const Fault fault = run("cases", {"no_bounds_guard", "wrong"}).report.faults.at(0);
    EXPECT_EQ(fault.title + ": " + fault.message + " " + fault.cause,
              "out-of-bounds read in double_all<<<4, 256>>>: Block 3, thread 232 read element 1,000 of "
              "`data`, which has 1,000. "
              "4 blocks of 256 make 1,024 threads for 1,000 elements. What should the last 24 do? A bounds "
              "guard is missing.");
    EXPECT_EQ(fault.count, 24U);
    EXPECT_EQ(run("runtime", {"tile"}).report.faults.at(0).element, "`tile[2][0]`");
}

TEST_F(SimProgram, ALostUpdateIsToldFromAMissingBarrier) {
    for (const auto& [name, is_lost_update] : {std::pair{"histogram_without_atomics", true},
                                               {"plus_equals_on_one_variable", true},
                                               {"no_barrier_after_the_reads", false}}) {
        const std::string cause = run("cases", {name, "wrong"}).report.faults.at(0).cause;
        EXPECT_EQ(cause.find("atomicAdd") != std::string::npos, is_lost_update) << name;
    }
}

TEST_F(SimProgram, ASeedRepeatsItsRun) {
    const auto report = [](int seed) {
        return to_json(run("cases", {"plus_equals_on_one_variable", "wrong"}, seed).report);
    };
    EXPECT_EQ(report(5), report(5));
    EXPECT_NE(report(5), report(0));
}

// Where they differ, Clang and nvcc chose other instructions.
TEST_F(SimProgram, CountsEqualNsightComputes) {
    const Finished patterns = run("patterns", {});
    const std::vector<std::string> rows =
        os::split_lines(os::read_text(SIM_MACHINE_TESTS "/../sim/programs/patterns.tsv"));
    ASSERT_EQ(patterns.report.launches.size() + 1, rows.size());
    std::vector<std::string> different;
    for (std::size_t i = 1; i < rows.size(); ++i) {
        const Counters& c = patterns.report.launches[i - 1].counters;
        std::vector<std::string> ours = {fields_of(rows[i]).at(0)};
        for (const std::uint64_t count :
             {c.global_load_requests, c.global_load_sectors, c.global_store_requests, c.global_store_sectors,
              c.shared_load_bank_conflicts, c.shared_store_bank_conflicts})
            ours.push_back(std::to_string(count));
        if (ours != fields_of(rows[i])) different.push_back(ours[0]);
    }
    EXPECT_EQ(different,
              (std::vector<std::string>{"vector_by_members_that_may_alias", "store_in_both_arms"}));
}

TEST_F(SimProgram, TexturesGiveWhatAGpuGave) {
    const Finished sampled = run("sampling", {});
    EXPECT_EQ(sampled.faults(), "");
    EXPECT_EQ(sampled.outcome.output, os::read_text(SIM_MACHINE_TESTS "/programs/sampling.txt"));
}

TEST_F(SimProgram, AMisusedTextureGetsOneFault) {
    for (const auto& [how, words] : {std::pair{"unmade", "was never made"},
                                     {"function", "with the wrong function"},
                                     {"host", "not in device memory"},
                                     {"offset", "a multiple of 512 bytes"},
                                     {"filter", "Linear filtering needs floats"},
                                     {"normalize", "Only integers of 8 or 16 bits"},
                                     {"freed", "which has been freed"},
                                     {"copy", "which has 2 rows of 8 bytes"}}) {
        const Finished finished = run("runtime", {"misused-texture", how});
        EXPECT_EQ(finished.report.faults.size(), 1U) << how;
        EXPECT_NE(finished.faults().find(words), std::string::npos) << finished.faults();
    }
}

TEST_F(SimProgram, AFetchIsCountedAndKeptWithinItsBuffer) {
    const Report report = run("runtime", {"short-texture"}).report;
    EXPECT_EQ(report.faults.at(0).kind, "out-of-bounds");
    EXPECT_EQ(report.faults.at(0).count, 24U);
    EXPECT_EQ(report.launches.at(0).counters.texture_requests, 2U);
    EXPECT_EQ(report.launches.at(0).counters.global_load_requests, 0U);
}

TEST_F(SimProgram, AFetchMustWaitForAnotherStreamsWrite) {
    EXPECT_EQ(run("runtime", {"early-fetch"}).report.faults.at(0).kind, "missing-sync");
}

TEST_F(SimProgram, AChildsBadLaunchIsItsThreadsErrorAlone) {
    const Finished finished = run("runtime", {"child-error"});
    EXPECT_EQ(finished.outcome.output, "cudaSuccess 0 cudaErrorInvalidConfiguration 0 0");
    EXPECT_EQ(finished.report.faults.at(0).title, "bad-launch of fill<<<1, 2048>>>");
    EXPECT_EQ(finished.report.launches.at(1).depth, 1U);
    EXPECT_EQ(finished.report.launches.at(0).counters.global_store_requests, 0U);
}

TEST_F(SimProgram, ChildrenHaveTheirLimits) {
    EXPECT_EQ(run("runtime", {"deep-children"}).report.faults.at(0).message,
              "Launches nest more than 1,000 deep.");
    EXPECT_EQ(run("runtime", {"many-children"}).report.faults.at(0).message,
              "One grid launched more than 100,000 others.");
}

TEST_F(SimProgram, AKernelCanUseRegisteredMemoryUntilItIsUnregistered) {
    const Finished finished = run("runtime", {"registered"});
    EXPECT_EQ(finished.outcome.output, "712 1 4 22 4 0 713");
    ASSERT_EQ(finished.report.faults.size(), 1U);
    EXPECT_EQ(finished.report.faults[0].kind, "host-pointer-on-device");
}

TEST_F(SimProgram, AResetGivesVariablesTheirFirstValues) {
    EXPECT_EQ(run("runtime", {"reset"}).outcome.output, "12 8 5 7");
}

TEST_F(SimProgram, AStaticVariableIsOneForTheHostAndTheDevice) {
    EXPECT_EQ(run("runtime", {"static"}).outcome.output, "42");
}

TEST_F(SimProgram, AKernelsErrorShowsAtTheNextWaitAndStaysUntilAReset) {
    EXPECT_EQ(run("runtime", {"sticky"}).outcome.output, "0 710 710 0");
}

TEST_F(SimProgram, AKernelsOutputComesWhenTheHostWaits) {
    EXPECT_EQ(run("runtime", {"print"}).outcome.output, "host\n 1.50|7  |10000000000|x|ab|(null)|%\n");
}

TEST_F(SimProgram, TheStackAndTheHeapHaveTheirLimits) {
    const Finished overflowed = run("runtime", {"stack", "1024"});
    EXPECT_EQ(overflowed.outcome.output, "700");
    EXPECT_EQ(overflowed.report.faults.at(0).kind, "stack-overflow");
    EXPECT_EQ(run("runtime", {"stack", "32768"}).outcome.output, "0");
    EXPECT_EQ(run("runtime", {"heap"}).outcome.output, "10");
}

TEST_F(SimProgram, AnUnsetLocalArrayIsAFault) {
    EXPECT_EQ(run("runtime", {"unset-local"}).report.faults.at(0).message,
              "Block 0, thread 0 read a local variable, which nothing has written.");
}

TEST_F(SimProgram, WhatIsMissingIsRefusedByName) {
    const Finished instruction = run("runtime", {"unknown-instruction"});
    EXPECT_EQ(instruction.outcome.exit_status(), 2);
    EXPECT_EQ(instruction.outcome.output, "so far");
    EXPECT_EQ(instruction.report.faults.at(0).message,
              "The simulator does not support the PTX instruction `pmevent`.");
    EXPECT_NE(source_line(instruction.report.faults.at(0).place).find("pmevent"), std::string::npos);
    EXPECT_EQ(run("runtime", {"srgb"}).report.faults.at(0).message,
              "The simulator does not support sRGB textures.");
}

TEST_F(SimProgram, FaultsOutliveAProgramThatIsKilledDuringAKernel) {
    const Finished killed = run("runtime", {"killed"}, 0, UINT64_MAX, os::Streams::inherited);
    EXPECT_EQ(killed.outcome.ending, os::Ending::signalled);
    EXPECT_EQ(killed.report.faults.at(0).kind, "out-of-bounds");
    EXPECT_EQ(killed.report.notes.at(0).kind, "interrupted");
}

TEST_F(SimProgram, TheReportIsTheDevicesAlone) {
    const Finished own = run("runtime", {"own-report"}, 0, UINT64_MAX, os::Streams::inherited);
    EXPECT_EQ(own.outcome.exit_status(), 7);
    EXPECT_EQ(own.report.faults.size(), 1U);
}

}  // namespace
}  // namespace kernelab::sim::test
