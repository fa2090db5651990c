// Copying and filling.

#include <kernelab_sim/abi.h>

#include <cstring>
#include <optional>

#include "sim/runtime/api.hpp"
#include "sim/runtime/device.hpp"
#include "sim/runtime/hazards.hpp"
#include "sim/runtime/host_heap.hpp"
#include "sim/runtime/journal.hpp"
#include "sim/runtime/wording.hpp"

namespace kernelab::sim {
namespace {

/// One side of a copy.
struct Side {
    Side(const void* pointer, std::size_t row_pitch, std::size_t known_room = SIZE_MAX)
        : address(reinterpret_cast<std::uintptr_t>(pointer)),
          pitch(row_pitch),
          room(std::min(known_room, host_allocation_room(pointer))) {}

    char* row(std::size_t index) const { return reinterpret_cast<char*>(address + index * pitch); }
    std::size_t offset(std::size_t index) const { return address + index * pitch - region->base; }
    bool on_device() const { return region != nullptr && region->space != Space::pinned; }

    std::uintptr_t address;
    std::size_t pitch;
    std::size_t room;          ///< on the host, as far as can be told
    Region* region = nullptr;  ///< null for pageable memory
};

struct Job {
    Side to;
    std::optional<Side> from;  ///< none for a fill
    std::size_t width;
    std::size_t height = 1;
    cudaMemcpyKind kind = cudaMemcpyDefault;
    int value = 0;
    cudaStream_t stream = nullptr;
    bool waits = true;
    bool by_symbol = false;
    const void* contents = nullptr;  ///< for a fill, in place of the value
};

constexpr const char* kind_names[] = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                      "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};

std::optional<Fault> check_side(const Side& side, const Job& job, bool is_destination) {
    const std::string role = is_destination ? "destination" : "source";
    const Region* region = side.region;
    if (side.address == 0) {
        return Fault{.kind = "bad-copy",
                     .message = "The " + role + " is a null pointer.",
                     .cause = "Was it allocated, and did the allocation succeed?"};
    }
    if (region != nullptr && region->freed) {
        return Fault{.kind = "use-after-free",
                     .other = region->freed_at,
                     .message = "The " + role + ", " + region_name(*region) + ", has been freed.",
                     .cause = "Free a buffer only after its last use."};
    }

    if (region != nullptr && region->is_stand_in_on_host() && !job.by_symbol) {
        return Fault{.kind = "bad-copy",
                     .message = "The " + role + " is the device variable " + region_name(*region) +
                                ", whose address the host cannot take.",
                     .cause =
                         "Use cudaMemcpyToSymbol() or cudaMemcpyFromSymbol(), or get its address from "
                         "cudaGetSymbolAddress()."};
    }

    const bool wants_device = !job.from || job.kind == cudaMemcpyDeviceToDevice ||
                              job.kind == (is_destination ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost);
    const bool fits_kind = wants_device ? region != nullptr : region == nullptr || region->host_can_touch();
    if (!fits_kind && (!job.from || job.kind != cudaMemcpyDefault)) {
        return Fault{
            .kind = "bad-copy",
            .message = std::string(job.from ? kind_names[job.kind] : "A fill") + " needs its " + role +
                       " on the " +
                       (wants_device ? "device, but it is host memory."
                                     : "host, but " + region_name(*region) + " is on the device."),
            .cause =
                "The destination comes first, then the source, and the kind must agree with both. Pass "
                "the pointer itself, not its address."};
    }

    const std::size_t span = (job.height - 1) * side.pitch + job.width;
    const std::size_t room = region == nullptr                ? side.room
                             : region->holds(side.address, 1) ? region->size - side.offset(0)
                                                              : 0;
    if (span <= room) return std::nullopt;
    return Fault{
        .kind = "bad-copy",
        .message = "It spans " + amount(span, "byte") + ", but the " + role +
                   (region != nullptr ? ", " + region_name(*region) + "," : "") + " has only " +
                   number(room) +
                   (region != nullptr && side.address != region->base ? " from that pointer on." : "."),
        .cause = "Sizes are in bytes, for the allocation and the copy alike: count x sizeof(element)."};
}

/// Unwritten bytes stay unwritten when they are copied.
void carry_origins(const Job& job, std::size_t row) {
    Origins& origins = job.to.region->shadow->origins;
    const Region* source = job.from ? job.from->region : nullptr;
    if (source != nullptr && source->space == Space::device && !source->shadow->origins.all_written()) {
        const Origins& before = source->shadow->origins;
        if (before.count(job.from->offset(row), job.width, Origins::nothing) != 0) {
            for (std::size_t i = 0; i < job.width; ++i) {
                const bool unwritten = before.at(job.from->offset(row) + i) == Origins::nothing;
                origins.set(job.to.offset(row) + i, 1, unwritten ? Origins::nothing : Origins::host);
            }
            return;
        }
    }
    if (job.width == job.to.region->size) {
        origins.set_all(Origins::host);
    } else {
        origins.set(job.to.offset(row), job.width, Origins::host);
    }
}

void move_bytes(const Job& job, Stream& stream, const Place& place) {
    const Ticket ticket = enqueue(stream);
    const auto use = [&](const Side& side, std::size_t row, bool writes) {
        if (side.region == nullptr) return;
        check_against_pending_work(*side.region, {side.offset(row), job.width, writes, &stream, 0, place});
        if (!job.waits)
            add_transfer(*side.region,
                         {side.offset(row), side.offset(row) + job.width, writes, ticket, place});
    };
    for (std::size_t row = 0; row < job.height; ++row) {
        use(job.to, row, true);
        if (job.from) {
            use(*job.from, row, false);
            std::memmove(job.to.row(row), job.from->row(row), job.width);
        } else if (job.contents != nullptr) {
            std::memcpy(job.to.row(row), job.contents, job.width);
        } else {
            std::memset(job.to.row(row), job.value, job.width);
        }
        if (job.to.on_device()) carry_origins(job, row);
    }
}

void record(const Job& job, Stream& stream, const Place& place) {
    const std::size_t bytes = job.width * job.height;
    const bool up = job.from && !job.from->on_device();
    const bool down = !job.to.on_device();
    const bool pinned =
        (up || down) && job.to.region != nullptr && (!job.from || job.from->region != nullptr);
    const Route route = !up && !down ? Route::on_device : pinned ? Route::pinned : Route::pageable;
    const Engine engine = up && down ? Engine::host
                          : up       ? Engine::upload
                          : down     ? Engine::download
                                     : Engine::multiprocessors;
    const unsigned width = engine == Engine::multiprocessors ? device_properties().multiProcessorCount : 1;
    const std::string direction = std::string(up ? "host" : "device") + "-to-" + (down ? "host" : "device");
    add_copy({job.from ? direction : "set", place, bytes, pinned,
              occupy(stream, engine, modelled_copy_us(job.from ? bytes : bytes / 2, route), width)});
}

void note_unwritten_source(const Job& job, const Place& place) {
    const Region* source = job.from ? job.from->region : nullptr;
    if (source == nullptr || source->space != Space::device || job.to.on_device() || work_was_lost()) return;
    const Origins& origins = source->shadow->origins;
    if (origins.all_written()) return;

    const std::size_t size = std::min(source->element_size, job.width);
    std::size_t unwritten = 0;
    std::size_t first = 0;
    for (std::size_t row = 0; row < job.height; ++row) {
        const std::size_t start = job.from->offset(row);
        for (std::size_t offset = start; offset + size <= start + job.width; offset += size) {
            if (origins.at(offset) != Origins::nothing ||
                origins.count(offset, size, Origins::nothing) != size)
                continue;
            if (unwritten++ == 0) first = offset;
        }
    }
    if (unwritten == job.height * (job.width / size)) {
        add_note("unwritten-copy", place,
                 "This copies " + region_name(*source) + " to the host, but nothing has written it.");
    } else if (unwritten > 0 && !source->name.empty()) {
        add_note("unwritten-copy", place,
                 "This copies " + amount(unwritten, "element") +
                     " that nothing has written, the first being " +
                     element_name(*source, source->base + first) +
                     ". If they are results, are there enough threads?");
    }
}

cudaError_t perform(const ApiCall& call, Job job) {
    Stream* stream = find_stream(job.stream);
    if (stream == nullptr) return call.fail(cudaErrorInvalidResourceHandle);
    if (job.kind > cudaMemcpyDefault) return call.fail(cudaErrorInvalidMemcpyDirection);
    if (job.width == 0 || job.height == 0) return call.done();
    if (job.width > job.to.pitch || (job.from && job.width > job.from->pitch)) {
        return call.fail(cudaErrorInvalidPitchValue,
                         {.kind = "bad-copy",
                          .message = "A row of " + amount(job.width, "byte") + " is wider than its pitch.",
                          .cause = "Widths and pitches are both in bytes."});
    }
    job.to.region = find_region(job.to.address);
    if (job.from) job.from->region = find_region(job.from->address);
    std::optional<Fault> fault = check_side(job.to, job, true);
    if (!fault && job.from) fault = check_side(*job.from, job, false);
    if (fault) return call.fail(cudaErrorInvalidValue, std::move(*fault));

    // Whatever was asked for, the host waits for a copy into pageable memory, and never for one on the
    // device.
    const auto is_private = [](const Side& side) {
        return side.region != nullptr && !side.region->host_can_touch();
    };
    if (job.to.region == nullptr) job.waits = true;
    if (is_private(job.to) && (!job.from || is_private(*job.from))) job.waits = false;

    const Place place = calling_place();
    note_unwritten_source(job, place);
    move_bytes(job, *stream, place);
    record(job, *stream, place);
    if (job.waits) wait_for(stream->progress);
    if (job.from && job.from->region == nullptr) stall_host_until(stream->progress.time_us);
    return call.done();
}

cudaError_t copy_symbol(const ApiCall& call, const void* symbol, std::size_t offset, const void* other,
                        bool to_symbol, std::size_t bytes, cudaMemcpyKind kind, cudaStream_t stream,
                        bool waits) {
    const Region* region = find_region(symbol);
    if (region == nullptr || !region->is_variable) {
        return call.fail(cudaErrorInvalidSymbol,
                         {.kind = "bad-copy",
                          .message = "The symbol is no __device__ or __constant__ variable.",
                          .cause = "Pass the variable itself: not its address, its name in quotes or a "
                                   "pointer from cudaMalloc()."});
    }
    if (offset >= region->size && bytes != 0) {
        return call.fail(cudaErrorInvalidValue,
                         {.kind = "bad-copy",
                          .message = "The offset lies past the end of " + region_name(*region) + ".",
                          .cause = "The offset is in bytes."});
    }
    const Side variable(static_cast<const char*>(symbol) + offset, bytes);
    const Side buffer(other, bytes);
    return perform(call, {.to = to_symbol ? variable : buffer,
                          .from = to_symbol ? buffer : variable,
                          .width = bytes,
                          .kind = kind,
                          .stream = stream,
                          .waits = waits,
                          .by_symbol = true});
}

}  // namespace

cudaError_t deliver(const ApiCall& call, void* to, const void* contents, std::size_t bytes,
                    cudaStream_t stream) {
    return perform(
        call,
        {.to = Side(to, bytes), .width = bytes, .stream = stream, .waits = false, .contents = contents});
}

}  // namespace kernelab::sim

