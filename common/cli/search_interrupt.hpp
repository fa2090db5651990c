// Ctrl-C, for the commands that answer it with what they have found so far.

#pragma once

#include <atomic>
#include <csignal>

namespace kernelab::cli {

/// From this call on, SIGINT and SIGTERM only set the flag.
inline const std::atomic<bool>& catch_interrupts() {
    static std::atomic<bool> interrupted = false;
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = true; });
    return interrupted;
}

}  // namespace kernelab::cli
