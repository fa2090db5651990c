// libbacktrace, which reads a program's debugging data. Debian's and Ubuntu's g++ bring it. Any g++ from 14
// on has a copy for <stacktrace> too, in libstdc++exp.a, with prefixed names and no header.

#pragma once

#ifndef KERNELAB_BACKTRACE_FROM_LIBSTDCXX
#include <backtrace.h>
#else
#include <cstdint>

struct backtrace_state;
using backtrace_error_callback = void (*)(void* data, const char* message, int error);
using backtrace_simple_callback = int (*)(void* data, std::uintptr_t address);
using backtrace_full_callback = int (*)(void* data, std::uintptr_t address, const char* file, int line,
                                        const char* function);

backtrace_state* backtrace_create_state(const char* file, int threaded, backtrace_error_callback,
                                        void* data) asm("__glibcxx_backtrace_create_state");
int backtrace_simple(backtrace_state*, int skip, backtrace_simple_callback, backtrace_error_callback,
                     void* data) asm("__glibcxx_backtrace_simple");
int backtrace_pcinfo(backtrace_state*, std::uintptr_t address, backtrace_full_callback,
                     backtrace_error_callback, void* data) asm("__glibcxx_backtrace_pcinfo");
#endif
