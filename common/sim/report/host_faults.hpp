// What to say of the host's calls. A fault without a title is named after the call that it was found in.

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "sim/report/phrases.hpp"

namespace kernelab::sim::wording {

// Copies. `role` is "source" or "destination", and `buffer` is empty for pageable memory.
Fault copy_of_null(const std::string& role);
Fault copy_of_freed(const std::string& role, const std::string& buffer);
Fault copy_of_variable(const std::string& role, const std::string& buffer);
Fault copy_of_kernel_heap(const std::string& role);
/// `kind` is a cudaMemcpyKind's name, or "A fill".
Fault copy_on_wrong_side(const std::string& kind, const std::string& role, const std::string& buffer);
Fault copy_too_long(std::size_t span, const std::string& role, const std::string& buffer, std::size_t room,
                    bool is_from_start);
Fault row_wider_than_pitch(std::size_t width);
Fault not_a_symbol();
Fault offset_past_symbol(const std::string& buffer);
Note wholly_unwritten_copy(const std::string& buffer);
Note partly_unwritten_copy(std::size_t elements, const std::string& first,
                           const std::optional<std::string>& cause);

// Allocations.
Fault freed_twice(const std::string& buffer);
Note freed_by_reset(const std::string& function);
Note not_an_allocation(const std::string& function, const std::string& allocator);
Note allocation_failed(const std::string& function, std::size_t bytes, std::size_t total, std::size_t in_use);
Note leak(std::size_t bytes, std::size_t allocations);

// Launches.
struct Refusal {
    std::string message;
    const char* cause;
};
Refusal empty_shape();
Refusal too_many_threads(std::uint64_t threads, unsigned limit);
Refusal block_too_long(const std::array<unsigned, 3>& limit);
Refusal grid_too_long(const std::array<unsigned, 3>& limit);
Refusal past_launch_bounds(std::uint64_t threads, unsigned bound);
Refusal too_much_shared(std::size_t bytes, std::size_t limit);
Refusal too_many_registers(unsigned for_each_thread, std::uint64_t threads, unsigned limit);
Refusal no_such_stream();
Refusal no_arguments();
Refusal points_to_parent(const std::string& parameter);
Fault bad_launch(const Grid& grid, const Refusal& refusal);
Fault not_a_kernel();
Fault called_without_launch(const std::string& kernel);
Fault too_many_children(std::size_t limit);
Fault children_too_deep(unsigned limit);

// The host's own code.
/// The fault, with the host named in its title.
Fault in_host_code(Fault fault);
Fault host_crash(int signal, std::uint64_t address);
Fault host_step_limit(std::uint64_t limit);
Fault host_assertion(const std::string& condition);
/// The array's name may be unknown.
Fault bad_host_index(const std::string& index, const std::string& array, const std::string& type);
Fault overrun_by_library(const std::string& buffer, std::size_t size);
Note unset_read_by_host(const std::string& element);

// The program as a whole.
Fault unsupported(const std::string& what);
Note waits_are_shared();
Fault undefined(const std::string& name);
Fault unreadable_ptx(const std::string& reason);
Fault simulator_out_of_memory();
Note unchecked_error(const std::string& function, const std::string& error);
Note interrupted(const std::string& kernel);
Note unflushed_printf();
Note modelled_time();
Note range_never_begun();
Note range_never_ended();

}  // namespace kernelab::sim::wording
