// The program's side: it starts the device, forwards calls, and does in its own memory what the device asks.

#pragma once

#include <kernelab_sim/api_types.h>

#include <bit>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <type_traits>

#include "sim/cudart/channel.hpp"

namespace kernelab::sim::cudart {

/// Sends a message and serves the device until it replies. If the device ends the program, this does not
/// return.
Message converse(const Message& message);

/// The user's line that has called the runtime. The return address of the API's function, where it is known,
/// mostly saves unwinding the stack.
Place calling_place(const void* return_address = nullptr);
/// The innermost of the user's lines but this one.
Place calling_place_outside(const Place& inner);
/// The innermost of the user's lines, in any kind of file.
Place running_place();
/// The user's line of the call that returns to this address, if it has one.
Place place_of_call(const void* return_address);
Mapping mapping_of(std::uintptr_t address);
/// Has the device explain a crash of the host's code.
void report_crashes();

/// What cudaGetLastError() gives this thread.
cudaError_t& last_error();
/// The same as converse(), for a call whose error is kept.
cudaError_t make_call(const Message& call, std::string* reply = nullptr);

/// The null stream may stand for cudaStreamPerThread.
std::uint64_t to_word(cudaStream_t stream);

template <class T>
std::uint64_t to_word(T value) {
    if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>) {
        return reinterpret_cast<std::uintptr_t>(value);
    } else if constexpr (std::is_floating_point_v<T>) {
        return std::bit_cast<std::uint64_t>(double{value});
    } else {
        return static_cast<std::uint64_t>(value);
    }
}

cudaError_t forward_words(const char* name, const void* return_address,
                          std::initializer_list<std::uint64_t> words, std::string* reply);

/// These are inlined so that the return address is that of the API's function.
template <class... Arguments>
[[gnu::always_inline]] inline cudaError_t ask(std::string* reply, const char* name, Arguments... arguments) {
    static_assert(sizeof...(arguments) <= std::tuple_size_v<decltype(Message::words)>);
    return forward_words(name, __builtin_return_address(0), {to_word(arguments)...}, reply);
}
template <class... Arguments>
[[gnu::always_inline]] inline cudaError_t forward(const char* name, Arguments... arguments) {
    return ask(nullptr, name, arguments...);
}

/// Memory of the runtime's own that a call returns a pointer to. It stays where it is until the same owner
/// next needs more. It is aligned as malloc()'s is.
void* keep_for(const void* owner, const std::string& bytes);

}  // namespace kernelab::sim::cudart
