// Runs a launch. A lane runs until it must wait, a warp until all its lanes must, and a block until it ends
// or waits for another. More blocks are started only then, and only as many as the device would hold.

#include <algorithm>
#include <bit>

#include "sim/runtime/grid.hpp"
#include "sim/runtime/journal.hpp"

// NOLINTBEGIN: CUDA's names. Compiled code sees these as constants.
extern "C" {
uint3 threadIdx, blockIdx;
kernelab_sim::Extent blockDim, gridDim;
int warpSize = kernelab::sim::warp_size;
}
// NOLINTEND

namespace kernelab::sim {
namespace {

// What giving way and waiting at a barrier cost, in steps. They take that much longer than a step.
constexpr std::uint64_t poll_cost = 40;
constexpr std::uint64_t switch_cost = 4;
constexpr std::uint64_t shuffled_blocks = 8;

constinit Grid* current_grid = nullptr;

/// A number that depends on the seed and on `key`; 0 for seed 0.
std::uint64_t scramble(std::uint64_t key) {
    if (settings().seed == 0) return 0;
    std::uint64_t x = settings().seed * 0x9e3779b97f4a7c15 + key;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

void thread_main() {
    current_grid->run_thread(current_grid->closure);
    if (hot.store_in_doubt) settle_store();
    running_thread().warp->live &= ~(1U << running_thread().lane);
}

class Scheduler {
public:
    explicit Scheduler(Grid& grid) : grid_(grid), log_(*grid.log) {}

    void run() {
        while (started_ < grid_.block_count || !live_.empty()) {
            const std::uint64_t finished_before = finished_threads_;
            if (live_.empty()) {
                grid_.ordering.tidy();
                start_block();
            }
            for (auto& block : live_) {
                run_block(*block);
                if (block->live == 0) spare_.push_back(std::move(block));
            }
            std::erase(live_, nullptr);
            if (finished_threads_ == finished_before) start_more_blocks();
        }
        if (loaded_ != nullptr) store_shared(*loaded_);
    }

private:
    void start_more_blocks() {
        const std::size_t fit =
            std::size_t{blocks_per_multiprocessor(grid_.block_size, grid_.dynamic_shared)} *
            device_properties().multiProcessorCount;
        const std::size_t wanted = std::min(fit, 2 * live_.size());
        while (live_.size() < wanted && started_ < grid_.block_count) start_block();
    }

    void start_block() {
        if (spare_.empty()) spare_.push_back(std::make_unique<Block>());
        Block& block = *live_.emplace_back(std::move(spare_.back()));
        spare_.pop_back();

        if (loaded_ == &block) store_shared(*std::exchange(loaded_, nullptr));
        for (SharedCopy& copy : block.shared) {
            copy.shadow->origins.set_all(Origins::nothing);
            copy.saved.clear();
        }
        block = {.index = grid_.block_index(started_),
                 .first_serial = static_cast<Serial>(grid_.first_serial + started_ * grid_.block_size),
                 .threads = std::move(block.threads),
                 .warps = std::move(block.warps),
                 .shared = std::move(block.shared),
                 .live = grid_.block_size};
        show_long_run(grid_, ++started_);

        block.threads.resize(grid_.block_size);
        block.warps.resize((grid_.block_size + warp_size - 1) / warp_size);
        for (unsigned first = 0; first < grid_.block_size; first += warp_size) {
            const unsigned size = std::min(warp_size, grid_.block_size - first);
            const unsigned lanes = ~0U >> (warp_size - size);
            block.warps[first / warp_size] = {
                .threads = {&block.threads[first], size}, .live = lanes, .ready = lanes};
        }
        uint3 index{};
        for (unsigned number = 0; number < grid_.block_size; ++number) {
            block.threads[number] = {.block = &block,
                                     .warp = &block.warps[number / warp_size],
                                     .index = index,
                                     .serial = block.first_serial + number,
                                     .lane = number % warp_size};
            if (++index.x == grid_.block_shape.x) index = unflatten(number + 1, grid_.block_shape);
        }
    }

    void run_block(Block& block) {
        if (loaded_ != &block) {
            if (loaded_ != nullptr) store_shared(*loaded_);
            load_shared(block);
            loaded_ = &block;
        }
        blockIdx = block.index;
        bool someone_polls = false;
        do {
            const std::size_t count = block.warps.size();
            const std::size_t first = scramble(++turns_) % count;
            for (std::size_t i = 0; i < count; ++i) {
                Warp& warp = block.warps[(first + i) % count];
                run_warp(warp);
                someone_polls |= warp.polling != 0;
            }
        } while (block.live != 0 && !someone_polls && release_barrier(block));
    }

    void run_warp(Warp& warp) {
        warp.ready |= std::exchange(warp.polling, 0);
        if (warp.ready == 0) return;
        const auto flip = static_cast<unsigned>(scramble(++turns_) % warp_size);
        for (;;) {
            for (unsigned i = 0; i < warp_size; ++i) {
                if ((warp.ready >> (i ^ flip) & 1) != 0) run_lane(warp.threads[i ^ flip]);
            }
            if (warp.at_operation != 0 && resolve_warp_operations(warp)) continue;
            if (warp.paused == 0) break;

            grid_.profile.replay(log_, warp.threads[0].serial, warp.paused);
            for_each_lane(warp.paused, [&](unsigned lane) {
                if (log_[lane].end < log_[lane].begin() + LaneLog::pause_at) warp.ready |= 1U << lane;
            });
            warp.paused &= ~warp.ready;
        }
        grid_.profile.replay(log_, warp.threads[0].serial, 0);
    }

    void run_lane(Thread& thread) {
        Warp& warp = *thread.warp;
        LaneLog& log = log_[thread.lane];
        const unsigned bit = 1U << thread.lane;
        if (thread.fibre == nullptr) thread.fibre = &Fibre::acquire(thread_main);

        warp.ready &= ~bit;
        threadIdx = thread.index;
        hot.cursor = log.end;
        hot.pause_at = log.begin() + LaneLog::pause_at;
        hot.log_end = log.begin() + LaneLog::capacity;
        hot.stack_top = thread.fibre->top();
        hot.thread = &thread;
        thread.fibre->resume();
        hot.thread = nullptr;

        std::uint64_t steps = hot.cursor - log.end + switch_cost + std::exchange(grid_.extra_steps, 0);
        if (hot.cursor != log.end) thread.last_step = hot.cursor[-1].site;
        log.end = hot.cursor;
        if ((warp.paused & bit) != 0 && is_plain_spin(log)) {
            warp.paused &= ~bit;
            warp.polling |= bit;
            thread.waits_at = thread.last_access;
        }
        if ((warp.polling & bit) != 0) {
            steps += poll_cost;
            last_poller_ = &thread;
            steps_waiting_ += steps;
        }

        steps_since_finish_ += steps;

        const bool within_total = spend_steps(steps);
        if (!within_total || steps_since_finish_ > settings().max_steps) {
            give_up(thread, within_total ? settings().max_steps : step_limit());
        }
        if ((warp.live & bit) == 0) {
            std::exchange(thread.fibre, nullptr)->release();
            --thread.block->live;
            ++finished_threads_;
            steps_since_finish_ = steps_waiting_ = 0;
        }
    }

    void give_up(const Thread& thread, std::uint64_t limit) {
        // Threads that wait for one that a fault has ended are no news.
        const bool waiting =
            steps_waiting_ > 0 && (steps_waiting_ >= steps_since_finish_ / 4 || last_poller_ == &thread);
        grid_.suspects.judge();
        if (waiting && grid_.disturbed) end_program();
        end_stuck_launch(waiting ? *last_poller_ : thread, waiting, limit, grid_.block_count - started_);
    }

    Grid& grid_;
    WarpLog& log_;
    std::vector<std::unique_ptr<Block>> live_;
    std::vector<std::unique_ptr<Block>> spare_;
    Block* loaded_ = nullptr;  ///< whose shared memory is in the variables
    std::uint64_t started_ = 0;
    std::uint64_t turns_ = 0;
    std::uint64_t finished_threads_ = 0;
    std::uint64_t steps_since_finish_ = 0;
    std::uint64_t steps_waiting_ = 0;
    const Thread* last_poller_ = nullptr;
};

}  // namespace

uint3 Grid::block_index(std::uint64_t position) const {
    const std::uint64_t group = position / shuffled_blocks;
    const std::uint64_t size = std::min(shuffled_blocks, block_count - group * shuffled_blocks);
    return unflatten(group * shuffled_blocks + (position + scramble(~group) % size) % size, shape);
}

Grid& running_grid() { return *current_grid; }

void execute(Grid& grid) {
    static WarpLog& log = *new WarpLog;
    grid.log = &log;
    current_grid = &grid;
    gridDim = {grid.shape.x, grid.shape.y, grid.shape.z};
    blockDim = {grid.block_shape.x, grid.block_shape.y, grid.block_shape.z};
    Scheduler(grid).run();
    grid.suspects.judge();
    current_grid = nullptr;
}

void suspend_in(unsigned Warp::*mask) {
    if (hot.store_in_doubt) settle_store();
    Thread& thread = running_thread();
    thread.warp->*mask |= 1U << thread.lane;
    thread.fibre->suspend();
}

void pause_lane() { suspend_in(&Warp::paused); }

bool is_built_in_variable(std::uintptr_t address) {
    const auto holds = [&](const auto& variable) {
        return address - reinterpret_cast<std::uintptr_t>(&variable) < sizeof variable;
    };
    return holds(threadIdx) || holds(blockIdx) || holds(blockDim) || holds(gridDim) || holds(warpSize);
}

void abandon_thread() {
    mark_work_lost();
    current_grid->disturbed = true;
    hot.store_in_doubt = false;
    Thread& thread = running_thread();
    thread.warp->live &= ~(1U << thread.lane);
    thread.fibre->suspend();
    __builtin_unreachable();
}

}  // namespace kernelab::sim
