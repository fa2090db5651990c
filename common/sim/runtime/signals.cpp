// Little of what these handlers call is safe in a handler. The program is ending anyway, and an alarm
// ends it if they hang.

#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>

#include <csignal>
#include <exception>

#include "sim/runtime/grid.hpp"
#include "sim/runtime/journal.hpp"
#include "sim/runtime/lifetime.hpp"
#include "sim/runtime/wording.hpp"

namespace kernelab::sim {
namespace {

constexpr unsigned seconds_to_report = 20;

[[noreturn]] void end_here(const std::string& kind, const std::string& what, const std::string& cause) {
    alarm(seconds_to_report);
    Fault fault{.kind = kind, .place = calling_place(), .title = kind, .cause = cause};
    if (hot.thread == nullptr) {
        fault.title += " in host code";
        fault.message = "The host " + what + ".";
        end_program(std::move(fault));
    }
    fault.message = capitalized(thread_name(hot.thread->serial)) + " " + what + ".";
    if (fault.place.line == 0) fault.place = running_grid().place;
    running_grid().suspects.judge();
    end_program(in_kernel(std::move(fault)));
}

void on_crash(int signal, siginfo_t* info, void*) {
    const auto address = reinterpret_cast<std::uintptr_t>(info->si_addr);
    if (signal == SIGFPE) {
        end_here("crash", "divided an integer by zero",
                 hot.thread != nullptr ? "A GPU goes on, with an undefined result." : "");
    }
    if (signal == SIGABRT)
        end_here("crash", "aborted", "If it did not call abort(), it may have overrun a host buffer.");
    if (signal == SIGILL || signal == SIGTRAP) {
        end_here("crash", "ran into an illegal instruction",
                 "Does a function end without returning its value?");
    }
    if (hot.thread != nullptr && hot.thread->fibre->overflowed_to(address)) {
        end_here("crash", "ran out of stack",
                 "Its recursion has no end, or its local arrays are larger than 512 KiB.");
    }
    end_here("crash", address < 4096 ? "used a null pointer" : "used an address that it does not own",
             "Check the pointer and the index, and that a large array is not on the stack.");
}

[[noreturn]] void on_uncaught_exception() {
    std::string what = "called std::terminate()";
    try {
        if (std::current_exception()) throw;
    } catch (const std::bad_alloc&) {
        what = "ran out of memory (std::bad_alloc)";
    } catch (const std::exception& error) {
        what = std::string("threw an exception that nothing caught: ") + error.what();
    } catch (...) {
        what = "threw an exception that nothing caught";
    }
    end_here("crash", what, "");
}

std::uintptr_t program_counter(const void* context) {
    const mcontext_t& machine = static_cast<const ucontext_t*>(context)->uc_mcontext;
#if defined(__x86_64__)
    return machine.gregs[REG_RIP];
#else
    return machine.pc;
#endif
}

// The compiler puts no hook in a loop that it has emptied. It shows as the same spot, and no step, tick after
// tick.
void on_tick(int, siginfo_t*, void* context) {
    struct Sample {
        std::uintptr_t counter;
        std::uint64_t steps;
        const Event* cursor;
        int countdown;
    };
    constexpr std::uintptr_t same_spot = 64;
    thread_local constinit Sample last{};
    thread_local constinit int still_ticks = 0;

    const Sample now{program_counter(context), steps_spent(), hot.cursor, hot.host_countdown};
    const bool still = now.counter - last.counter + same_spot < 2 * same_spot && now.steps == last.steps &&
                       now.cursor == last.cursor && now.countdown == last.countdown;
    last = now;
    still_ticks = still ? still_ticks + 1 : 0;
    if (still_ticks < 3 || (hot.thread == nullptr && step_limit() == 0)) return;
    if (place_of(site_of(reinterpret_cast<const void*>(now.counter + 1))).line == 0)
        return;  // a library is at work
    end_here("step-limit", "is in an endless loop here",
             "Nothing in the loop changes its condition. If another thread should, the variable must be "
             "volatile or atomic: otherwise the compiler reads it once.");
}

void handle(int signal, void (*handler)(int, siginfo_t*, void*), int flags) {
    struct sigaction action {};
    action.sa_sigaction = handler;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | flags;
    sigaction(signal, &action, nullptr);
}

}  // namespace

void catch_signals() {
    constexpr std::size_t stack_size = 512 << 10;
    const stack_t stack{.ss_sp = allocate_zeros(stack_size), .ss_size = stack_size};
    sigaltstack(&stack, nullptr);
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT})
        handle(signal, on_crash, SA_RESETHAND);
    std::set_terminate(on_uncaught_exception);

    handle(SIGVTALRM, on_tick, SA_RESTART);
    const itimerval ticks{.it_interval = {.tv_usec = 250'000}, .it_value = {.tv_usec = 250'000}};
    setitimer(ITIMER_VIRTUAL, &ticks, nullptr);
}

}  // namespace kernelab::sim
