// What is said of host code, and what is counted of it. cases/host.cu has each kind of fault.

#include "sim/frontend/compiler.hpp"
#include "support.hpp"

namespace kernelab::sim::test {
namespace {

Report report_of(std::vector<std::string> arguments) {
    return run_program(SIM_CASES, {.arguments = std::move(arguments), .streams = os::Streams::merged}).report;
}

TEST(SimHost, AFaultNamesTheBufferAndThePlaceInIt) {
    for (const auto& [name, words] : {
             std::pair{"past_a_local", "The host wrote 4 bytes at byte 396 of `first`, which has 396."},
             {"past_a_global", "at byte 400 of `table`, which has 400."},
             {"before_a_heap_block", "at byte -4 of the buffer allocated at host.cu:"},
             {"past_a_row_on_the_host", "The host used the index 8 in `grid`, where the type is 'int[8]'."},
             {"download_past_a_local", "It spans 400 bytes, but the destination, `first`, has only 4."},
             {"host_assertion", "The host found that `!wrong` is false."},
             {"half_in_flight_is_refilled", "The host wrote byte 4,000 of"},
             {"memcmp_before_the_wait", "while `number` in the default stream may still be writing it."},
         }) {
        const std::string message = report_of({name, "wrong"}).faults.at(0).message;
        EXPECT_NE(message.find(words), std::string::npos) << message;
    }
}

TEST(SimHost, ALateUseShowsTheLineThatFreed) {
    const Fault fault = report_of({"upload_from_a_freed_block", "wrong"}).faults.at(0);
    EXPECT_NE(source_line(fault.other).find("if (wrong)"), std::string::npos) << describe(fault);
}

TEST(SimHost, AReadOfResultsThatNothingWroteIsANote) {
    const Report report = report_of({"host_reads_unwritten_results"});
    ASSERT_EQ(report.notes.size(), 1U);
    EXPECT_TRUE(report.notes[0].message.starts_with("The host read element 640 of `data`"));
    EXPECT_TRUE(report_of({"half_in_flight_is_refilled"}).notes.empty());
}

TEST(SimHost, HostFilesAreCountedAndChecked) {
    const os::TemporaryFolder folder;
    os::write_file(folder / "main.cpp", R"(#include "sim/control.hpp"
        extern "C" int add_up(const int* values, int count);
        int values[10'000];
        int main(int, char** words) {
            const char wanted = words[1][0];
            kernelab::sim::begin_report(1'000'000);
            while (wanted == 'e') {}
            int sum = add_up(values, wanted == 'o' ? 10'001 : 10'000);
            #pragma omp parallel num_threads(3) if (wanted == 't') reduction(+ : sum)
            sum += add_up(values, 1);
            kernelab::sim::end_report();
            return sum;
        })");
    os::write_file(folder / "sum.c", R"(int add_up(const int* values, int count) {
            int sum = 0;
            for (int i = 0; i < count; ++i) sum += values[i];
            return sum;
        })");
    os::write_file(folder / "nested.c", "int outer(void) { int inner(void) { return 1; } return inner(); }");
    const BuiltProgram built =
        build_program({.sources = {folder / "main.cpp", folder / "sum.c", folder / "nested.c"},
                       .flags = {"-I" SIM_PROGRAMS "/../../../common"}},
                      folder / "program");
    ASSERT_TRUE(built.succeeded) << built.diagnostics;
    EXPECT_NE(built.diagnostics.find("nested.c, so the simulator does not check"), std::string::npos);
    const auto report = [&](const char* word) { return run_program(folder / "program", {{word}}).report; };

    const Report counted = report("counted");
    EXPECT_NEAR(counted.host_steps, 10'000, 100);
    EXPECT_NEAR(counted.host_bytes_read, 40'000, 100);
    EXPECT_EQ(counted.host_threads, 1U);
    EXPECT_EQ(report("threads").host_threads, 3U);

    const Fault endless = report("endless").faults.at(0);
    EXPECT_EQ(endless.title, "step-limit in host code");
    EXPECT_EQ(endless.place, (Place{folder / "main.cpp", 7}));
    const Fault overrun = report("overrun").faults.at(0);
    EXPECT_EQ(overrun.message, "The host read 4 bytes at byte 40,000 of `values`, which has 40,000.");
    EXPECT_EQ(overrun.place, (Place{folder / "sum.c", 3}));
}

TEST(SimHost, AProgramWithNoCheckedCodeNeedsNoDeviceUntilItCalls) {
    const os::TemporaryFolder folder;
    os::write_file(folder / "a.c", R"(int cudaDeviceSynchronize(void);
        int main(int count, char** words) { return count > 1 ? cudaDeviceSynchronize() + 5 : 4; })");
    ASSERT_TRUE(compile({folder / "a.c", folder / "a.o"}).succeeded);
    ASSERT_TRUE(frontend::link({folder / "a.o"}, folder / "a").succeeded);
    const auto status_without_device = [&](std::vector<std::string> arguments) {
        return os::run({.arguments = std::move(arguments),
                        .environment = {{"KERNELAB_SIM_DEVICE", folder / "none"}}})
            .exit_status();
    };
    EXPECT_EQ(status_without_device({folder / "a"}), 4);
    EXPECT_EQ(status_without_device({folder / "a", "call"}), 2);
    EXPECT_EQ(os::run({{folder / "a", "call"}}).exit_status(), 5);
}

}  // namespace
}  // namespace kernelab::sim::test
