// What `lab run` says before a program has ended, and after Ctrl-C.

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "support.hpp"

namespace kernelab::sim::test {
namespace {

/// Adds what the terminal shows to `text`, until that holds `wanted`. False if it falls silent first.
bool read_until(int terminal, std::string& text, const std::string& wanted) {
    constexpr int patience_ms = 120'000;
    while (text.find(wanted) == text.npos) {
        pollfd event{terminal, POLLIN, 0};
        char bytes[4096];
        const ssize_t count = poll(&event, 1, patience_ms) == 1 ? read(terminal, bytes, sizeof bytes) : 0;
        if (count <= 0) return false;
        text.append(bytes, count);
    }
    return true;
}

TEST(SimLongRun, ShowsFaultsAndTheTimeLeftAndLosesNothingToCtrlC) {
    const os::TemporaryFolder folder;
    os::write_file(folder / "a.cu", R"(#include <unistd.h>
__global__ void brief(int* a) { a[threadIdx.x] = 1; }
__global__ void endless(int* a) {
    if (blockIdx.x == 0 && threadIdx.x == 0) a[100] = 1;
    for (int i = 0; i < 1000; ++i) atomicAdd(a, 1);
}
int main() {
    fprintf(stderr, "process %d.\n", getpid());
    int* a;
    cudaMalloc(&a, 16);
    brief<<<1, 5>>>(a);
    endless<<<10000000, 32>>>(a);
    cudaDeviceSynchronize();
})");
    const os::Descriptor terminal(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
    ASSERT_TRUE(terminal && unlockpt(terminal.get()) == 0);
    os::Descriptor screen(open(ptsname(terminal.get()), O_WRONLY | O_NOCTTY | O_CLOEXEC));
    os::Process run({.arguments = {KERNELAB_TOOL, "run", "a.cu", "--report", "report.json"},
                     .folder = folder.path(),
                     .descriptors = {{STDERR_FILENO, screen.get()}}});
    screen = {};

    std::string shown;
    for (const char* wanted :
         {"a.cu:2  out-of-bounds write in brief", "a.cu:4  out-of-bounds write in endless",
          " of 10,000,000, about ", " left in this launch."})
        ASSERT_TRUE(read_until(terminal.get(), shown, wanted)) << wanted << " is not in:\n" << shown;

    const std::string label = "process ";
    kill(std::stoi(shown.substr(shown.find(label) + label.size())), SIGINT);
    EXPECT_TRUE(read_until(terminal.get(), shown, "The run had 2 faults")) << shown;
    EXPECT_TRUE(read_until(terminal.get(), shown, "so the rest was not checked")) << shown;
    EXPECT_EQ(shown.find("write in brief"), shown.rfind("write in brief")) << shown;
    EXPECT_EQ(run.wait().exit_status(), 1);
    EXPECT_EQ(parse_report(os::read_file(folder / "report.json")).faults.size(), 2U);
}

}  // namespace
}  // namespace kernelab::sim::test
