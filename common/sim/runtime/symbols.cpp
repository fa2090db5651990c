#include "sim/runtime/symbols.hpp"

#include <link.h>

#include <algorithm>
#include <string_view>
#include <unordered_map>

#include "sim/runtime/libbacktrace.hpp"

namespace {

using ObjectVisitor = int (*)(dl_phdr_info*, std::size_t, void*);

}  // namespace

extern "C" int __real_dl_iterate_phdr(ObjectVisitor visit, void* data);  // NOLINT: named by ld --wrap

// libbacktrace would read every library's debugging data too, which takes far longer than most programs.
extern "C" int __wrap_dl_iterate_phdr(ObjectVisitor visit, void* data) {  // NOLINT: named by ld --wrap
    std::pair visitor(visit, data);
    __real_dl_iterate_phdr(
        [](dl_phdr_info* program, std::size_t size, void* context) {
            const auto* inner = static_cast<decltype(visitor)*>(context);
            inner->first(program, size, inner->second);
            return 1;
        },
        &visitor);
    return 0;
}

namespace kernelab::sim {
namespace {

void ignore_backtrace_error(void*, const char*, int) {}

backtrace_state* debugging_data() {
    static backtrace_state* const state = backtrace_create_state(nullptr, 0, ignore_backtrace_error, nullptr);
    return state;
}

/// Those that hold code, wherever they are installed.
bool is_simulator_header(std::string_view file) {
    constexpr std::string_view endings[] = {"/cooperative_groups.h", "/cooperative_groups/reduce.h",
                                            "/curand_kernel.h"};
    return (file.ends_with(".h") && file.substr(0, file.rfind('/')).ends_with("/kernelab_sim")) ||
           std::ranges::any_of(endings, [&](std::string_view ending) { return file.ends_with(ending); });
}

bool is_library_file(std::string_view file) {
    constexpr std::string_view folders[] = {"/usr/include/", "/include/c++/", "/lib/gcc/", "/sysroot/usr/"};
    return is_simulator_header(file) || std::ranges::any_of(folders, [&](std::string_view folder) {
               return file.find(folder) != file.npos;
           });
}

bool is_cuda_file(const Place& place) { return place.file.ends_with(".cu") || place.file.ends_with(".cuh"); }

}  // namespace

const std::vector<Place>& inline_chain(Site site) {
    static auto& known = *new std::unordered_map<Site, std::vector<Place>>;
    const auto [entry, is_new] = known.try_emplace(site);
    if (is_new && site != 0) {
        const auto add = [](void* chain, std::uintptr_t, const char* file, int line, const char*) {
            if (file != nullptr && line > 0 && !is_library_file(file)) {
                static_cast<std::vector<Place>*>(chain)->push_back({file, line});
            }
            return 0;
        };
        const auto call = reinterpret_cast<std::uintptr_t>(__executable_start) + site - 1;
        backtrace_pcinfo(debugging_data(), call, add, ignore_backtrace_error, &entry->second);
    }
    return entry->second;
}

Place place_of(Site site) {
    const std::vector<Place>& chain = inline_chain(site);
    return chain.empty() ? Place{} : chain.front();
}

// A line in a CUDA file is preferred, which passes over wrappers such as a buffer class.
Place calling_place() {
    struct Search {
        Place found;
        int frames_left = 48;
    } search;
    const auto visit = [](void* context, std::uintptr_t call) {
        auto& [found, frames_left] = *static_cast<Search*>(context);
        const std::uintptr_t offset = call + 1 - reinterpret_cast<std::uintptr_t>(__executable_start);
        if (offset <= UINT32_MAX) {
            for (const Place& place : inline_chain(static_cast<Site>(offset))) {
                if (found.line == 0 || is_cuda_file(place)) found = place;
                if (is_cuda_file(place)) return 1;
            }
        }
        return static_cast<int>(--frames_left == 0);
    };
    backtrace_simple(debugging_data(), 0, visit, ignore_backtrace_error, &search);
    return search.found;
}

bool is_static(std::uintptr_t address) {
    return address >= reinterpret_cast<std::uintptr_t>(__executable_start) &&
           address < reinterpret_cast<std::uintptr_t>(_end);
}

bool is_read_only(std::uintptr_t address) {
    using Ranges = std::vector<std::pair<std::uintptr_t, std::size_t>>;
    static const Ranges& ranges = *[] {
        auto* all = new Ranges;
        const auto add = [](dl_phdr_info* object, std::size_t, void* context) {
            for (int i = 0; i < object->dlpi_phnum; ++i) {
                const auto& segment = object->dlpi_phdr[i];
                if (segment.p_type == PT_GNU_RELRO ||
                    (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) == 0)) {
                    static_cast<Ranges*>(context)->emplace_back(object->dlpi_addr + segment.p_vaddr,
                                                                segment.p_memsz);
                }
            }
            return 0;
        };
        __real_dl_iterate_phdr(add, all);
        return all;
    }();
    return std::ranges::any_of(ranges,
                               [&](const auto& range) { return address - range.first < range.second; });
}

}  // namespace kernelab::sim
