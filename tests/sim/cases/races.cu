// Mistakes in how threads work together.

#include <curand_kernel.h>

#include "cases.cuh"

__device__ int device_total;
__global__ void count_threads(bool wrong) {
    if (wrong) {
        device_total += 1;  // FAULT plus_equals_on_one_variable
    } else {
        atomicAdd(&device_total, 1);
    }
}
MISTAKE(plus_equals_on_one_variable, "race") {
    count_threads<<<4, 64>>>(wrong);
    int total = 0;
    cudaMemcpyFromSymbol(&total, device_total, sizeof total);
    return total == 256;
}

__global__ void count_in_shared(int* out, bool wrong) {
    __shared__ int bins[4];
    if (threadIdx.x < 4) bins[threadIdx.x] = 0;
    __syncthreads();
    if (wrong) ++bins[threadIdx.x % 4];  // FAULT histogram_without_atomics
    if (!wrong) atomicAdd(&bins[threadIdx.x % 4], 1);
    __syncthreads();
    if (threadIdx.x < 4) out[threadIdx.x] = bins[threadIdx.x];
}
MISTAKE(histogram_without_atomics, "race") {
    const Device<int> out(4);
    count_in_shared<<<1, 64>>>(out, wrong);
    return out.all_are(16);
}

__global__ void square_by_way_of_shared(int* out, bool wrong) {
    __shared__ int scratch[64];
    int& mine = scratch[wrong ? 0 : threadIdx.x];
    mine = threadIdx.x;  // FAULT one_scratch_word_for_all
    out[threadIdx.x] = mine * mine - threadIdx.x * threadIdx.x;
}
MISTAKE(one_scratch_word_for_all, "race") {
    const Device<int> out(64);
    square_by_way_of_shared<<<1, 64>>>(out, wrong);
    return out.all_are(0);
}

__global__ void store_index(int* out, bool wrong) {
    out[wrong ? threadIdx.x : global_index()] = global_index();  // FAULT block_index_forgotten
}
MISTAKE(block_index_forgotten, "race") {
    const Device<int> out(128, 0);
    store_index<<<2, 64>>>(out, wrong);
    return out.host() == counting(128);
}

__global__ void mirror_rounds(int* out, bool after_write, bool after_read) {
    __shared__ int tile[64];
    int sum = 0;
    for (int round = 0; round < 2; ++round) {
        tile[threadIdx.x] = round + 1;  // FAULT no_barrier_after_the_writes no_barrier_after_the_reads
        if (after_write) __syncthreads();
        sum += tile[63 - threadIdx.x];  // FAULT no_barrier_after_the_writes no_barrier_after_the_reads
        if (after_read) __syncthreads();
    }
    out[threadIdx.x] = sum;
}
MISTAKE(no_barrier_after_the_writes, "race") {
    const Device<int> out(64);
    mirror_rounds<<<1, 64>>>(out, !wrong, true);
    return out.all_are(3);
}
MISTAKE(no_barrier_after_the_reads, "race") {
    const Device<int> out(64);
    mirror_rounds<<<1, 64>>>(out, true, !wrong);
    return out.all_are(3);
}

__global__ void lockstep_sum(int* out, bool wrong) {
    __shared__ int storage[32];
    volatile int* sums = storage;
    sums[threadIdx.x] = 1;
    __syncwarp();
    for (unsigned gap = 16; gap > 0; gap /= 2) {
        if (threadIdx.x < gap) sums[threadIdx.x] = sums[threadIdx.x] + sums[threadIdx.x + gap];  // FAULT warp_in_lockstep
        if (!wrong) __syncwarp();
    }
    if (threadIdx.x == 0) *out = sums[0];
}
MISTAKE(warp_in_lockstep, "race") {
    const Device<int> out(1);
    lockstep_sum<<<1, 32>>>(out, wrong);
    return out.all_are(32);
}

__global__ void volatile_exchange(volatile int* values, int* out, bool wrong) {
    values[threadIdx.x] = 1;  // FAULT volatile_for_a_barrier
    if (!wrong) __syncthreads();
    out[threadIdx.x] = values[63 - threadIdx.x];  // FAULT volatile_for_a_barrier
}
MISTAKE(volatile_for_a_barrier, "race") {
    const Device<int> values(64, 0), out(64);
    volatile_exchange<<<1, 64>>>(values, out, wrong);
    return out.all_are(1);
}

__global__ void shared_histogram(int* out, bool wrong) {
    __shared__ int count;
    if (threadIdx.x == 0) count = 0;
    __syncthreads();
    atomicAdd(&count, 1);  // FAULT atomics_read_too_early
    if (!wrong) __syncthreads();
    if (threadIdx.x == blockDim.x - 1) *out = count;  // FAULT atomics_read_too_early
}
MISTAKE(atomics_read_too_early, "race") {
    const Device<int> out(1);
    shared_histogram<<<1, 96>>>(out, wrong);
    return out.all_are(96);
}

