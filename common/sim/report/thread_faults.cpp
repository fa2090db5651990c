#include "sim/report/thread_faults.hpp"

namespace kernelab::sim::wording {
namespace {

Fault of_thread(const char* kind, const std::string& who, const std::string& rest, std::string cause = {}) {
    return {.kind = kind, .title = kind, .message = capitalized(who) + " " + rest, .cause = std::move(cause)};
}

constexpr const char* absent_lane_cause =
    "Every lane in the mask must make the same call. Move the call out of the branch, letting idle lanes "
    "bring a "
    "neutral value, or take the mask from __ballot_sync() before the branch.";

Fault bad_mask(const WarpCall& call, const std::string& what, const char* cause = absent_lane_cause) {
    return of_thread("bad-warp-mask", call.who,
                     "(lane " + std::to_string(call.lane) + ") gave the mask " + hexadecimal(call.mask) +
                         ", " + what + ".",
                     cause);
}

}  // namespace

Fault divergent_barrier(const std::string& who, unsigned with_it, unsigned live, const std::string& other) {
    return of_thread(
        "divergent-barrier", who,
        "waits at the first barrier, with " + number(with_it) + " of the block's " +
            amount(live, "live thread") + " in all, but " + other + " waits at the second.",
        "Every thread that has not returned must reach the same __syncthreads(). Move it out of any "
        "branch or loop that only some threads take.");
}

Fault mask_without_own_lane(const WarpCall& call) {
    return bad_mask(call, "which leaves out its own lane",
                    "The mask names every lane that makes the call. A whole warp is 0xffffffff: eight f's.");
}

Fault lanes_never_came(const WarpCall& call, std::uint32_t lanes) {
    return bad_mask(call, "but " + lanes_name(lanes) + " never came with that mask, and wait elsewhere");
}

Fault lanes_went_round(const WarpCall& call, std::uint32_t lanes) {
    return bad_mask(call, "but " + lanes_name(lanes) + " went round this call");
}

Fault read_from_returned_lane(const WarpCall& call, unsigned source) {
    return bad_mask(call, "and read from lane " + std::to_string(source) + ", which has already returned");
}

Fault used_absent_lane(const WarpCall& call, unsigned source) {
    return bad_mask(
        call, "and used what it read from lane " + std::to_string(source) + ", which takes no part",
        "That value is undefined. Make the block a whole number of warps, with a neutral value in the "
        "idle lanes, or use the value only where the other lane takes part.");
}

Note undefined_shuffle(const WarpCall& call, unsigned source) {
    return {
        .kind = "undefined-shuffle",
        .message =
            "Lane " + std::to_string(call.lane) + " reads from lane " + std::to_string(source) +
            ", which takes no part. It gets 0 here and an undefined value on a GPU, so it must not use it."};
}

Fault deadlock(const std::string& who, const std::string& awaited, std::uint64_t unstarted_blocks,
               std::uint64_t blocks) {
    Fault fault =
        of_thread("deadlock", who, "waits here for " + awaited + " to change, and no thread can finish.",
                  "Is a lock left held on some path, such as an early return, or is a flag never set? Or "
                  "does each thread hold one lock and wait for the next?");
    if (unstarted_blocks == 0) return fault;
    fault.message += " " + number(unstarted_blocks) + " of the " + number(blocks) +
                     " blocks cannot start until another ends.";
    fault.cause.insert(
        0,
        "Blocks cannot wait for each other unless they all fit on the device at once: end the kernel "
        "there and launch another. ");
    return fault;
}

Fault step_limit(const std::string& who, std::uint64_t limit) {
    return of_thread(
        "step-limit", who,
        "was still running here when the limit of " + amount(limit, "step") + " was reached.",
        "This looks like an endless loop: does its counter move towards its end? If the kernel is only "
        "long, use a smaller size, or raise --max-steps of lab run.");
}

Fault empty_loop(const std::string& who) {
    return of_thread(
        "step-limit", who, "is in an endless loop here.",
        "Nothing in the loop changes its condition. If another thread should, the variable must be "
        "volatile or atomic: otherwise the compiler reads it once.");
}

Fault failed_assertion(const std::string& who, const std::string& condition) {
    return of_thread("assertion", who, "found that `" + condition + "` is false.");
}

Fault trapped(const std::string& who) {
    return of_thread(
        "assertion", who, "called __trap().",
        "If it did not, it came where the compiler knew that no correct program could. Does a function "
        "end without returning its value?");
}

Fault division_by_zero(const std::string& who) {
    return of_thread("crash", who, "divided an integer by zero.", "A GPU goes on, with an undefined result.");
}

Fault stack_overflow(const std::string& who, std::size_t limit) {
    return of_thread(
        "stack-overflow", who, "ran out of stack in this call.",
        "Recursion has " + amount(limit, "byte") +
            " for each thread. Does it have an end? Use a loop, or raise cudaLimitStackSize with "
            "cudaDeviceSetLimit().");
}

Fault bad_call(const std::string& who, bool is_host_function) {
    if (!is_host_function) {
        return of_thread("crash", who, "called through a pointer to no function of the device's.",
                         "The pointer was never set, or its object has been overwritten.");
    }
    return of_thread(
        "host-pointer-on-device", who, "called a function of the host's through a pointer.",
        "Take a function's address in device code, and make an object with virtual functions there too.");
}

Fault call_through_host_table(const std::string& who) {
    return of_thread(
        "host-pointer-on-device", who, "looked up a function to call in a table of the host's.",
        "An object with virtual functions points to such a table, on the side that made it. Make "
        "the object in a kernel, instead of copying it from the host.");
}

Note heap_exhausted(std::size_t wanted, std::size_t heap) {
    return {.kind = "out-of-memory",
            .message = "malloc() or new in a kernel failed: " + amount(wanted, "byte") +
                       " do not fit in the heap of " + number(heap) +
                       ". Raise cudaLimitMallocHeapSize with cudaDeviceSetLimit()."};
}

}  // namespace kernelab::sim::wording
