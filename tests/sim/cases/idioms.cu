// Correct ways for threads to work together, none of which may raise an alarm.

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include "cases.cuh"

namespace cg = cooperative_groups;

__global__ void early_return(int* data, int size) {
    __shared__ int tile[64];
    if (static_cast<int>(threadIdx.x) >= size) return;
    tile[threadIdx.x] = data[threadIdx.x];
    __syncwarp();
    __syncthreads();
    data[threadIdx.x] = tile[size - 1 - threadIdx.x] + static_cast<int>(threadIdx.x) + __any_sync(all_lanes, 0);
}
CORRECT(threads_that_return_early) {
    const Device<int> data(counting(40));
    early_return<<<1, 64>>>(data, 40);
    return data.all_are(39);
}

__global__ void maximum_by_cas(float* best, int* top) {
    int* bits = reinterpret_cast<int*>(best);
    int seen = *bits;
    int assumed = 0;
    do {
        assumed = seen;
        seen = atomicCAS(bits, assumed, __float_as_int(fmaxf(global_index(), __int_as_float(assumed))));
    } while (seen != assumed);
    if (global_index() > *top) atomicMax(top, global_index());
}
CORRECT(guess_then_atomic) {
    const Device<float> best(1, 0);
    const Device<int> top(1, 0);
    maximum_by_cas<<<3, 50>>>(best, top);
    return best.all_are(149) && top.all_are(149);
}

__global__ void set_bits_once(unsigned* words) {
    const unsigned bit = 1U << threadIdx.x % 32;
    if ((words[threadIdx.x / 32] & bit) == 0) atomicOr(&words[threadIdx.x / 32], bit);
}
CORRECT(guess_that_only_decides_a_branch) {
    const Device<unsigned> words(2, 0);
    set_bits_once<<<3, 64>>>(words);
    return words.all_are(all_lanes);
}

__global__ void last_ticket_resets(unsigned* tickets) {
    if (atomicAdd(tickets, 1) == gridDim.x * blockDim.x - 1) *tickets = 0;
}
CORRECT(counter_reset_by_its_last_ticket) {
    const Device<unsigned> tickets(1, 0);
    last_ticket_resets<<<2, 64>>>(tickets);
    return tickets.all_are(0);
}

// An optimizer may load a variable ahead of the branch that guards it, and so in threads that never use it.
__global__ void one_owner(const int* in, int* out, unsigned owner, int rounds) {
    __shared__ int first, sum, largest;
    if (threadIdx.x == 0) first = in[1];
    if (threadIdx.x == 0) sum = largest = 0;
    out[threadIdx.x] = 0;
    const int own = threadIdx.x == owner ? first : 1;
    for (int i = 0; i < rounds; ++i) {
        const int value = __shfl_xor_sync(all_lanes, in[threadIdx.x + i], 1);
        if (threadIdx.x == owner) sum += value;
    }
    for (int i = 0; i < rounds; ++i) {
        if (threadIdx.x == owner && i * i % 7 > largest) largest = i * i % 7;
    }
    __syncthreads();
    out[threadIdx.x] = own + sum + largest;
}
CORRECT(variables_that_one_thread_owns) {
    const Device<int> in(counting(70)), out(64);
    one_owner<<<1, 64>>>(in, out, 0, 5);
    return out.all_are(1 + 15 + 4);
}

// The whole vector is loaded, though one member of it goes unused.
__global__ void weigh_bodies(float4* bodies, int count) {
    float sum = 0;
    for (int j = 0; j < count; ++j) {
        const float4 other = bodies[j];
        sum += other.x * other.y + other.z;
    }
    bodies[threadIdx.x].w = sum;
}
CORRECT(member_that_no_reader_uses) {
    const Device<float4> bodies(64, float4{1, 2, 3, 0});
    weigh_bodies<<<1, 64>>>(bodies, 64);
    return bodies.host()[9].w == 64 * 5;
}

__global__ void all_fence_then_ticket(int* values, unsigned* tickets, int* total) {
    __shared__ bool is_last;
    values[global_index()] = 1;
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) is_last = atomicAdd(tickets, 1) == gridDim.x - 1;
    __syncthreads();
    if (!is_last) return;
    for (unsigned i = threadIdx.x; i < gridDim.x * blockDim.x; i += blockDim.x) atomicAdd(total, values[i]);
}
CORRECT(last_block_reads_every_thread) {
    const Device<int> values(2000 * 64), total(1, 0);
    const Device<unsigned> tickets(1, 0);
    all_fence_then_ticket<<<2000, 64>>>(values, tickets, total);
    return total.all_are(2000 * 64);
}

