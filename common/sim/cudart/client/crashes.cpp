// The device's memory is not mapped in the program, so host code that touches it crashes, and the device says
// why. Little of what the handler calls is safe in a handler. The program is ending anyway, and an alarm ends
// it if that hangs.

#include <ucontext.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "sim/cudart/client/connection.hpp"

namespace kernelab::sim::cudart {
namespace {

constexpr unsigned seconds_to_report = 20;

struct Culprit {
    std::uintptr_t code;
    bool writes;  ///< as far as this processor tells
};

Culprit culprit_of(const mcontext_t& processor) {
#if defined(__x86_64__)
    constexpr int write_flag = 2;
    return {static_cast<std::uintptr_t>(processor.gregs[REG_RIP]),
            (processor.gregs[REG_ERR] & write_flag) != 0};
#else
    return {processor.pc, false};
#endif
}

// With a damaged heap, looking for the line may crash again. Then the first crash is sent without it.
void on_crash(int signal, siginfo_t* info, void* context) {
    static std::atomic<int> attempts = 0;
    static decltype(Message::words) first_crash;
    const int attempt = ++attempts;
    if (attempt == 1) {
        alarm(seconds_to_report);
        const Culprit culprit = culprit_of(static_cast<const ucontext_t*>(context)->uc_mcontext);
        first_crash = {to_word(signal), to_word(info->si_addr), culprit.writes,
                       to_word(mapping_of(culprit.code))};
    }
    if (attempt <= 2)
        converse({.kind = Message::crash,
                  .words = first_crash,
                  .place = attempt == 1 ? calling_place() : Place()});
    std::signal(signal, SIG_DFL);  // only a process that has no device comes here
    std::raise(signal);
}

}  // namespace

void report_crashes() {
    static char spare_stack[512 << 10];
    const stack_t stack{.ss_sp = spare_stack, .ss_size = sizeof spare_stack};
    sigaltstack(&stack, nullptr);

    struct sigaction action {};
    action.sa_sigaction = on_crash;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT})
        sigaction(signal, &action, nullptr);
}

}  // namespace kernelab::sim::cudart
