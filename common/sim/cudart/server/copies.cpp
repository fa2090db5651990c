#include "sim/cudart/server/copies.hpp"

#include <cstring>
#include <vector>

#include "sim/profile/time_model.hpp"
#include "sim/report/host_faults.hpp"
#include "sim/report/texture_faults.hpp"

namespace kernelab::sim::cudart {
namespace {

struct Side {
    Address address = 0;
    std::size_t pitch = 0;
    Region* region = nullptr;  ///< null for pageable memory

    Address row(std::size_t index) const { return address + index * pitch; }
    bool is_on_device() const { return region != nullptr && region->space != Space::pinned; }
    bool is_mirrored() const { return region != nullptr && region->is_registered; }
    std::span<std::byte> bytes(std::size_t index, std::size_t width) const {
        return {region->at(row(index)), width};
    }
    bool is_private() const { return region != nullptr && !region->host_can_touch(); }
};

struct Job {
    Side to;
    std::optional<Side> from;  ///< none for a fill
    std::size_t width = 0;
    std::size_t height = 1;
    unsigned kind = cudaMemcpyDefault;
    int value = 0;
    const std::byte* contents = nullptr;  ///< of a fill of one row, in place of the value
};

std::optional<Fault> check_pageable(Host& host, Address address, std::size_t span, const char* role) {
    const std::optional<HostBuffer> buffer = host.find_overrun(address, span);
    if (!buffer) return std::nullopt;
    const std::string name = label_of(*buffer).buffer_name();
    const std::size_t offset = address - buffer->begin;
    Fault fault = buffer->is_freed
                      ? wording::copy_of_freed(role, name)
                      : wording::copy_too_long(span, role, name,
                                               buffer->size - std::min(offset, buffer->size), offset == 0);
    fault.other = buffer->freed_at;
    return fault;
}

std::optional<Fault> check_side(Runtime& runtime, const Job& job, const Side& side) {
    constexpr const char* kind_names[] = {"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice",
                                          "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice"};
    const bool is_destination = &side == &job.to;
    const char* role = is_destination ? "destination" : "source";
    const Region* region = side.region;
    if (side.address == 0) return wording::copy_of_null(role);
    if (runtime.arrays.contains(side.address)) return wording::copy_of_array(role);
    if (const Region* variable = region == nullptr ? runtime.find_variable(side.address) : nullptr)
        return wording::copy_of_variable(role, variable->label.buffer_name());

    const bool is_either = job.from && job.kind == cudaMemcpyDefault;
    const bool wants_device = !job.from || job.kind == cudaMemcpyDeviceToDevice ||
                              job.kind == (is_destination ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost);
    if (region != nullptr && region->is_freed) {
        Fault fault = wording::copy_of_freed(role, region->label.buffer_name());
        fault.other = region->freed_at;
        return fault;
    }
    if (!is_either && (wants_device ? region == nullptr : side.is_private()))
        return wording::copy_on_wrong_side(job.from ? kind_names[job.kind] : "A fill", role,
                                           wants_device ? "" : region->label.buffer_name());
    if (region != nullptr && region->space == Space::heap) return wording::copy_of_kernel_heap(role);

    std::size_t span = 0;
    if (__builtin_mul_overflow(job.height - 1, side.pitch, &span) ||
        __builtin_add_overflow(span, job.width, &span))
        span = SIZE_MAX;
    if (region == nullptr) return check_pageable(runtime.host, side.address, span, role);
    if (region->holds(side.address, span)) return std::nullopt;
    const std::size_t room = region->holds(side.address, 1) ? region->base + region->size - side.address : 0;
    return wording::copy_too_long(span, role, region->label.buffer_name(), room,
                                  side.address == region->base);
}

void announce_row(const Call& call, const Job& job, const Stream& stream, std::size_t row) {
    machine::Device& device = call.runtime.device;
    const Region* source = job.from ? job.from->region : nullptr;
    const Address from = job.from ? job.from->row(row) : 0;
    if (source != nullptr) {
        device.notify(&machine::Observer::on_transfer,
                      machine::Transfer{*source, from, job.width, false, stream, call.message.place, nullptr,
                                        0, !job.to.is_on_device()});
    }
    if (job.to.region != nullptr) {
        device.notify(&machine::Observer::on_transfer,
                      machine::Transfer{*job.to.region, job.to.row(row), job.width, true, stream,
                                        call.message.place, source, from});
    }
}

void move_row(Host& host, const Job& job, std::size_t row) {
    std::byte* const to = job.to.region != nullptr ? job.to.region->at(job.to.row(row)) : nullptr;
    if (job.contents != nullptr) {
        std::copy_n(job.contents, job.width, to);
    } else if (!job.from) {
        std::fill_n(to, job.width, static_cast<std::byte>(job.value));
    } else if (job.from->region != nullptr) {
        const std::byte* const from = job.from->region->at(job.from->row(row));
        to != nullptr ? static_cast<void>(std::memmove(to, from, job.width))
                      : host.write(job.to.row(row), {from, job.width});
    } else if (to != nullptr) {
        host.read(job.from->row(row), {to, job.width});
    } else {
        for (std::size_t done = 0; done < job.width; done += copy_part) {
            std::vector<std::byte> part(std::min(copy_part, job.width - done));
            host.read(job.from->row(row) + done, part);
            host.write(job.to.row(row) + done, part);
        }
    }
}

void record(const Call& call, const Job& job, Stream& stream) {
    using machine::Engine;
    using profile::Route;
    const std::size_t bytes = job.width * job.height;
    const bool leaves_host = job.from && !job.from->is_on_device();
    const bool reaches_host = !job.to.is_on_device();
    const bool stays_on_device = !leaves_host && !reaches_host;
    const bool is_pinned =
        !stays_on_device && job.to.region != nullptr && (!job.from || job.from->region != nullptr);
    const Route route = stays_on_device ? Route::on_device : is_pinned ? Route::pinned : Route::pageable;
    constexpr Engine engines[2][2] = {{Engine::multiprocessors, Engine::download},
                                      {Engine::upload, Engine::host}};

    const Span span = call.runtime.device.streams.occupy(
        stream, engines[leaves_host][reaches_host], modelled_copy_us(job.from ? bytes : bytes / 2, route),
        stays_on_device ? machine::limits::multiprocessors : 1);
    const std::string direction =
        std::string(leaves_host ? "host" : "device") + (reaches_host ? "-to-host" : "-to-device");
    call.runtime.journal.add(Copy{job.from ? direction : "set", call.message.place, bytes, is_pinned, span});
}

/// Whether the copy is over when the call returns, by CUDA's "API synchronization behavior".
bool is_waited_for(const Job& job, Waiting waiting) {
    if (!job.from) return waiting == Waiting::synchronous && job.to.region->host_can_touch();
    if (job.to.region == nullptr || (!job.to.is_on_device() && !job.from->is_on_device())) return true;
    // A pageable upload returns once its bytes are staged, and one within the device at once.
    return waiting == Waiting::synchronous &&
           !(job.to.is_private() && (job.from->region == nullptr || job.from->is_private()));
}

cudaError_t perform(Call& call, Job job, Waiting waiting, std::uint64_t handle) {
    Runtime& runtime = call.runtime;
    machine::Streams& streams = runtime.device.streams;
    Stream* stream = runtime.find_stream(waiting == Waiting::asynchronous ? handle : 0);
    if (stream == nullptr) return cudaErrorInvalidResourceHandle;
    if (job.kind > cudaMemcpyDefault) return cudaErrorInvalidMemcpyDirection;
    if (job.width == 0 || job.height == 0) return cudaSuccess;
    if (job.width > job.to.pitch || (job.from && job.width > job.from->pitch))
        return call.fail(cudaErrorInvalidPitchValue, wording::row_wider_than_pitch(job.width));

    job.to.region = runtime.device.memory.nearest(job.to.address);
    if (job.from) job.from->region = runtime.device.memory.nearest(job.from->address);
    std::optional<Fault> fault = check_side(runtime, job, job.to);
    if (!fault && job.from) fault = check_side(runtime, job, *job.from);
    if (fault) return call.fail(cudaErrorInvalidValue, std::move(*fault));

    const bool is_from_pageable = job.from && job.from->region == nullptr;
    const bool is_waited = is_waited_for(job, waiting);
    if (is_waited || (is_from_pageable && waiting == Waiting::synchronous))
        runtime.wait_for(streams.queued_in(*stream));
    if (runtime.sticky_error != cudaSuccess) return runtime.sticky_error;

    streams.enqueue(*stream);
    for (std::size_t row = 0; row < job.height; ++row) {
        announce_row(call, job, *stream, row);
        if (job.from && job.from->is_mirrored())
            runtime.host.read(job.from->row(row), job.from->bytes(row, job.width));
        move_row(runtime.host, job, row);
        if (job.to.is_mirrored()) runtime.host.write(job.to.row(row), job.to.bytes(row, job.width));
    }
    record(call, job, *stream);
    if (is_waited) runtime.wait_for(stream->progress);
    if (is_from_pageable) streams.host_time_us = std::max(streams.host_time_us, stream->progress.time_us);
    return cudaSuccess;
}

template <Waiting waiting>
cudaError_t copy_bytes(Call& call, Address to, Address from, std::size_t bytes, unsigned kind,
                       std::uint64_t stream) {
    return copy_rows<waiting>(call, to, bytes, from, bytes, bytes, 1, kind, stream);
}

template <Waiting waiting, bool is_to_symbol>
cudaError_t copy_symbol(Call& call, Address to, Address from, std::size_t bytes, std::size_t offset,
                        unsigned kind, std::uint64_t stream) {
    Address& symbol = is_to_symbol ? to : from;
    const Region* variable =
        call.runtime.variables.contains(symbol) ? call.runtime.find_variable(symbol) : nullptr;
    if (variable == nullptr) return call.fail(cudaErrorInvalidSymbol, wording::not_a_symbol());
    if (offset >= variable->size && bytes != 0)
        return call.fail(cudaErrorInvalidValue, wording::offset_past_symbol(variable->label.buffer_name()));
    symbol = variable->base + offset;
    return copy_bytes<waiting>(call, to, from, bytes, kind, stream);
}

template <Waiting waiting>
cudaError_t fill_bytes(Call& call, Address to, int value, std::size_t bytes, std::uint64_t stream) {
    return perform(call, {.to = {to, bytes}, .width = bytes, .value = value}, waiting, stream);
}

cudaError_t fill_rows(Call& call, Address to, std::size_t pitch, int value, std::size_t width,
                      std::size_t height) {
    return perform(call, {.to = {to, pitch}, .width = width, .height = height, .value = value},
                   Waiting::synchronous, 0);
}

}  // namespace

template <Waiting waiting>
cudaError_t copy_rows(Call& call, Address to, std::size_t to_pitch, Address from, std::size_t from_pitch,
                      std::size_t width, std::size_t height, unsigned kind, std::uint64_t stream) {
    return perform(call, {{to, to_pitch}, Side{from, from_pitch}, width, height, kind}, waiting, stream);
}
template cudaError_t copy_rows<Waiting::synchronous>(Call&, Address, std::size_t, Address, std::size_t,
                                                     std::size_t, std::size_t, unsigned, std::uint64_t);
template cudaError_t copy_rows<Waiting::asynchronous>(Call&, Address, std::size_t, Address, std::size_t,
                                                      std::size_t, std::size_t, unsigned, std::uint64_t);

cudaError_t fill_with(Call& call, Address to, std::span<const std::byte> contents, std::uint64_t stream) {
    return perform(call, {.to = {to, contents.size()}, .width = contents.size(), .contents = contents.data()},
                   Waiting::asynchronous, stream);
}

void add_copy_services(Services& services) {
    using enum Waiting;
    services.insert({
        {"cudaMemcpy", service<copy_bytes<synchronous>>},
        {"cudaMemcpyAsync", service<copy_bytes<asynchronous>>},
        {"cudaMemcpy2D", service<copy_rows<synchronous>>},
        {"cudaMemcpy2DAsync", service<copy_rows<asynchronous>>},
        {"cudaMemcpyToSymbol", service<copy_symbol<synchronous, true>>},
        {"cudaMemcpyToSymbolAsync", service<copy_symbol<asynchronous, true>>},
        {"cudaMemcpyFromSymbol", service<copy_symbol<synchronous, false>>},
        {"cudaMemcpyFromSymbolAsync", service<copy_symbol<asynchronous, false>>},
        {"cudaMemset", service<fill_bytes<synchronous>>},
        {"cudaMemsetAsync", service<fill_bytes<asynchronous>>},
        {"cudaMemset2D", service<fill_rows>},
    });
}

}  // namespace kernelab::sim::cudart