__device__ unsigned blocks_done;
__global__ void last_block_sums(int* partial, int* total, bool takes_ticket, bool fences) {
    __shared__ bool is_last;
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = 2;  // FAULT barrier_taken_for_the_grid ticket_without_a_fence
        if (fences) __threadfence();
        is_last = (takes_ticket ? atomicInc(&blocks_done, gridDim.x) : blockIdx.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (!is_last) return;
    const int mine = partial[threadIdx.x];  // FAULT barrier_taken_for_the_grid ticket_without_a_fence
    atomicAdd(total, mine);
    if (threadIdx.x == 0) blocks_done = 0;
}
MISTAKE(barrier_taken_for_the_grid, "race") {
    const Device<int> partial(40, 0), total(1, 0);
    last_block_sums<<<40, 40>>>(partial, total, !wrong, true);
    return total.all_are(80);
}
MISTAKE(ticket_without_a_fence, "race") {
    const Device<int> partial(40, 0), total(1, 0);
    last_block_sums<<<40, 40>>>(partial, total, true, !wrong);
    return total.all_are(80);
}

__global__ void last_block_by_index(int* partial, unsigned* tickets, int* out, bool wrong) {
    partial[blockIdx.x] = 2;  // FAULT ticket_never_looked_at
    __threadfence();
    if (wrong) atomicAdd(tickets, 1);
    const unsigned place = wrong ? blockIdx.x : atomicInc(tickets, gridDim.x);
    if (place == gridDim.x - 1) *out = partial[0];  // FAULT ticket_never_looked_at
}
MISTAKE(ticket_never_looked_at, "race") {
    const Device<int> partial(8, 0), out(1, 0);
    const Device<unsigned> tickets(1, 0);
    last_block_by_index<<<8, 1>>>(partial, tickets, out, wrong);
    return out.all_are(2);
}

enum class Fencing { by_all, by_one, too_early };
__global__ void fence_then_barrier(int* values, unsigned* tickets, int* out, Fencing fencing) {
    __shared__ bool is_last;
    if (fencing == Fencing::too_early) __threadfence();
    values[global_index()] = 1;  // FAULT fence_by_one_before_the_barrier fence_before_the_write
    if (fencing == Fencing::by_all || (fencing == Fencing::by_one && threadIdx.x == 0)) __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) is_last = atomicAdd(tickets, 1) == gridDim.x - 1;
    __syncthreads();
    if (is_last)
        out[threadIdx.x] = values[gridDim.x * threadIdx.x];  // FAULT fence_by_one_before_the_barrier fence_before_the_write
}
static bool gather_in_last_block(Fencing fencing) {
    const Device<int> values(256, 0), out(64, 0);
    const Device<unsigned> tickets(1, 0);
    fence_then_barrier<<<4, 64>>>(values, tickets, out, fencing);
    return out.all_are(1);
}
MISTAKE(fence_by_one_before_the_barrier, "race") { return gather_in_last_block(wrong ? Fencing::by_one : Fencing::by_all); }
MISTAKE(fence_before_the_write, "race") { return gather_in_last_block(wrong ? Fencing::too_early : Fencing::by_all); }

__global__ void count_by_block(int* counts, bool wrong) {
    atomicAdd_block(&counts[wrong ? 0 : blockIdx.x], 1);  // FAULT block_atomic_for_the_grid
}
MISTAKE(block_atomic_for_the_grid, "race") {
    const Device<int> counts(4, 0);
    count_by_block<<<4, 64>>>(counts, wrong);
    return counts.all_are(64);
}

__global__ void count_after_a_fence(int* count, bool wrong) {
    volatile int* fresh = count;
    __threadfence();
    if (wrong) *fresh = *fresh + 1;  // FAULT volatile_for_an_atomic
    if (!wrong) atomicAdd(count, 1);
}
MISTAKE(volatile_for_an_atomic, "race") {
    const Device<int> count(1, 0);
    count_after_a_fence<<<8, 1>>>(count, wrong);
    return count.all_are(8);
}

__global__ void keep_largest(int* best, bool wrong) {
    const int own = global_index();
    if (wrong && own > *best) atomicExch(best, own);  // FAULT test_then_exchange
    if (!wrong) atomicMax(best, own);
}
MISTAKE(test_then_exchange, "race") {
    const Device<int> best(1, 0);
    keep_largest<<<2, 64>>>(best, wrong);
    return best.all_are(127);
}

