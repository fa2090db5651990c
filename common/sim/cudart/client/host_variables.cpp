#include "sim/cudart/client/host_variables.hpp"

#include <dlfcn.h>
#include <unwind.h>

#include <algorithm>
#include <span>
#include <sstream>
#include <vector>

#include "sim/cudart/client/shadow_memory.hpp"

namespace kernelab::sim::cudart {
namespace {

using shadow::Mark;

// As the compiler lays them out.
struct GlobalDescriptor {
    std::uintptr_t begin;
    std::size_t size;
    std::size_t size_with_gap;
    const char* name;
    std::uintptr_t unused[4];
};
struct FrameHeader {
    static constexpr std::uint64_t live = 0x41b5'8ab3;

    std::uint64_t state;
    const char* locals;  ///< their count, then each one's offset, size, length of name and name
};
constexpr std::size_t variable_length_gap = 32;

std::vector<GlobalDescriptor>& globals() {
    static auto& all = *new std::vector<GlobalDescriptor>;
    return all;
}

[[gnu::tls_model("initial-exec")]] constinit thread_local std::uintptr_t end_of_marked_stack = 0;

void mark_stack(std::uintptr_t begin, std::uintptr_t end, Mark mark) {
    end_of_marked_stack = std::max(end_of_marked_stack, end);
    shadow::fill(begin, end, mark);
}

bool is_stack_gap(std::uintptr_t address) {
    const Mark::Gap gap = shadow::at(address).gap;
    return gap == Mark::frame_start || gap == Mark::between_locals || gap == Mark::frame_end;
}

/// Frames that are left without returning cannot remove their marks, and nothing tells how many will be. So
/// all go. On a stack of the program's own making, the range may hold other marks too.
void unmark_stack() {
    constexpr std::size_t largest_stack = std::size_t{1} << 32;
    auto address = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    const std::uintptr_t end = end_of_marked_stack;
    if (end - address > largest_stack) return;
    for (; (address = shadow::next_marked(address, end)) < end; address += granule) {
        if (is_stack_gap(address) || (shadow::at(address).usable != 0 && is_stack_gap(address + granule)))
            shadow::fill(address, address + 1, {});
    }
}

std::string name_of_local(std::uintptr_t begin) {
    std::uintptr_t frame = begin;
    while (shadow::at(frame).gap != Mark::frame_start) frame -= granule;
    while (shadow::at(frame - granule).gap == Mark::frame_start) frame -= granule;
    const FrameHeader& header = *reinterpret_cast<const FrameHeader*>(frame);
    if (header.state != FrameHeader::live) return {};

    std::istringstream locals(header.locals);
    std::size_t offset = 0;
    std::size_t skipped = 0;
    std::string name;
    for (locals >> skipped; locals >> offset >> skipped >> skipped >> name;) {
        // Inlining adds ".i", and a temporary is "ref.tmp" or the like.
        if (frame + offset == begin && name.find(".tmp") == name.npos)
            return name.substr(0, name.find_first_of(".:"));
    }
    return {};
}

}  // namespace

HostBuffer local_beside(std::uintptr_t address) {
    const Mark::Gap gap = shadow::at(address).gap;
    std::uintptr_t gap_begin = address / granule * granule;
    std::uintptr_t gap_end = gap_begin;
    while (shadow::at(gap_begin - granule).gap == gap) gap_begin -= granule;
    while (shadow::at(gap_end).gap == gap) gap_end += granule;

    const bool is_before =
        gap == Mark::frame_start || (gap == Mark::between_locals && gap_end - address <= address - gap_begin);
    std::uintptr_t begin = is_before ? gap_end : gap_begin;
    while (!is_stack_gap(begin - granule)) begin -= granule;
    std::uintptr_t last = begin;
    while (!is_stack_gap(last) && shadow::at(last).usable == 0) last += granule;
    return {.begin = begin, .size = last + shadow::at(last).usable - begin, .name = name_of_local(begin)};
}

HostBuffer global_beside(std::uintptr_t address) {
    const auto found = std::ranges::find_if(globals(), [&](const GlobalDescriptor& global) {
        return address - global.begin < global.size_with_gap;
    });
    std::string name = found->name;
    name.erase(0, name.rfind(':') + 1);  // a static local is named "function()::name"
    const bool is_literal = name.starts_with('.') || name.starts_with('<');
    return {.begin = found->begin, .size = found->size, .name = is_literal ? "" : name};
}

}  // namespace kernelab::sim::cudart

using namespace kernelab::sim::cudart;

// NOLINTBEGIN: the compiler chooses these names and types
extern "C" {

// The compiler is told that the shadow is at address / 8, and has a function for each of its marks.
#define KERNELAB_SET_SHADOW(code, ...)                                        \
    void __asan_set_shadow_##code(std::uintptr_t first, std::size_t count) {  \
        mark_stack(first* granule, (first + count) * granule, {__VA_ARGS__}); \
    }
KERNELAB_SET_SHADOW(00)
KERNELAB_SET_SHADOW(01, .usable = 1)
KERNELAB_SET_SHADOW(02, .usable = 2)
KERNELAB_SET_SHADOW(03, .usable = 3)
KERNELAB_SET_SHADOW(04, .usable = 4)
KERNELAB_SET_SHADOW(05, .usable = 5)
KERNELAB_SET_SHADOW(06, .usable = 6)
KERNELAB_SET_SHADOW(07, .usable = 7)
KERNELAB_SET_SHADOW(f1, .gap = shadow::Mark::frame_start)
KERNELAB_SET_SHADOW(f2, .gap = shadow::Mark::between_locals)
KERNELAB_SET_SHADOW(f3, .gap = shadow::Mark::frame_end)

// An array of variable length is a frame by itself, with no name.
void __asan_alloca_poison(std::uintptr_t begin, std::size_t size) {
    constexpr std::size_t gap = variable_length_gap;
    const std::uintptr_t limit = begin + (size + gap - 1) / gap * gap + gap;
    *reinterpret_cast<FrameHeader*>(begin - gap) = {};
    mark_stack(begin - gap, begin, {.gap = shadow::Mark::frame_start});
    shadow::mark_end(begin + size, limit, {.gap = shadow::Mark::frame_end});
    end_of_marked_stack = std::max(end_of_marked_stack, limit);
}
void __asan_allocas_unpoison(std::uintptr_t begin, std::uintptr_t end) {
    if (begin != 0) shadow::fill(begin, end / granule * granule, {});
}

void __asan_handle_no_return() { unmark_stack(); }

// Code that is not checked may throw through code that is.
[[gnu::weak]] _Unwind_Reason_Code _Unwind_RaiseException(_Unwind_Exception* exception) {
    static const auto raise = reinterpret_cast<decltype(&_Unwind_RaiseException)>(dlsym(RTLD_NEXT, __func__));
    unmark_stack();
    return raise(exception);
}

void __asan_register_globals(const GlobalDescriptor* first, std::size_t count) {
    for (const GlobalDescriptor& global : std::span(first, count)) {
        globals().push_back(global);
        shadow::mark_end(global.begin + global.size, global.begin + global.size_with_gap,
                         {.gap = shadow::Mark::after_global});
    }
}
void __asan_unregister_globals(const GlobalDescriptor*, std::size_t) {}

}  // extern "C"
// NOLINTEND
