// The C library as a .cu file sees it. The driver renames that object's references to these.

#include <unistd.h>

#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <new>

#include "sim/runtime/access.hpp"
#include "sim/runtime/api.hpp"
#include "sim/runtime/grid.hpp"
#include "sim/runtime/host_heap.hpp"
#include "sim/runtime/journal.hpp"
#include "sim/runtime/lifetime.hpp"
#include "sim/runtime/wording.hpp"

namespace kernelab::sim {
namespace {

template <class T>
T* output(T* pointer, Caller caller) {
    check_access<Action::write, Form::scalar>(pointer, sizeof *pointer, caller);
    return pointer;
}

void* allocate_in_kernel(std::size_t bytes, Site site) {
    const Region* region = allocate_region(bytes, Space::device, place_of(site));
    return region != nullptr ? reinterpret_cast<void*>(region->base) : nullptr;
}

/// False for the host's own memory, which the caller must free.
bool free_if_ours(void* pointer) {
    forget_host_allocation(pointer);
    const auto address = reinterpret_cast<std::uintptr_t>(pointer);
    if (hot.thread == nullptr && address - address_map.arena >= address_map.arena_size) return false;
    const std::lock_guard lock(simulator_mutex());
    if (hot.thread != nullptr) {
        free_allocation(pointer, "free");
        return true;
    }
    const Region* region = find_region(address);
    end_program({.kind = "device-pointer-on-host",
                 .place = calling_place(),
                 .title = "device-pointer-on-host in free()",
                 .message = "The host passed " + (region != nullptr ? region_name(*region) : "a pointer") +
                            ", which CUDA allocated, to free() or delete.",
                 .cause = "Use cudaFree(), or cudaFreeHost() for pinned memory."});
}

[[noreturn]] void stop_thread(const std::string& what, cudaError_t error) {
    add_fault(in_kernel({.kind = "assertion",
                         .place = calling_place(),
                         .title = "assertion",
                         .message = capitalized(thread_name(running_thread().serial)) + " " + what + "."}));
    set_sticky_error(error);
    abandon_thread();
}

}  // namespace
}  // namespace kernelab::sim

void kernelab_sim::trap() {
    kernelab::sim::thread_calling("__trap()");
    kernelab::sim::stop_thread("called __trap()", cudaErrorLaunchFailure);
}

extern "C" {

void* kernelab_sim_memmove(void* to, const void* from, std::size_t size) {
    using namespace kernelab::sim;
    if (size == 0) return to;
    check_access<Action::read, Form::range>(from, size, KERNELAB_CALLER);
    check_access<Action::write, Form::range>(to, size, KERNELAB_CALLER);
    return std::memmove(to, from, size);
}

void* kernelab_sim_memset(void* to, int value, std::size_t size) {
    using namespace kernelab::sim;
    if (size == 0) return to;
    check_access<Action::write, Form::range>(to, size, KERNELAB_CALLER);
    return std::memset(to, value, size);
}

// These store a result through a pointer, where no hook would see it.
#define KERNELAB_OUTPUT(pointer) kernelab::sim::output(pointer, KERNELAB_CALLER)
double kernelab_sim_frexp(double x, int* exponent) { return std::frexp(x, KERNELAB_OUTPUT(exponent)); }
float kernelab_sim_frexpf(float x, int* exponent) { return std::frexp(x, KERNELAB_OUTPUT(exponent)); }
double kernelab_sim_modf(double x, double* whole) { return std::modf(x, KERNELAB_OUTPUT(whole)); }
float kernelab_sim_modff(float x, float* whole) { return std::modf(x, KERNELAB_OUTPUT(whole)); }
void kernelab_sim_sincos(double x, double* sine, double* cosine) {
    *KERNELAB_OUTPUT(sine) = std::sin(x);
    *KERNELAB_OUTPUT(cosine) = std::cos(x);
}
void kernelab_sim_sincosf(float x, float* sine, float* cosine) {
    *KERNELAB_OUTPUT(sine) = std::sin(x);
    *KERNELAB_OUTPUT(cosine) = std::cos(x);
}

int kernelab_sim_printf(const char* format, ...) {
    std::va_list arguments;
    va_start(arguments, format);
    char* text = nullptr;
    const bool in_kernel = kernelab::sim::hot.thread != nullptr;
    const int size = in_kernel ? vasprintf(&text, format, arguments) : std::vprintf(format, arguments);
    va_end(arguments);
    if (in_kernel && size >= 0) {
        constexpr std::uint64_t print_cost = 200;  // an endless loop of these ends before it fills a disk
        kernelab::sim::hold_device_output({text, static_cast<std::size_t>(size)});
        kernelab::sim::running_grid().extra_steps += print_cost;
        std::free(text);
    }
    return size;
}

[[noreturn]] void kernelab_sim_assert_fail(const char* condition, const char* file, unsigned line,
                                           const char*) {
    using namespace kernelab::sim;
    const std::string what = "found that `" + std::string(condition) + "` is false";
    if (hot.thread != nullptr) stop_thread(what, cudaErrorAssert);
    end_program({.kind = "assertion",
                 .place = {file, static_cast<int>(line)},
                 .title = "assertion in host code",
                 .message = "The host " + what + "."});
}

void* kernelab_sim_malloc(std::size_t size) {
    using namespace kernelab::sim;
    return hot.thread != nullptr ? allocate_in_kernel(size, KERNELAB_CALL_SITE)
                                 : remember_host_allocation(std::malloc(size), size);
}
void* kernelab_sim_new(std::size_t size) {
    using namespace kernelab::sim;
    return hot.thread != nullptr ? allocate_in_kernel(size, KERNELAB_CALL_SITE)
                                 : remember_host_allocation(::operator new(size), size);
}
void kernelab_sim_free(void* pointer) {
    if (!kernelab::sim::free_if_ours(pointer)) std::free(pointer);
}
void kernelab_sim_delete(void* pointer) {
    if (!kernelab::sim::free_if_ours(pointer)) ::operator delete(pointer);
}

std::clock_t kernelab_sim_clock() {
    return kernelab::sim::hot.thread != nullptr ? kernelab_sim::cycles() : std::clock();
}

[[noreturn]] void kernelab_sim_exit_at_once(int status) {
    kernelab::sim::finish_program();
    _exit(status);
}

// objcopy renames no two symbols to one, so each spelling has a name of its own.
[[gnu::alias("kernelab_sim_memmove")]] void* kernelab_sim_memcpy(void*, const void*, std::size_t);
[[gnu::alias("kernelab_sim_new")]] void* kernelab_sim_new_array(std::size_t);
[[gnu::alias("kernelab_sim_delete")]] void kernelab_sim_delete_array(void*);
[[gnu::alias("kernelab_sim_exit_at_once")]] [[noreturn]] void kernelab_sim_exit_at_once_c99(int);

}  // extern "C"
