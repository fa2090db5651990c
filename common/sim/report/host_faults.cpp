#include "sim/report/host_faults.hpp"

#include <csignal>

namespace kernelab::sim::wording {
namespace {

Fault bad_copy(std::string message, const char* cause) {
    return {.kind = "bad-copy", .message = std::move(message), .cause = cause};
}

Fault endless_launches(std::string message) {
    return {.kind = "step-limit",
            .message = std::move(message),
            .cause = "Does the recursion end, and does only one thread of many launch the child?"};
}

std::string by(const std::array<unsigned, 3>& shape) {
    return number(shape[0]) + " x " + number(shape[1]) + " x " + number(shape[2]);
}

}  // namespace

Fault copy_of_null(const std::string& role) {
    return bad_copy("The " + role + " is a null pointer.",
                    "Was it allocated, and did the allocation succeed?");
}

Fault copy_of_freed(const std::string& role, const std::string& buffer) {
    return {.kind = "use-after-free",
            .message = "The " + role + ", " + buffer + ", has been freed.",
            .cause = "Free a buffer only after its last use."};
}

Fault copy_of_variable(const std::string& role, const std::string& buffer) {
    return bad_copy(
        "The " + role + " is the device variable " + buffer + ", whose address the host cannot take.",
        "Use cudaMemcpyToSymbol() or cudaMemcpyFromSymbol(), or get its address from "
        "cudaGetSymbolAddress().");
}

Fault copy_of_kernel_heap(const std::string& role) {
    return bad_copy(
        "The " + role + " comes from malloc() or new in a kernel, and the host's calls cannot use that.",
        "Let a kernel copy it into memory from cudaMalloc().");
}

Fault copy_on_wrong_side(const std::string& kind, const std::string& role, const std::string& buffer) {
    return bad_copy(
        kind + " needs its " + role + " on the " +
            (buffer.empty() ? "device, but it is host memory."
                            : "host, but " + buffer + " is on the device."),
        "The destination comes first, then the source, and the kind must agree with both. Pass the pointer "
        "itself, not its address.");
}

Fault copy_too_long(std::size_t span, const std::string& role, const std::string& buffer, std::size_t room,
                    bool is_from_start) {
    return bad_copy("It spans " + amount(span, "byte") + ", but the " + role +
                        (buffer.empty() ? "" : ", " + buffer + ",") + " has only " + number(room) +
                        (is_from_start ? "." : " from that pointer on."),
                    "Sizes are in bytes, for the allocation and the copy alike: count x sizeof(element).");
}

Fault row_wider_than_pitch(std::size_t width) {
    return bad_copy("A row of " + amount(width, "byte") + " is wider than its pitch.",
                    "Widths and pitches are both in bytes.");
}

Fault not_a_symbol() {
    return bad_copy(
        "The symbol is no __device__ or __constant__ variable.",
        "Pass the variable itself: not its address, its name in quotes or a pointer from cudaMalloc().");
}

Fault offset_past_symbol(const std::string& buffer) {
    return bad_copy("The offset lies past the end of " + buffer + ".", "The offset is in bytes.");
}

Note wholly_unwritten_copy(const std::string& buffer) {
    return {.kind = "unwritten-copy",
            .message = "This copies " + buffer + " to the host, but nothing has written it."};
}

Note partly_unwritten_copy(std::size_t elements, const std::string& first,
                           const std::optional<std::string>& cause) {
    return {.kind = "unwritten-copy",
            .message = "This copies " + amount(elements, "element") +
                       " that nothing has written, the first being " + first + ". " +
                       cause.value_or("If they are results, are there enough threads?")};
}

Fault freed_twice(const std::string& buffer) {
    return {.kind = "use-after-free",
            .message = capitalized(buffer) + " is freed a second time.",
            .cause = "Free it once. Do two pointers, or two copies of an object, own it?"};
}

Note freed_by_reset(const std::string& function) {
    return {.kind = "bad-free",
            .message = function + " failed, because cudaDeviceReset() has freed everything. Call that last."};
}

Note not_an_allocation(const std::string& function, const std::string& allocator) {
    return {.kind = "bad-free",
            .message = function + " failed, because the pointer is not one that " + allocator + " returned."};
}

Note allocation_failed(const std::string& function, std::size_t bytes, std::size_t total,
                       std::size_t in_use) {
    return {.kind = "out-of-memory",
            .message = function + " failed: " + amount(bytes, "byte") +
                       " do not fit. The simulated device has " + amount(total, "byte") + ", of which " +
                       number(in_use) + " are in use. Use a smaller size."};
}

Note leak(std::size_t bytes, std::size_t allocations) {
    return {.kind = "leak",
            .message = amount(bytes, "byte") + " in " + amount(allocations, "allocation") +
                       " from here were never freed."};
}

Refusal empty_shape() {
    return {"A grid and a block need at least 1 in each dimension.",
            "Round the number of blocks up, and launch nothing when there is no work."};
}

Refusal too_many_threads(std::uint64_t threads, unsigned limit) {
    return {"A block has " + amount(threads, "thread") + ", but the limit is " + number(limit) + ".",
            "Use more, smaller blocks. The order is <<<blocks, threads in a block>>>."};
}

Refusal block_too_long(const std::array<unsigned, 3>& limit) {
    return {"A block can be at most " + by(limit) + ".", "Put the long side in x."};
}

Refusal grid_too_long(const std::array<unsigned, 3>& limit) {
    return {"A grid can be at most " + by(limit) + ".",
            "Put the long side in x, or let each block loop over several parts."};
}

Refusal past_launch_bounds(std::uint64_t threads, unsigned bound) {
    return {
        "A block has " + amount(threads, "thread") + ", but __launch_bounds__ allows " + number(bound) + ".",
        "Make the two agree."};
}

Refusal too_much_shared(std::size_t bytes, std::size_t limit) {
    return {"A block asks for " + amount(bytes, "byte") + " of shared memory, but the limit is " +
                number(limit) + ".",
            "Size it for one block, not for the grid. cudaFuncSetAttribute() can raise the limit."};
}

Refusal too_many_registers(unsigned for_each_thread, std::uint64_t threads, unsigned limit) {
    return {"By the simulator's estimate a thread needs at least " + amount(for_each_thread, "register") +
                ", but a block of " + number(threads) + " has only " + number(limit) + " in all.",
            "Use smaller blocks, or give the kernel __launch_bounds__ so that the compiler makes it fit."};
}

Refusal no_such_stream() { return {"The stream does not exist.", "Was it created, and not yet destroyed?"}; }

Refusal no_arguments() {
    return {"The kernel has parameters, but kernelParams is null.",
            "Give it an array with the address of each argument."};
}

Refusal points_to_parent(const std::string& parameter) {
    return {"`" + parameter + "` points to the parent's shared or local memory.",
            "A child shares only global memory with its parent."};
}

Fault bad_launch(const Grid& grid, const Refusal& refusal) {
    return {.kind = "bad-launch",
            .kernel = grid.kernel,
            .title = "bad-launch of " + grid.name(),
            .message = refusal.message + " The kernel did not run.",
            .cause = refusal.cause};
}

Fault not_a_kernel() {
    return {.kind = "bad-launch",
            .message = "What is launched here is no kernel.",
            .cause = "A __global__ function, and nothing else, is called with <<<blocks, threads>>>."};
}

Fault called_without_launch(const std::string& kernel) {
    return {.kind = "bad-launch",
            .kernel = kernel,
            .title = "bad-launch of " + kernel,
            .message = "It was called like a plain function, so it did not run.",
            .cause = "A kernel needs <<<blocks, threads>>> when it is called through a pointer, too."};
}

Fault too_many_children(std::size_t limit) {
    return endless_launches("One grid launched more than " + number(limit) + " others.");
}

Fault children_too_deep(unsigned limit) {
    return endless_launches("Launches nest more than " + number(limit) + " deep.");
}

Fault unsupported(const std::string& what) {
    return {.kind = "unsupported",
            .title = "unsupported",
            .message = "The simulator does not support " + what + ".",
            .cause = "The program may well be right. Run it on a GPU."};
}

Note waits_are_shared() {
    return {.kind = "partly-checked",
            .message =
                "From here on more than one host thread uses CUDA, or a stream calls back. What one of them "
                "has waited for counts for all, so a missing wait may go unreported."};
}

Fault undefined(const std::string& name) {
    return {.kind = "compile-error",
            .title = "undefined in device code",
            .message = "A kernel uses `" + name + "`, which no file of the program defines.",
            .cause = "Does the definition have just the name and the parameters of the declaration?"};
}

Fault unreadable_ptx(const std::string& reason) {
    return {
        .kind = "unsupported",
        .title = "unsupported",
        .message = "The simulator cannot read this program's device code, at " + reason + ".",
        .cause =
            "If the program has inline PTX, check that. Otherwise it may well be right: run it on a GPU."};
}

Fault simulator_out_of_memory() {
    return {.kind = "unsupported",
            .title = "this machine has too little memory for the simulator",
            .message = "The system refused it more memory.",
            .cause = "Use a smaller size, or lift the limit on virtual memory (ulimit -v)."};
}

Fault in_host_code(Fault fault) {
    fault.title = (fault.title.empty() ? fault.kind : fault.title) + " in host code";
    return fault;
}

Fault host_crash(int signal, std::uint64_t address) {
    const auto crash = [](const std::string& what, const char* cause) {
        return Fault{.kind = "crash",
                     .title = "crash in host code",
                     .message = "The host " + what + ".",
                     .cause = cause};
    };
    if (signal == SIGFPE) return crash("divided an integer by zero", "");
    if (signal == SIGABRT)
        return crash("aborted", "If it did not call abort(), it may have overrun a host buffer.");
    if (signal == SIGILL || signal == SIGTRAP)
        return crash("ran into an illegal instruction", "Does a function end without returning its value?");
    return crash(address < 4096 ? "used a null pointer" : "used an address that it does not own",
                 "Check the pointer and the index, and that a large array is not on the stack.");
}

Fault host_step_limit(std::uint64_t limit) {
    return {.kind = "step-limit",
            .title = "step-limit in host code",
            .message = "The code was still running here after " + amount(limit, "step") + ".",
            .cause = "This looks like an endless loop. Does its counter move towards its end?"};
}

Fault host_assertion(const std::string& condition) {
    return {.kind = "assertion",
            .title = "assertion in host code",
            .message = "The host found that `" + condition + "` is false."};
}

Fault bad_host_index(const std::string& index, const std::string& array, const std::string& type) {
    return {.kind = "out-of-bounds",
            .title = "out-of-bounds index in host code",
            .message = "The host used the index " + index + " in " +
                       (array.empty() ? "an array" : "`" + array + "`") + ", where the type is " + type + ".",
            .cause = "Each index must stay within its own dimension. Is the array as large as the loop?"};
}

Fault overrun_by_library(const std::string& buffer, std::size_t size) {
    return {.kind = "out-of-bounds",
            .message = "Before it was freed here, something wrote past the end of " + buffer +
                       ", which has " + amount(size, "byte") + ".",
            .cause =
                "Most likely a library's function did, such as strcpy() or scanf(). A string needs a byte "
                "more than its length."};
}

Note unset_read_by_host(const std::string& element) {
    return {.kind = "unwritten-read",
            .message = "The host read " + element +
                       ", which nothing has written. Fresh memory is not zero. If "
                       "this is a result, are there enough threads?"};
}

Note unchecked_error(const std::string& function, const std::string& error) {
    return {.kind = "unchecked-error",
            .message = function + " failed with " + error +
                       ", and cudaGetLastError() was never asked. Check every call and every launch."};
}

Note interrupted(const std::string& kernel) {
    return {
        .kind = "interrupted",
        .message = "A signal or a limit stopped the run in `" + kernel + "`, so the rest was not checked."};
}

Note unflushed_printf() {
    return {
        .kind = "unflushed-printf",
        .message =
            "The program ended without waiting for its kernels. On a GPU what they printed may be lost: call "
            "cudaDeviceSynchronize()."};
}

Note range_never_begun() {
    return {.kind = "unmatched-range", .message = "This ends an NVTX range, but none is open."};
}

Note range_never_ended() {
    return {.kind = "unmatched-range", .message = "An NVTX range from here was never ended."};
}

Note modelled_time() {
    return {.kind = "modelled-time",
            .message = "The times between events come from the simulator's model. They measure nothing."};
}

}  // namespace kernelab::sim::wording
