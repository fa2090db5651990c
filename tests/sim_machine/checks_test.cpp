// The checks and counters on random kernels, beside slow and obvious models of them.

#include <gtest/gtest.h>

#include <random>
#include <set>

#include "checked_bench.hpp"
#include "sim/machine/rehearsal.hpp"

namespace kernelab::sim::machine::test {
namespace {

// One instruction makes far more shapes than are kept for it, and some of them again.
TEST(SimRequests, GatherAndCountTheSameWhetherOrNotTheirShapeIsKnown) {
    std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed): a failure must repeat
    std::vector<int> table(4096);
    for (int& value : table) value = static_cast<int>(random());
    std::vector<int> indices;
    std::uint64_t sectors = 0;
    for (int warp = 0; warp < 1024; ++warp) {
        const unsigned kind = random() % 4;
        const unsigned first = random() % 2048;
        std::set<int> touched;
        for (unsigned lane = 0; lane < warp_size; ++lane) {
            indices.push_back(static_cast<int>(first + (kind == 3 ? random() % 2048 : kind * lane)));
            touched.insert(indices.back() / 8);
        }
        sectors += touched.size() + 4;
    }

    CheckedBench bench(kernel_of(
        "ld.b32 %r3, [%own]; mad.wide.s32 %rd0, %r3, 4, %in; ld.b32 %r3, [%rd0]; st.b32 [%own], %r3;"));
    const Address out = bench.upload(indices);
    bench.launch(bench.kernel(), 128, 256, {bench.upload(table), out});
    for (int& index : indices) index = table[index];
    EXPECT_EQ(Bench::contents<int>(*bench.device.memory.find(out)), indices);
    EXPECT_EQ(bench.profiler.take_launch().counters.global_load_sectors, sectors);
    EXPECT_EQ(bench.fault_kinds(), "");
}

TEST(SimRehearsal, LeavesNoTraceAndSpendsNoBudget) {
    Bench bench(kernel_of("st.b32 [%own], 7; atom.add.u32 %r3, [%in], 1; mov.u32 %r3, %clock;"),
                {.step_budget = 10});
    {
        const Rehearsal rehearsal(bench.device, {}, 1'000'000, false);
        EXPECT_EQ(bench.run(2, 32), std::vector<int>(64, 7));
        EXPECT_EQ(bench.ending, Ending::finished);
    }
    const Region& kept = bench.buffer(std::vector<int>(64, 5));
    {
        const Rehearsal rehearsal(bench.device, {}, 1'000'000, true);
        bench.launch(bench.kernel(), 2, 32, {kept.base, kept.base});
    }
    EXPECT_EQ(Bench::contents<int>(kept), std::vector<int>(64, 5));
    EXPECT_EQ(bench.device.memory.bytes_in_use(), kept.size);
    EXPECT_EQ(bench.device.steps_spent, 0U);
    EXPECT_EQ(bench.device.clock, 0U);
    EXPECT_EQ(bench.launch(bench.kernel(), 2, 32, {kept.base, kept.base}), Ending::stalled);
}

TEST(SimUnsetValues, AreAFaultOnlyOnceTheyMatter) {
    const auto verdict = [](const std::string& use) {
        CheckedBench bench(
            kernel_of(".shared .b32 unset; .shared .b32 cell; ld.shared.b32 %r3, [unset];"
                      "setp.lt.s32 %p0, %thread, 0; setp.eq.s32 %p1, %r3, 0;" +
                      use));
        bench.launch(bench.kernel(), 1, 1, {0, bench.upload(std::vector<int>(1))});
        const Report report = bench.journal.finished();
        return bench.fault_kinds() + (report.notes.empty() ? "" : report.notes[0].kind);
    };
    for (const char* harmless :
         {"", "selp.b32 %r4, %r3, 1, %p0; st.b32 [%own], %r4;", "mov.b32 %r3, 1; st.b32 [%own], %r3;",
          "and.pred %p2, %p0, %p1; @%p2 ret;", "st.shared.b32 [cell], %r3;"}) {
        EXPECT_EQ(verdict(harmless), "unset-read") << harmless;
    }
    for (const char* harmful :
         {"st.b32 [%own], %r3;", "@%p1 ret;", "or.pred %p2, %p0, %p1; @%p2 ret;", "red.add.u32 [%own], %r3;",
          "shfl.sync.idx.b32 %r4, %r3, 0, 31, 1; st.b32 [%own], %r4;",
          "st.shared.b32 [cell], %r3; ld.shared.b32 %r4, [cell]; st.b32 [%own], %r4;"}) {
        EXPECT_EQ(verdict(harmful), "uninitialized-read ") << harmful;
    }
}

TEST(SimStreams, AClockIsOnlyAsLongAsTheStreamsThatAreBusy) {
    Streams streams;
    for (int i = 0; i < 1000; ++i) {
        Stream& stream = streams.create(true);
        streams.enqueue(stream);
        EXPECT_FALSE(streams.precedes(stream.last));
        streams.enqueue(streams.default_stream());
        EXPECT_TRUE(streams.precedes(stream.last, &streams.default_stream()));
        ASSERT_LE(streams.default_stream().progress.finished.size(), 2U);
        streams.wait_for(stream.progress);
        streams.destroy(stream);
    }
}

}  // namespace
}  // namespace kernelab::sim::machine::test