__global__ void sum_of_maxima(int* out, int rounds, bool wrong) {
    __shared__ int largest;
    if (threadIdx.x == 0) largest = 0;
    __syncthreads();
    int sum = 0;
    for (int round = 0; round < rounds; ++round) {
        atomicMax(&largest, round + static_cast<int>(threadIdx.x));  // FAULT maximum_read_as_the_next_begins
        __syncthreads();
        sum += largest;  // FAULT maximum_read_as_the_next_begins
        if (!wrong) __syncthreads();
    }
    out[threadIdx.x] = sum;
}
MISTAKE(maximum_read_as_the_next_begins, "race") {
    const Device<int> out(64);
    sum_of_maxima<<<1, 64>>>(out, 2, wrong);
    return out.all_are(63 + 64);
}

__global__ void count_then_reset(int* count, bool wrong) {
    atomicAdd(count, 1);  // FAULT counter_reset_too_early
    if (!wrong) __syncthreads();
    if (threadIdx.x == blockDim.x - 1) *count = 0;  // FAULT counter_reset_too_early
}
MISTAKE(counter_reset_too_early, "race") {
    const Device<int> count(1, 0);
    count_then_reset<<<1, 64>>>(count, wrong);
    return count.all_are(0);
}

__global__ void read_then_step(int* value, int* out, unsigned mask) {
    const int seen = *value;  // FAULT one_reader_left_out_of_the_mask
    if ((mask >> threadIdx.x & 1) != 0) __syncwarp(mask);
    if (threadIdx.x == 31) *value = seen + 1;  // FAULT one_reader_left_out_of_the_mask
    __syncthreads();
    out[threadIdx.x] = seen;
}
MISTAKE(one_reader_left_out_of_the_mask, "race") {
    const Device<int> value(1, 5), out(32);
    read_then_step<<<1, 32>>>(value, out, wrong ? all_lanes & ~(1U << 7) : all_lanes);
    return out.all_are(5) && value.all_are(6);
}

enum class Unlock { properly, without_fence, with_block_fence, never };
__global__ void locked_count(int* lock, int* count, Unlock unlock) {
    while (atomicCAS(lock, 0, 1) != 0) {  // FAULT lock_never_released
    }
    __threadfence();
    *count += 1;  // FAULT unlock_without_a_fence unlock_with_a_block_fence
    if (unlock == Unlock::never) return;
    if (unlock == Unlock::properly) __threadfence();
    if (unlock == Unlock::with_block_fence) __threadfence_block();
    atomicExch(lock, 0);
}
static bool count_under_lock(Unlock unlock) {
    const Device<int> lock(1, 0), count(1, 0);
    locked_count<<<50, 1>>>(lock, count, unlock);
    return count.all_are(50);
}
MISTAKE(unlock_without_a_fence, "race") { return count_under_lock(wrong ? Unlock::without_fence : Unlock::properly); }
MISTAKE(unlock_with_a_block_fence, "race") { return count_under_lock(wrong ? Unlock::with_block_fence : Unlock::properly); }
MISTAKE(lock_never_released, "deadlock", simulator_only) { return count_under_lock(wrong ? Unlock::never : Unlock::properly); }

__global__ void plain_flag(int* flag, bool wrong) {
    if (blockIdx.x == 1) {
        atomicExch(flag, 1);  // FAULT spin_on_a_plain_flag
    } else if (wrong) {
        while (*flag == 0) {  // FAULT spin_on_a_plain_flag
        }
    }
}
MISTAKE(spin_on_a_plain_flag, "race", simulator_only) {
    const Device<int> flag(1, 0);
    plain_flag<<<2, 1>>>(flag, wrong);
    return flag.all_are(1);
}

__global__ void plain_grid_barrier(unsigned* arrived, bool wrong) {
    atomicAdd(arrived, 1);  // FAULT spin_on_a_plain_counter
    if (!wrong) return;
    while (*arrived < gridDim.x) {  // FAULT spin_on_a_plain_counter
    }
}
MISTAKE(spin_on_a_plain_counter, "race", simulator_only) {
    const Device<unsigned> arrived(1, 0);
    plain_grid_barrier<<<4, 1>>>(arrived, wrong);
    return arrived.all_are(4);
}

__global__ void draw(curandState* states, float* out, bool wrong) {
    if (!wrong || threadIdx.x == 0) curand_init(1, threadIdx.x, 0, &states[threadIdx.x]);
    __syncthreads();
    curandState* state = &states[wrong ? 0 : threadIdx.x];
    out[threadIdx.x] = ceilf(curand_uniform(state));  // FAULT one_generator_for_a_block
}
MISTAKE(one_generator_for_a_block, "race") {
    const Device<curandState> states(32);
    const Device<float> out(32);
    draw<<<1, 32>>>(states, out, wrong);
    return out.all_are(1);
}

