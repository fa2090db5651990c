// Runs the programs in cases/.

#include "cases.hpp"

namespace kernelab::sim::test {
namespace {

std::vector<Case> all_cases() { return cases_of(SIM_CASES); }

std::vector<Case> mistakes() {
    std::vector<Case> cases = all_cases();
    std::erase_if(cases, [](const Case& each) { return each.kind.empty(); });
    return cases;
}

Run run_case(std::vector<std::string> arguments, std::uint64_t seed) {
    return run_case_of(SIM_CASES, std::move(arguments), seed);
}

constexpr std::uint64_t seeds[] = {0, 1, 2};
constexpr auto case_name = [](const auto& tested) { return tested.param.name; };

class SimCorrect : public testing::TestWithParam<Case> {};
INSTANTIATE_TEST_SUITE_P(, SimCorrect, testing::ValuesIn(all_cases()), case_name);

TEST_P(SimCorrect, IsRightAndClean) {
    for (const std::uint64_t seed : seeds) expect_right_and_clean(GetParam(), seed);
}

class SimMistake : public testing::TestWithParam<Case> {};
INSTANTIATE_TEST_SUITE_P(, SimMistake, testing::ValuesIn(mistakes()), case_name);

TEST_P(SimMistake, GetsItsFaultAtItsLine) {
    for (const std::uint64_t seed : seeds) expect_fault_at_its_line(GetParam(), seed);
}

TEST(SimFault, NamesTheThreadTheBufferAndTheCount) {
    const Report report = run_case({"no_bounds_guard", "wrong"}, 0).report;
    ASSERT_EQ(report.faults.size(), 1U);
    EXPECT_EQ(report.faults[0].title, "out-of-bounds read in double_all<<<4, 256>>>");
    EXPECT_EQ(report.faults[0].message, "Block 3, thread 232 read element 1,000 of `data`, which has 1,000.");
    EXPECT_EQ(report.faults[0].cause,
              "4 blocks of 256 make 1,024 threads for 1,000 elements. What should the last 24 do? A bounds "
              "guard is missing.");
    EXPECT_EQ(report.faults[0].count, 24U);
}

TEST(SimFault, NamesRowsMembersAndLocalsAsTheSourceDoes) {
    for (const auto& [name, message] : {
             std::pair{"inner_index_of_a_tile", "7 wrote `tile[0][8]`, but `tile[0]` has 8 elements."},
             {"middle_index_of_a_cube", "0 wrote `cube[0][4]`, but `cube[0]` has 4 elements."},
             {"outer_index_of_a_cube", "0 wrote `cube[2][3][0]`, but `cube` has 2 rows."},
             {"index_of_a_member", "0 wrote `position[3]`, but `position` has 3 elements."},
             {"local_array_into_its_neighbour", "0 wrote element 4 of `left`, which has 4."},
             {"dynamic_shared_unsized", "0 wrote element 0 of `ring`, which has 0."},
             {"virtual_call_on_a_copy", "0 looked up a function to call in a table of the host's."},
             {"unset_scalar", "0 read `sum`, which nothing has written."},
             {"unset_element_of_a_tile", "0 read `sums[1][2]`, which nothing has written."},
             {"local_of_another_thread",
              "0 read element 1 of `window`, which is a local variable of another thread."},
         })
        EXPECT_EQ(run_case({name, "wrong"}, 0).report.faults.at(0).message,
                  std::string("Block 0, thread ") + message);
}

TEST(SimFault, TellsOfCublasAndItsColumns) {
    const Fault fault = run_case({"cublas_row_major", "wrong"}, 0).report.faults.at(0);
    EXPECT_EQ(fault.title, "bad-argument in cublasSgemv");
    EXPECT_EQ(fault.message, "A is stored with 3 rows and 2 columns, but lda is 2.");
    EXPECT_NE(fault.cause.find("row-major"), std::string::npos);

    const Report report = run_case({"kernel_beside_cublas"}, 0).report;
    ASSERT_EQ(report.launches.size(), 1U);
    ASSERT_EQ(report.library_calls.size(), 1U);
    EXPECT_EQ(report.library_calls[0].function, "cublasSscal");
    EXPECT_LE(report.library_calls[0].span.end_us, report.launches[0].span.start_us);
    EXPECT_NE(describe_counters(report).find("L library"), std::string::npos);
}

TEST(SimFault, SaysThatAKernelWasCalledWithoutALaunch) {
    const auto run = run_case({"kernel_called_like_a_function", "wrong"}, 0);
    EXPECT_EQ(run.report.faults.at(0).title, "bad-launch of double_all");
    EXPECT_EQ(run.report.faults.at(0).message, "It was called like a plain function, so it did not run.");
    EXPECT_EQ(std::ranges::count(os::split_lines(run.outcome.output), "right"), 1);  // the error is a GPU's
}

TEST(SimFault, WhatARehearsalFindsIsCountedOnce) {
    EXPECT_EQ(run_case({"middle_index_of_a_cube", "wrong"}, 0).report.faults.at(0).count, 32U);
}

TEST(SimFault, ANoteSaysWhatWasHarmlessOrNotChecked) {
    const auto notes = [](const char* name, const char* kind) {
        return std::ranges::count(run_case({name}, 0).report.notes, kind, &Note::kind);
    };
    EXPECT_EQ(notes("locals_and_rows_that_only_look_wrong", "unset-read"), 1);
    std::vector<Note> unchecked = run_case({"locals_and_rows_that_only_look_wrong"}, 0).report.notes;
    std::erase_if(unchecked, [](const Note& note) { return note.kind != "partly-checked"; });
    ASSERT_EQ(unchecked.size(), 1U);  // only its bit-fields
    EXPECT_TRUE(unchecked[0].message.starts_with("A word of `nibbles`")) << unchecked[0].message;
    EXPECT_EQ(notes("a_rehearsal_leaves_no_trace", "partly-checked"), 0);
    EXPECT_EQ(notes("a_word_that_is_partly_written", "partly-unset-read"), 1);
    EXPECT_EQ(notes("one_generator_for_two_distributions", "curand-order"), 1);
    EXPECT_EQ(notes("threads_share_pinned_memory", "partly-checked"), 1);
    EXPECT_EQ(notes("callback_sees_its_stream", "partly-checked"), 1);
    EXPECT_EQ(notes("guess_that_goes_into_a_call", "partly-checked"), 1);
    EXPECT_EQ(notes("guesses_that_are_proved_or_replaced", "partly-checked"), 0);
    EXPECT_EQ(notes("a_very_wide_graph", "partly-checked"), 1);
    EXPECT_EQ(notes("nodes_without_an_edge", "partly-checked"), 0);
    EXPECT_EQ(notes("row_in_the_last_block", "partly-checked"), 1);
    EXPECT_EQ(notes("blocks_in_turn_are_no_deadlock", "partly-checked"), 1);
}

TEST(SimFault, TellsALostUpdateFromAMissingBarrier) {
    const auto advises_atomics = [](const char* name) {
        return run_case({name, "wrong"}, 0).report.faults.at(0).cause.find("atomicAdd") != std::string::npos;
    };
    EXPECT_TRUE(advises_atomics("histogram_without_atomics"));
    EXPECT_TRUE(advises_atomics("plus_equals_on_one_variable"));
    EXPECT_FALSE(advises_atomics("no_barrier_after_the_reads"));
}

TEST(SimFault, SaysWhatKindOfSignalARaceLacks) {
    for (const auto& [name, advice] : {std::pair{"spin_on_a_plain_flag", "through a volatile pointer"},
                                       {"block_atomic_for_the_grid", "ends in _block"},
                                       {"test_then_exchange", "between a test and the atomic"},
                                       {"guess_that_is_also_stored", "may be stale"},
                                       {"volatile_for_an_atomic", "atomicAdd()"}}) {
        const Fault fault = run_case({name, "wrong"}, 0).report.faults.at(0);
        EXPECT_NE(fault.cause.find(advice), std::string::npos) << describe(fault);
        EXPECT_EQ(fault.racers.size(), 2U);
        EXPECT_TRUE(fault.element.starts_with("element 0 of `")) << fault.element;
    }
}

TEST(SimFault, ASeedRepeatsItsRunAndAnotherTakesAnotherOrder) {
    const auto report = [](std::uint64_t seed) {
        return to_json(run_case({"plus_equals_on_one_variable", "wrong"}, seed).report);
    };
    EXPECT_EQ(report(5), report(5));
    EXPECT_NE(report(5), report(6));
}

// What the cases expect is what NVIDIA's hardware and libraries do.
// A process takes up to a second to open a device, so the cases are dealt out to several tests.
constexpr std::size_t gpu_shares = 8;
class SimCases : public testing::TestWithParam<std::size_t> {};
INSTANTIATE_TEST_SUITE_P(, SimCases, testing::Range<std::size_t>(0, gpu_shares));

TEST_P(SimCases, AreRightOnAGpuToo) {
#ifdef GPU_CASES
    if (!os::run({.arguments = {GPU_CASES, "has_a_device"}}).succeeded())
        GTEST_SKIP() << "there is no CUDA device of compute capability 8.0 or later";
    const std::vector<Case> cases = all_cases();
    for (std::size_t i = GetParam(); i < cases.size(); i += gpu_shares) {
        if (cases[i].simulator_only) continue;
        const os::Outcome outcome =
            os::run({.arguments = {GPU_CASES, cases[i].name}, .time_limit = std::chrono::seconds(60)});
        EXPECT_TRUE(outcome.succeeded())
            << cases[i].name << " " << outcome.describe() << ": " << outcome.output;
    }
#else
    GTEST_SKIP() << "this build has no CUDA back end";
#endif
}

}  // namespace
}  // namespace kernelab::sim::test
