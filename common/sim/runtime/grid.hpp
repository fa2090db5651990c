// A running launch: its threads, warps and blocks.

#pragma once

#include <kernelab_sim/abi.h>

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sim/control.hpp"
#include "sim/runtime/children.hpp"
#include "sim/runtime/fibre.hpp"
#include "sim/runtime/hooks.hpp"
#include "sim/runtime/memory.hpp"
#include "sim/runtime/ordering.hpp"
#include "sim/runtime/races.hpp"
#include "sim/runtime/trace.hpp"

namespace kernelab::sim {

using kernelab_sim::Bits;

/// A thread's last fence, and the last synchronizations of its warp and its block before that.
struct Fence {
    Time time = 0;
    Time warp_time = 0;
    Time block_time = 0;
};

struct Release {
    bool fenced = false;  ///< since the last synchronization
    Time time = 0;        ///< the last synchronization that followed a fence
};

/// What an atomic or a volatile read found. Finding the same again is waiting.
struct Poll {
    Site site = 0;
    unsigned repeats = 0;
    std::uintptr_t address = 0;
    Bits value = 0;
};

struct WarpCall {
    kernelab_sim::WarpOperation operation{};
    unsigned mask = 0;
    int lane = 0;
    int width = 0;
    Bits value = 0;
};

struct Thread {
    Block* block = nullptr;
    Warp* warp = nullptr;
    Fibre* fibre = nullptr;
    uint3 index{};
    Serial serial = 0;
    unsigned lane = 0;

    Site last_access = 0;
    Site last_step = 0;
    Site waits_at = 0;  ///< its latest barrier, warp operation or poll
    int barrier_id = 0;
    WarpCall call;
    Bits result = 0;
    kernelab_sim::Configuration* configuration = nullptr;  ///< of the child that it is launching
    cudaError_t last_error = cudaSuccess;

    std::array<Fence, 2> fences{};  ///< by scope
    bool has_news_for_block = false;
    Time exchanged_at = 0;  ///< its latest shuffle or vote
    unsigned exchanged_with = 0;
    std::array<Poll, 4> polls{};
    unsigned next_poll = 0;
};

/// Each live lane is running, or is in one of the five masks.
struct Warp {
    std::span<Thread> threads;
    unsigned live = 0;
    unsigned ready = 0;
    unsigned paused = 0;   ///< its log is full
    unsigned polling = 0;  ///< it gave way to whoever it waits for
    unsigned at_barrier = 0;
    unsigned at_operation = 0;

    Time synchronized_at = 0;
    std::array<Release, 2> release{};
    unsigned learners = 0;  ///< lanes that have acquired something since then
};

/// A block's own copy of a shared variable.
struct SharedCopy {
    Region* region;
    std::unique_ptr<Shadow> shadow;
    std::vector<char> saved;  ///< the contents, while another block runs
};

struct Block {
    uint3 index{};
    Serial first_serial = 0;
    std::vector<Thread> threads;
    std::vector<Warp> warps;
    std::vector<SharedCopy> shared;
    unsigned live = 0;
    int votes = 0;    ///< at the coming barrier
    int outcome = 0;  ///< the votes at the last one

    Time synchronized_at = 0;
    std::array<Release, 2> release{};
    bool has_news = false;
};

inline uint3 unflatten(std::uint64_t number, const dim3& shape) {
    return {static_cast<unsigned>(number % shape.x), static_cast<unsigned>(number / shape.x % shape.y),
            static_cast<unsigned>(number / shape.x / shape.y)};
}

struct Grid {
    std::string name;
    Place place;
    dim3 shape;
    dim3 block_shape;
    std::uint64_t block_count = 0;
    unsigned block_size = 0;
    std::size_t dynamic_shared = 0;
    std::size_t static_shared = 0;  ///< of the variables declared so far
    std::size_t shared_limit = 0;
    unsigned vector_width = 0;
    std::span<const kernelab_sim::Parameter> parameters;
    const Stream* stream = nullptr;

    void (*run_thread)(const void* closure) = nullptr;
    const void* closure = nullptr;
    std::size_t closure_size = 0;

    Serial first_serial = 0;
    Serial first_unordered = 0;  ///< accesses by lower threads are ordered before this launch
    unsigned depth = 0;          ///< how many kernels lie between it and the host
    Inheritance inheritance;
    std::vector<Child> children;
    Ordering ordering;
    Suspects suspects;
    Profile profile;
    WarpLog* log = nullptr;

    bool disturbed = false;  ///< a fault has ended threads or put them out of step, so more would follow
    std::uint64_t extra_steps = 0;  ///< for slow calls by the running lane

    /// Blocks start in order of index, but for a shuffle within each eight that depends on the seed.
    uint3 block_index(std::uint64_t position) const;
};

Grid& running_grid();
inline Thread& running_thread() { return *hot.thread; }

// scheduler.cpp

/// Runs every block to its end.
void execute(Grid& grid);
/// Gives the processor back, with the running lane put in one of its warp's masks.
void suspend_in(unsigned Warp::*mask);
/// threadIdx and its kin.
bool is_built_in_variable(std::uintptr_t address);
/// Ends the running thread where it stands, after a fault that it cannot go on from.
[[noreturn]] void abandon_thread();

// long_runs.cpp

/// Tells a terminal, every few seconds, how far a long run has come.
void show_long_run(const Grid& grid, std::uint64_t started_blocks);

// variables.cpp

/// Gives the running block its own copy of a shared variable.
void attach_shared(Region& region, Block& block);
/// Moves a block's shared memory into the variables, or out of them to make way for another block's.
void load_shared(Block& block);
void store_shared(Block& block);
/// Sizes the dynamic shared memory for a launch.
void prepare_dynamic_shared(std::size_t bytes);

// barriers.cpp, warp_operations.cpp

/// Lets a block's threads past their barrier, if they have all come.
bool release_barrier(Block& block);
/// Completes the warp operations that can be, once no lane is ready. False if there is none.
bool resolve_warp_operations(Warp& warp);

// waiting.cpp

/// Gives way now and then, if a harness has asked for that.
void maybe_interrupt(Thread& thread, Site site);
const Strictness& strictness();
/// Notes what an atomic or a volatile read found, and gives way if the thread is waiting for it to change.
void note_poll(Thread& thread, Site site, std::uintptr_t address, Bits value, bool changed);
/// Whether a full log shows a loop that only rereads a few plain variables.
bool is_plain_spin(const LaneLog& log);
/// Ends the program with a deadlock or a step limit, at this thread.
[[noreturn]] void end_stuck_launch(const Thread& thread, bool waiting, std::uint64_t limit,
                                   std::uint64_t unstarted_blocks);

}  // namespace kernelab::sim