__global__ void spin_barrier(int* arrived) {
    if (threadIdx.x == 0) {
        atomicAdd(arrived, 1);
        while (atomicAdd(arrived, 0) < static_cast<int>(gridDim.x)) {  // FAULT more_blocks_than_fit
        }
    }
    __syncthreads();
}
MISTAKE(more_blocks_than_fit, "deadlock", simulator_only) {
    const Device<int> arrived(1, 0);
    spin_barrier<<<wrong ? 10'000 : 16, 256>>>(arrived);
    return arrived.all_are(16);
}

__global__ void count_down(unsigned* out, unsigned from) {
    for (unsigned i = from; i != 0; i -= 2) *out += i;  // FAULT endless_loop
}
MISTAKE(endless_loop, "step-limit", simulator_only) {
    const Device<unsigned> out(1, 0);
    count_down<<<1, 1>>>(out, wrong ? 5 : 4);
    return out.all_are(6);
}

__global__ void idle(unsigned from) {
    for (unsigned i = from; i % 2 != 0; i -= 2) from += i;  // FAULT endless_empty_loop
}
MISTAKE(endless_empty_loop, "step-limit", simulator_only) {
    idle<<<1, 1>>>(wrong ? 5 : 4);
    return true;
}

__device__ void wait_for_block() {
    __syncthreads();  // FAULT one_helper_in_two_branches
}
__global__ void branching(int* out, int how) {
    if (threadIdx.x < 16 || how == 0) {
        if (how == 1) __syncthreads();  // FAULT barrier_in_a_branch
        if (how == 2) wait_for_block();
        out[threadIdx.x] = 1;
    } else if (how == 2) {
        out[threadIdx.x] = 2;
        wait_for_block();
    }
    __syncthreads();
}
MISTAKE(barrier_in_a_branch, "divergent-barrier", simulator_only) {
    const Device<int> out(64, 1);
    branching<<<1, 64>>>(out, wrong ? 1 : 0);
    return out.all_are(1);
}
MISTAKE(one_helper_in_two_branches, "divergent-barrier", simulator_only) {
    const Device<int> out(64, 1);
    branching<<<1, 64>>>(out, wrong ? 2 : 0);
    return out.all_are(1);
}

__global__ void barrier_in_each_arm(int* out, bool wrong) {
    __shared__ int tile[64];
    if ((wrong ? threadIdx.x : blockIdx.x) % 2 == 0) {
        tile[threadIdx.x] = 1;
        __syncthreads();  // FAULT barriers_that_look_alike
    } else {
        tile[threadIdx.x] = 2;
        __syncthreads();
    }
    out[threadIdx.x] = tile[63 - threadIdx.x];
}
MISTAKE(barriers_that_look_alike, "divergent-barrier", simulator_only) {
    const Device<int> out(64);
    barrier_in_each_arm<<<1, 64>>>(out, wrong);
    return out.all_are(1);
}

__global__ void warp_total(int* out, unsigned mask, unsigned active) {
    if (threadIdx.x >= active) return;
    int sum = 1;
    for (int gap = 16; gap > 0; gap /= 2) {
        sum += __shfl_down_sync(mask, sum, gap);  // FAULT mask_of_half_a_warp shuffle_from_a_returned_lane
    }
    if (threadIdx.x == 0) *out = sum;
}
MISTAKE(mask_of_half_a_warp, "bad-warp-mask") {
    const Device<int> out(1);
    warp_total<<<1, 32>>>(out, wrong ? 0xffff : all_lanes, 32);
    return out.all_are(32);
}
MISTAKE(shuffle_from_a_returned_lane, "bad-warp-mask") {
    const Device<int> out(1);
    warp_total<<<1, 32>>>(out, all_lanes, wrong ? 20 : 32);
    return out.all_are(wrong ? 20 : 32);
}

__global__ void vote_in_branch(unsigned* out, unsigned mask, bool then_waits) {
    unsigned votes = 0xffff;
    if (threadIdx.x < 16) votes = __ballot_sync(mask, 1);  // FAULT named_lane_waits_elsewhere named_lane_goes_round
    if (then_waits) __syncthreads();
    out[threadIdx.x] = votes;
}
MISTAKE(named_lane_waits_elsewhere, "bad-warp-mask", simulator_only) {
    const Device<unsigned> out(32);
    vote_in_branch<<<1, 32>>>(out, wrong ? all_lanes : 0xffff, true);
    return out.all_are(0xffff);
}
MISTAKE(named_lane_goes_round, "bad-warp-mask", simulator_only) {
    const Device<unsigned> out(32);
    vote_in_branch<<<1, 32>>>(out, wrong ? all_lanes : 0xffff, false);
    return out.all_are(0xffff);
}
