// From addresses in the program's own process to lines and mappings.

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <functional>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "sim/cudart/client/connection.hpp"
#include "sim/cudart/client/host_steps.hpp"
#include "sim/cudart/client/libbacktrace.hpp"
#include "sim/report/library_files.hpp"

namespace kernelab::sim::cudart {
namespace {

constexpr int most_frames = 48;

thread_local bool is_reading_lines = false;

void ignore_error(void*, const char*, int) {}

bool is_cuda_file(const Place& place) { return place.file.ends_with(".cu") || place.file.ends_with(".cuh"); }

bool is_in_program(std::uintptr_t address) {
    Dl_info ours{};
    Dl_info theirs{};
    return dladdr(reinterpret_cast<void*>(ignore_error), &ours) != 0 &&
           dladdr(reinterpret_cast<void*>(address), &theirs) != 0 && ours.dli_fbase == theirs.dli_fbase;
}

class Symbolizer {
public:
    /// The innermost of the user's lines that is preferred, or else the innermost of all.
    Place find(std::function<bool(const Place&)> is_preferred, std::uintptr_t return_address = 0) {
        const InRuntime in_runtime;
        const std::lock_guard lock(mutex_);
        is_preferred_ = std::move(is_preferred);
        found_ = {};
        frames_left_ = most_frames;
        if (return_address != 0 && is_done_at(return_address - 1)) return found_;
        const auto visit = [](void* self, std::uintptr_t call) {
            return static_cast<Symbolizer*>(self)->is_done_at(call) ? 1 : 0;
        };
        backtrace_simple(state_, 0, visit, ignore_error, this);
        return found_;
    }

    Place place_of(std::uintptr_t call) {
        const InRuntime in_runtime;
        const std::lock_guard lock(mutex_);
        const std::vector<Place>& places = places_of(call);
        return places.empty() ? Place() : places.front();
    }

private:
    bool is_done_at(std::uintptr_t call) {
        for (const Place& place : places_of(call)) {
            if (found_.line == 0 || is_preferred_(place)) found_ = place;
            if (is_preferred_(place)) return true;
        }
        return --frames_left_ == 0;
    }

    /// The user's lines, from the innermost that was inlined.
    const std::vector<Place>& places_of(std::uintptr_t call) {
        const auto add = [](void* places, std::uintptr_t, const char* file, int line, const char*) {
            if (file != nullptr && line > 0 && !is_library_file(file))
                static_cast<std::vector<Place>*>(places)->push_back({file, line});
            return 0;
        };
        const auto [entry, is_new] = known_.try_emplace(call);
        if (is_new && is_in_program(call)) {
            is_reading_lines = true;
            backtrace_pcinfo(state_, first_with_line(call), add, ignore_error, &entry->second);
            is_reading_lines = false;
        }
        return entry->second;
    }

    /// An access that the optimizer has lifted out of a loop has no line, so the code after it stands in.
    std::uintptr_t first_with_line(std::uintptr_t address) {
        constexpr std::uintptr_t furthest = 256;
        const auto has_lost_line = [](void*, std::uintptr_t, const char* file, int line, const char*) {
            return file != nullptr && line == 0 ? 1 : -1;
        };
        for (std::uintptr_t next = address; next < address + furthest; ++next) {
            if (backtrace_pcinfo(state_, next, has_lost_line, ignore_error, nullptr) != 1) return next;
        }
        return address;
    }

    std::recursive_mutex mutex_;
    backtrace_state* state_ = backtrace_create_state(nullptr, 0, ignore_error, nullptr);
    std::unordered_map<std::uintptr_t, std::vector<Place>> known_;
    std::function<bool(const Place&)> is_preferred_;
    Place found_;
    int frames_left_ = 0;
};

Symbolizer& symbolizer() {
    static Symbolizer& instance = *new Symbolizer;
    return instance;
}

}  // namespace

// A line in a CUDA file is preferred, which passes over wrappers such as a buffer class.
Place calling_place(const void* return_address) {
    return symbolizer().find(is_cuda_file, to_word(return_address));
}

Place calling_place_outside(const Place& inner) {
    return symbolizer().find([&](const Place& place) { return place != inner; });
}

Place running_place() {
    return symbolizer().find([](const Place&) { return true; });
}

Place place_of_call(const void* return_address) {
    return symbolizer().place_of(reinterpret_cast<std::uintptr_t>(return_address) - 1);
}

Mapping mapping_of(std::uintptr_t address) {
    const auto page = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
    unsigned char is_resident = 0;
    if (mincore(reinterpret_cast<void*>(address - address % page), 1, &is_resident) != 0)
        return Mapping::none;
    return is_in_program(address) ? Mapping::program : Mapping::other;
}

}  // namespace kernelab::sim::cudart

using ObjectVisitor = int (*)(dl_phdr_info*, std::size_t, void*);
extern "C" int __real_dl_iterate_phdr(ObjectVisitor visit, void* data);

// Programs are linked with --wrap for this. libbacktrace would read every library's debugging data too, which
// takes longer than most programs run, so it is shown only the first object: the program.
extern "C" int __wrap_dl_iterate_phdr(ObjectVisitor visit, void* data) {
    if (!kernelab::sim::cudart::is_reading_lines) return __real_dl_iterate_phdr(visit, data);
    auto visit_program = [&](dl_phdr_info* program, std::size_t size) { visit(program, size, data); };
    const ObjectVisitor stop_after_first = [](dl_phdr_info* object, std::size_t size, void* closure) {
        (*static_cast<decltype(visit_program)*>(closure))(object, size);
        return 1;
    };
    __real_dl_iterate_phdr(stop_after_first, &visit_program);
    return 0;
}
