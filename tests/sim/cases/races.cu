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
