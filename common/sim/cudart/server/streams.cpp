// Streams, events and waiting.

#include "sim/cudart/server/runtime.hpp"
#include "sim/report/host_faults.hpp"
#include "sim/report/order_faults.hpp"

namespace kernelab::sim::cudart {
namespace {

Event* find_event(const Call& call, std::uint64_t handle) {
    const auto found = call.runtime.events.find(handle);
    return found != call.runtime.events.end() ? &found->second : nullptr;
}

cudaError_t wait(const Call& call, const machine::Progress& progress) {
    call.runtime.wait_for(progress);
    return cudaSuccess;
}

cudaError_t query(const Call& call, const machine::Progress& progress) {
    return call.runtime.device.streams.has_finished(progress) ? wait(call, progress) : cudaErrorNotReady;
}

cudaError_t wait_for_device(Call& call) {
    call.runtime.wait_for_device();
    return cudaSuccess;
}

/// A call without flags sends 0.
cudaError_t create_stream(Call& call, Address result, unsigned flags) {
    if (result == 0) return cudaErrorInvalidValue;
    return call.give(
        result, first_handle + call.runtime.device.streams.create((flags & cudaStreamNonBlocking) == 0).id);
}

cudaError_t priority_range(Call& call, Address least, Address greatest) {
    call.give(least, 0);
    call.give(greatest, -1);
    return cudaSuccess;
}

// The device has no cache, so a hint only has to be valid.
cudaError_t set_stream_attribute(Call& call, std::uint64_t handle, int attribute, Address value) {
    if (call.runtime.find_stream(handle) == nullptr) return cudaErrorInvalidResourceHandle;
    if (attribute != cudaStreamAttributeAccessPolicyWindow || value == 0) return cudaErrorInvalidValue;
    const auto window = call.take<cudaAccessPolicyWindow>(value);
    const bool is_valid = window.num_bytes <= machine::limits::access_policy_window && window.hitRatio >= 0 &&
                          window.hitRatio <= 1 && window.missProp != cudaAccessPropertyPersisting;
    return is_valid ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t destroy_stream(Call& call, std::uint64_t handle) {
    const Stream* stream = call.runtime.find_stream(handle);
    if (stream == nullptr || stream->id == 0) return cudaErrorInvalidResourceHandle;
    call.runtime.device.streams.destroy(*stream);
    return cudaSuccess;
}

template <auto look>
cudaError_t look_at_stream(Call& call, std::uint64_t handle) {
    Stream* stream = call.runtime.find_stream(handle);
    return stream != nullptr ? look(call, call.runtime.device.streams.queued_in(*stream))
                             : cudaErrorInvalidResourceHandle;
}

template <auto look>
cudaError_t look_at_event(Call& call, std::uint64_t handle) {
    const Event* event = find_event(call, handle);
    return event != nullptr ? look(call, event->progress) : cudaErrorInvalidResourceHandle;
}

cudaError_t make_stream_wait(Call& call, std::uint64_t stream_handle, std::uint64_t event_handle) {
    Stream* stream = call.runtime.find_stream(stream_handle);
    const Event* event = find_event(call, event_handle);
    if (stream == nullptr || event == nullptr) return cudaErrorInvalidResourceHandle;
    stream->progress.include(event->progress);
    return cudaSuccess;
}

// Whoever a callback signals learns what it knows, and we cannot see signals. So the host learns it too.
cudaError_t prepare_callback(Call& call, std::uint64_t handle) {
    Stream* stream = call.runtime.find_stream(handle);
    if (stream == nullptr) return cudaErrorInvalidResourceHandle;
    call.note(wording::waits_are_shared());
    machine::Streams& streams = call.runtime.device.streams;
    streams.enqueue(*stream);
    const double time_us = streams.host_time_us;
    call.runtime.wait_for(stream->progress);
    streams.host_time_us = time_us;
    return cudaSuccess;
}

cudaError_t create_event(Call& call, Address result, unsigned flags) {
    if (result == 0) return cudaErrorInvalidValue;
    call.runtime.events[++call.runtime.next_event] = {.has_timing = (flags & cudaEventDisableTiming) == 0};
    return call.give(result, call.runtime.next_event);
}

cudaError_t destroy_event(Call& call, std::uint64_t handle) {
    return call.runtime.events.erase(handle) == 1 ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

cudaError_t record_event(Call& call, std::uint64_t event_handle, std::uint64_t stream_handle) {
    Stream* stream = call.runtime.find_stream(stream_handle);
    Event* event = find_event(call, event_handle);
    if (stream == nullptr || event == nullptr) return cudaErrorInvalidResourceHandle;
    call.runtime.device.streams.enqueue(*stream);
    *event = {event->has_timing, true, stream->progress};
    return cudaSuccess;
}

cudaError_t elapsed_time(Call& call, Address result, std::uint64_t start_handle, std::uint64_t end_handle) {
    const Event* const ends[] = {find_event(call, start_handle), find_event(call, end_handle)};
    for (const Event* event : ends) {
        if (event == nullptr || !event->is_recorded || !event->has_timing)
            return cudaErrorInvalidResourceHandle;
    }
    for (const Event* event : ends) {
        if (!call.runtime.device.streams.host_has_seen(event->progress))
            return call.fail(cudaErrorNotReady, wording::elapsed_time_too_early());
    }
    call.runtime.journal.add(wording::modelled_time());
    return call.give(result,
                     static_cast<float>((ends[1]->progress.time_us - ends[0]->progress.time_us) / 1000));
}

}  // namespace

void add_stream_services(Services& services) {
    services.insert({
        {"cudaDeviceSynchronize", service<wait_for_device>},
        {"cudaStreamCreate", service<create_stream>},
        {"cudaStreamCreateWithFlags", service<create_stream>},
        {"cudaStreamCreateWithPriority", service<create_stream>},
        {"cudaDeviceGetStreamPriorityRange", service<priority_range>},
        {"cudaStreamSetAttribute", service<set_stream_attribute>},
        {"cudaStreamDestroy", service<destroy_stream>},
        {"cudaStreamSynchronize", service<look_at_stream<wait>>},
        {"cudaStreamQuery", service<look_at_stream<query>>},
        {"cudaStreamWaitEvent", service<make_stream_wait>},
        {"cudaLaunchHostFunc", service<prepare_callback>},
        {"cudaStreamAddCallback", service<prepare_callback>},
        {"cudaEventCreate", service<create_event>},
        {"cudaEventCreateWithFlags", service<create_event>},
        {"cudaEventDestroy", service<destroy_event>},
        {"cudaEventRecord", service<record_event>},
        {"cudaEventSynchronize", service<look_at_event<wait>>},
        {"cudaEventQuery", service<look_at_event<query>>},
        {"cudaEventElapsedTime", service<elapsed_time>},
    });
}

}  // namespace kernelab::sim::cudart
