// The checks and counters on random kernels, beside slow and obvious models of them.

#include <gtest/gtest.h>

#include <random>
#include <set>

#include "bench.hpp"
#include "sim/checks/checks.hpp"
#include "sim/profile/profiler.hpp"

namespace kernelab::sim::machine::test {
namespace {

struct CheckedBench : Bench {
    explicit CheckedBench(const std::string& text, const Settings& settings = {}) : Bench(text, settings) {
        device.observers.push_back(&profiler);
    }

    /// As the host would fill it.
    template <class T>
    Address upload(const std::vector<T>& values) {
        const Region& region = buffer(values);
        device.notify(&Observer::on_transfer,
                      Transfer{region, region.base, region.size, true, device.streams.default_stream(), {}});
        return region.base;
    }

    std::string fault_kinds() const {
        std::string kinds;
        for (const Fault& fault : journal.faults()) kinds += fault.kind + " ";
        return kinds;
    }

    Journal journal;
    checks::Checks checks{device, journal, [](Address) { return checks::HostAddress(); }};
    profile::Profiler profiler;
};

/// In each step, some threads touch `size` bytes at (thread ^ flip) * stride.
struct Step {
    Action action;
    unsigned size;
    unsigned flip;
    unsigned stride;
    unsigned first_idle_lane;
    enum Barrier : std::uint8_t { none, warp, block } barrier;
};
constexpr unsigned step_threads = 64;
constexpr unsigned step_blocks = 2;

std::string text_of(const std::vector<Step>& steps, bool is_shared) {
    std::string body = is_shared ? ".shared .align 8 .b8 cells[1024]; cvta.shared.u64 %in, cells;" : "";
    body += "and.b32 %r5, %thread, 31;";
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const Step& step = steps[i];
        const std::string type = ".u" + std::to_string(8 * step.size);
        body += "xor.b32 %r3, " + std::string(is_shared ? "%r2, " : "%thread, ") + std::to_string(step.flip) +
                "; mad.wide.u32 %rd0, %r3, " + std::to_string(step.stride) + ", %in; setp.lt.u32 %p0, %r5, " +
                std::to_string(step.first_idle_lane) + ";";
        // Stores of the same value are let pass, so each is made to differ from what is there.
        body += step.action == Action::read ? "@%p0 ld" + type + " %rd1, [%rd0];"
                : step.action == Action::write
                    ? "@%p0 st" + type + " [%rd0], " + std::to_string(0x0101010101010101 * (i + 1)) + ";"
                    : "@%p0 red.add" + type + " [%rd0], 0;";
        body += step.barrier == Step::block  ? "bar.sync 0;\n"
                : step.barrier == Step::warp ? "bar.warp.sync -1;\n"
                                             : "\n";
    }
    return kernel_of(body);
}

bool have_a_race(const Step& first, const Step& second, Step::Barrier between, bool is_shared) {
    if (first.action == second.action && first.action != Action::write) return false;
    const unsigned threads = is_shared ? step_threads : step_threads * step_blocks;
    for (unsigned a = 0; a < threads; ++a) {
        for (unsigned b = 0; b < threads; ++b) {
            const unsigned together = between == Step::block  ? step_threads
                                      : between == Step::warp ? warp_size
                                                              : 1;
            const unsigned x = (a ^ first.flip) * first.stride;
            const unsigned y = (b ^ second.flip) * second.stride;
            const bool both_act =
                a % warp_size < first.first_idle_lane && b % warp_size < second.first_idle_lane;
            if (both_act && a / together != b / together && x < y + second.size && y < x + first.size)
                return true;
        }
    }
    return false;
}

bool has_a_race(const std::vector<Step>& steps, bool is_shared) {
    for (std::size_t first = 0; first < steps.size(); ++first) {
        Step::Barrier widest = Step::none;
        for (std::size_t second = first + 1; second < steps.size(); ++second) {
            widest = std::max(widest, steps[second - 1].barrier);
            if (have_a_race(steps[first], steps[second], widest, is_shared)) return true;
        }
    }
    return false;
}

TEST(SimRaces, AreFoundExactlyWhereEveryPairOfThreadsShowsOne) {
    std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed): a failure must repeat
    const auto pick = [&](std::initializer_list<unsigned> values) {
        return values.begin()[random() % values.size()];
    };
    int racy = 0;
    for (unsigned round = 0; round < 400; ++round) {
        const bool is_shared = round % 2 == 0;
        const unsigned stride = pick({1, 4, 4, 8});
        std::vector<Step> steps(2 + random() % 3);
        for (Step& step : steps) {
            const auto action = static_cast<Action>(random() % (stride >= 4 ? 3 : 2));
            step = {action,
                    action == Action::atomic ? stride : std::min(stride, pick({1, 2, 4, 8})),
                    pick({0, 0, 0, 1, 17, 32, is_shared ? 33U : 64U}),
                    stride,
                    pick({32, 32, 5}),
                    static_cast<Step::Barrier>(random() % 3)};
        }
        CheckedBench bench(text_of(steps, is_shared), {.seed = round % 3});
        bench.launch(bench.kernel(), step_blocks, step_threads, {bench.upload(std::vector<char>(1024))});
        const bool expected = has_a_race(steps, is_shared);
        racy += expected ? 1 : 0;
        ASSERT_EQ(bench.fault_kinds().find("race") != std::string::npos, expected)
            << text_of(steps, is_shared);
    }
    EXPECT_GT(racy, 80);
    EXPECT_LT(racy, 320);
}

TEST(SimRaces, AReadIsRememberedAfterItsLogHasFilled) {
    CheckedBench bench(kernel_of(R"(
        setp.ne.s32 %p0, %thread, 0; @%p0 bra OTHER;
        ld.b32 %r3, [%in+4]; mov.b32 %r4, 0;
        LOOP: ld.b32 %r3, [%in]; add.s32 %r4, %r4, 1; setp.lt.s32 %p1, %r4, 10000; @%p1 bra LOOP;
        ret;
        OTHER: st.b32 [%in+4], 1;)"));
    bench.launch(bench.kernel(), 2, 1, {bench.upload(std::vector<int>(2))});
    EXPECT_EQ(bench.fault_kinds(), "race ");
}

TEST(SimRaces, ThreadsMaySetAFlagThatTheyReadBeforeABarrier) {
    CheckedBench bench(kernel_of("ld.b32 %r3, [%in]; bar.sync 0; st.b32 [%in], 1;"));
    bench.launch(bench.kernel(), 1, 64, {bench.upload(std::vector<int>(1))});
    EXPECT_EQ(bench.fault_kinds(), "");
}

TEST(SimRaces, ALoopThatWaitsForAFlagIsNoRaceEvenIfItNeverHasToWait) {
    const auto verdict = [](const std::string& reading) {
        CheckedBench bench(
            kernel_of("mad.wide.u32 %rd0, %thread, 4, %in; st.volatile.b32 [%rd0+4], 1;"
                      "LOOP: ld.volatile.b32 %r3, [%rd0]; setp.eq.s32 %p0, %r3, 0;" +
                      reading));
        bench.launch(bench.kernel(), 4, 1, {bench.upload(std::vector{1, 0, 0, 0, 0})});
        return bench.fault_kinds();
    };
    EXPECT_EQ(verdict("@%p0 bra LOOP;"), "");
    EXPECT_EQ(verdict(""), "race ");
}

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