__global__ void message(int* data, volatile int* flag, int* out) {
    if (blockIdx.x == 1) {
        data[threadIdx.x] = 7;
        __syncthreads();
        if (threadIdx.x == 0) {
            __threadfence();
            *flag = 1;
        }
    } else {
        while (threadIdx.x == 0 && *flag == 0) {
        }
        __threadfence();
        __syncthreads();
        out[threadIdx.x] = data[blockDim.x - 1 - threadIdx.x];
    }
}
CORRECT(message_behind_a_volatile_flag) {
    const Device<int> data(64), flag(1, 0), out(64);
    message<<<2, 64>>>(data, flag, out);
    return out.all_are(7);
}

__global__ void search_until_found(volatile int* found) {
    for (int i = global_index(); i < 10'000 && *found == 0; i += gridDim.x * blockDim.x) {
        if (i == 777) *found = i;
    }
}
CORRECT(volatile_flag_that_ends_a_search) {
    const Device<int> found(1, 0);
    search_until_found<<<4, 64>>>(found);
    return found.all_are(777);
}

__global__ void every_thread_locks(int* locks, int* counts, int rounds) {
    for (int round = 0; round < rounds; ++round) {
        const int bin = (global_index() + round) % 2;
        while (atomicExch(&locks[bin], 1) != 0) __nanosleep(20);
        __threadfence();
        counts[bin] += 1;
        __threadfence();
        atomicExch(&locks[bin], 0);
    }
}
CORRECT(locks_taken_by_every_lane) {
    const Device<int> locks(2, 0), counts(2, 0);
    every_thread_locks<<<4, 32>>>(locks, counts, 50);
    return counts.all_are(4 * 32 * 25);
}

__global__ void block_lock(int* out) {
    __shared__ int lock, count;
    if (threadIdx.x == 0) lock = count = 0;
    __syncthreads();
    while (atomicCAS_block(&lock, 0, 1) != 0) {
    }
    __threadfence_block();
    ++count;
    __threadfence_block();
    atomicExch_block(&lock, 0);
    __syncthreads();
    out[global_index()] = count;
}
CORRECT(lock_in_shared_memory) {
    const Device<int> out(192);
    block_lock<<<2, 96>>>(out);
    return out.all_are(96);
}

// The consumers start first, so they hold and release the lock many times before there is anything to take.
__global__ void take_and_give(int* lock, int* stock) {
    const int change = blockIdx.x < gridDim.x / 2 ? -1 : 1;
    for (bool done = false; !done;) {
        while (atomicCAS(lock, 0, 1) != 0) {
        }
        __threadfence();
        done = *stock + change >= 0;
        if (done) *stock += change;
        __threadfence();
        atomicExch(lock, 0);
    }
}
CORRECT(consumers_before_producers) {
    const Device<int> lock(1, 0), stock(1, 0);
    take_and_give<<<40, 1>>>(lock, stock);
    return stock.all_are(0);
}

// The blocks take turns while their shared memory is in use.
__global__ void grid_rounds(int* slots, unsigned* arrived, int* out) {
    __shared__ int own;
    if (threadIdx.x == 0) own = blockIdx.x;
    for (unsigned round = 1; round <= 4; ++round) {
        if (threadIdx.x == 1 && round % 2 == 1) slots[blockIdx.x] = round;
        if (threadIdx.x == 2 && round % 2 == 0) out[blockIdx.x] += slots[(blockIdx.x + 1) % gridDim.x] + own - blockIdx.x;
        __syncthreads();
        if (threadIdx.x == 0) {
            __threadfence();
            atomicAdd(arrived, 1);
            while (*static_cast<volatile unsigned*>(arrived) < round * gridDim.x) {
            }
            __threadfence();
        }
        __syncthreads();
    }
}
CORRECT(barrier_across_blocks_that_fit) {
    const Device<int> slots(12), out(12, 0);
    const Device<unsigned> arrived(1, 0);
    grid_rounds<<<12, 32>>>(slots, arrived, out);
    return out.all_are(4);
}

