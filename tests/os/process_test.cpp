#include "os/process.hpp"

#include <gtest/gtest.h>
#include <poll.h>
#include <sys/resource.h>

#include <csignal>

#include "os/files.hpp"
#include "os/shell.hpp"

namespace kernelab::os {
namespace {

using namespace std::chrono_literals;

/// Whether all who hold the pipe's other end are gone, or go soon.
bool hangs_up(const Descriptor& pipe) {
    pollfd event = {pipe.get(), POLLIN, 0};
    return poll(&event, 1, 20'000) == 1 && (event.revents & POLLHUP) != 0;
}

TEST(OsProcess, ArgumentsStayText) {
    EXPECT_EQ(run({{"printf", "%s|", "a b", "$HOME;*", ""}}).output, "a b|$HOME;*||");
}

TEST(OsProcess, KeepsItsStatusThoughOurParentIgnoredChildren) {
    std::signal(SIGCHLD, SIG_IGN);
    EXPECT_EQ(run({{"sh", "-c", "exit 3"}}).exit_status(), 3);
}

TEST(OsProcess, AShellReadsAQuotedWordBackAsItWas) {
    for (const std::string word : {"plain-1", "", "Ada's $HOME `id` *"})
        EXPECT_EQ(run({{"sh", "-c", "printf '%s|' " + shell_word(word, "-") + " end"}}).output,
                  word + "|end|");
}

TEST(OsProcess, GetsItsEnvironmentFolderAndLimits) {
    const TemporaryFolder folder;
    write_file(folder / "here", "");
    const Outcome outcome = run({.arguments = {"sh", "-c", "echo $WORD *; ulimit -n >&2; exit 3"},
                                 .environment = {{"WORD", "hello"}},
                                 .folder = folder.path(),
                                 .streams = Streams::separate,
                                 .rlimits = {{RLIMIT_NOFILE, 50}}});
    EXPECT_EQ(outcome.output, "hello here\n");
    EXPECT_EQ(outcome.errors, "50\n");
    EXPECT_EQ(outcome.exit_status(), 3);
}

TEST(OsProcess, AProgramThatCannotStartThrows) {
    EXPECT_THROW(run({{"kernelab-no-such-program"}}), std::system_error);
    EXPECT_THROW(run({.arguments = {"true"}, .folder = "/kernelab-no-such-folder"}), std::system_error);
}

TEST(OsProcess, OutputIsCapped) {
    const Outcome outcome = run({.arguments = {"head", "-c", "1000000", "/dev/zero"}, .output_limit = 100});
    EXPECT_EQ(outcome.output.size(), 100U);
    EXPECT_EQ(outcome.dropped_bytes, 999'900U);
}

TEST(OsProcess, TheTimeLimitEndsItsChildrenToo) {
    auto [ours, theirs] = make_pipe();
    const Outcome outcome = run({.arguments = {"sh", "-c", "sleep 100 & wait"},
                                 .descriptors = {{7, theirs.get()}},
                                 .time_limit = 200ms});
    theirs.close();
    EXPECT_EQ(outcome.ending, Ending::timed_out);
    EXPECT_TRUE(hangs_up(ours));
}

TEST(OsProcess, TheMemoryLimitEndsIt) {
    const Outcome outcome = run({.arguments = {"dd", "if=/dev/zero", "of=/dev/null", "bs=100M"},
                                 .time_limit = 60s,
                                 .memory_limit = 20 << 20});
    EXPECT_EQ(outcome.ending, Ending::out_of_memory);
}

TEST(OsProcessDeathTest, ItsChildrenDieWithUs) {
    auto [ours, theirs] = make_pipe();
    const auto start_and_die = [read_end = ours.get(), write_end = theirs.get()] {
        const Process process(
            {.arguments = {"sh", "-c", "sleep 100 & echo >&7; wait"}, .descriptors = {{7, write_end}}});
        char started = 0;
        if (read_all(read_end, &started, 1)) std::raise(SIGKILL);
    };
    EXPECT_EXIT(start_and_die(), testing::KilledBySignal(SIGKILL), "");
    theirs.close();
    EXPECT_TRUE(hangs_up(ours));
}

}  // namespace
}  // namespace kernelab::os