using kernelab::sim::ApiCall;
using kernelab::sim::copy_symbol;
using kernelab::sim::perform;
using kernelab::sim::Side;

cudaError_t kernelab_sim::copy(void* to, size_t to_room, const void* from, size_t from_room, size_t bytes,
                               cudaMemcpyKind kind) {
    return perform(ApiCall("cudaMemcpy"),
                   {Side(to, bytes, to_room), Side(from, bytes, from_room), bytes, 1, kind});
}

extern "C" {

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
    return kernelab_sim::copy(to, SIZE_MAX, from, SIZE_MAX, bytes, kind);
}
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
    return perform(ApiCall(), {Side(to, bytes), Side(from, bytes), bytes, 1, kind, 0, stream, false});
}
cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
    return perform(ApiCall(), {Side(to, to_pitch), Side(from, from_pitch), width, height, kind});
}
cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                              size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
    return perform(ApiCall(),
                   {Side(to, to_pitch), Side(from, from_pitch), width, height, kind, 0, stream, false});
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
    return copy_symbol(ApiCall(), symbol, offset, from, true, bytes, kind, nullptr, true);
}
cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_symbol(ApiCall(), symbol, offset, from, true, bytes, kind, stream, false);
}
cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
    return copy_symbol(ApiCall(), symbol, offset, to, false, bytes, kind, nullptr, true);
}
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_symbol(ApiCall(), symbol, offset, to, false, bytes, kind, stream, false);
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) {
    return perform(ApiCall(), {.to = Side(to, bytes), .width = bytes, .value = value});
}
cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
    return perform(ApiCall(),
                   {.to = Side(to, bytes), .width = bytes, .value = value, .stream = stream, .waits = false});
}
cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
    return perform(ApiCall(), {.to = Side(to, pitch), .width = width, .height = height, .value = value});
}

}  // extern "C"