__global__ void half_warps(int* out) {
    __shared__ int tile[32];
    const unsigned mask = threadIdx.x < 16 ? 0x0000ffff : 0xffff0000;
    tile[threadIdx.x] = 2;
    __syncwarp(mask);
    const int other = tile[threadIdx.x ^ 15];
    __syncwarp(mask);
    tile[threadIdx.x] = other;
    out[threadIdx.x] = other + __popc(__ballot_sync(mask, 1));
}
CORRECT(halves_of_a_warp) {
    const Device<int> out(32);
    half_warps<<<1, 32>>>(out);
    return out.all_are(18);
}

__global__ void sum_in_place(int* row) {
    int sum = row[threadIdx.x];
    for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_xor_sync(all_lanes, sum, gap);
    row[31 - threadIdx.x] = sum;
}
CORRECT(store_after_a_shuffle) {
    const Device<int> row(32, 1);
    sum_in_place<<<1, 32>>>(row);
    return row.all_are(32);
}

struct Padded {
    char tag;
    double value;
};
__global__ void small_pieces(char* letters, Padded* records, bool* found) {
    letters[threadIdx.x] = 'a';
    records[threadIdx.x].value = 1;
    records[threadIdx.x + blockDim.x] = records[threadIdx.x];
    *found = true;
}
CORRECT(bytes_padding_and_equal_stores) {
    const Device<char> letters(33);
    const Device<Padded> records(66);
    const Device<char> found(1);
    small_pieces<<<1, 33>>>(letters, records, reinterpret_cast<bool*>(static_cast<char*>(found)));
    return letters.all_are('a') && records.host()[65].value == 1 && found.all_are(1);
}

__global__ void warp_functions(int* out) {
    const int lane = threadIdx.x;
    bool right = __shfl_sync(all_lanes, lane, 11, 8) == lane / 8 * 8 + 3;
    right &= __shfl_up_sync(all_lanes, 1.5 * lane, 3, 16) == 1.5 * (lane % 16 < 3 ? lane : lane - 3);
    right &= __shfl_down_sync(all_lanes, 1LL << lane, 5) == 1LL << (lane < 27 ? lane + 5 : lane);
    right &= __shfl_xor_sync(all_lanes, lane, 8, 8) == (lane / 8 % 2 == 1 ? lane - 8 : lane);
    right &= __match_any_sync(all_lanes, lane / 4) == 15u << lane / 4 * 4;
    right &= __all_sync(all_lanes, lane < 31) == 0 && __any_sync(all_lanes, lane == 31) != 0;
    right &= __syncthreads_count(lane < 5) == 5 && __syncthreads_or(lane == 3) && !__syncthreads_and(lane != 3);
#if __CUDA_ARCH__ >= 800
    right &= __reduce_min_sync(all_lanes, lane - 9) == -9 && __reduce_max_sync(all_lanes, 0u - lane) == ~0u;
#endif
    if (lane % 2 == 1) right &= __activemask() == 0xaaaaaaaa;
    out[lane] = right;
}
CORRECT(shuffles_and_votes) {
    const Device<int> out(32);
    warp_functions<<<1, 32>>>(out);
    return out.all_are(1);
}

__device__ int sum_over(cg::thread_group group, int* scratch, int value) {
    for (unsigned gap = group.size() / 2; gap > 0; gap /= 2) {
        scratch[group.thread_rank()] = value;
        group.sync();
        if (group.thread_rank() < gap) value += scratch[group.thread_rank() + gap];
        group.sync();
    }
    return value;
}
__global__ void groups(int* out) {
    __shared__ int scratch[64];
    const cg::thread_block block = cg::this_thread_block();
    const cg::thread_block_tile<8> tile = cg::tiled_partition<8>(block);
    const int whole = sum_over(block, scratch, 1);
    const int part = sum_over(tile, scratch + tile.meta_group_rank() * 8, 1);
    bool right = (block.thread_rank() != 0 || whole == 64) && (tile.thread_rank() != 0 || part == 8);
    right &= cg::reduce(tile, static_cast<int>(tile.thread_rank()), cg::plus<int>()) == 28;
    right &= tile.ballot(tile.thread_rank() < 2) == 3 && tile.shfl(threadIdx.x, 1) == threadIdx.x / 8 * 8 + 1;
    if (threadIdx.x % 4 == 1) right &= cg::coalesced_threads().thread_rank() == threadIdx.x % 32 / 4;
    out[threadIdx.x] = right;
}
CORRECT(cooperative_groups_in_a_block) {
    const Device<int> out(64);
    groups<<<1, 64>>>(out);
    return out.all_are(1);
}
