// Mistakes that optimized code hides, and correct code that looks like them.

#include <cstdlib>

#include "cases.cuh"

__global__ void cube_plane(int* out, int plane, int row) {
    __shared__ int cube[2][4][32];
    cube[plane][row][threadIdx.x] = 1;  // FAULT middle_index_of_a_cube outer_index_of_a_cube
    out[threadIdx.x] = cube[plane][row][threadIdx.x] * out[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] += cube[plane][row][0];
}
MISTAKE(middle_index_of_a_cube, "out-of-bounds") {
    const Device<int> out(32, 1);
    cube_plane<<<1, 32>>>(out, 0, wrong ? 4 : 3);
    return out.all_are(2);
}
MISTAKE(outer_index_of_a_cube, "out-of-bounds") {
    const Device<int> out(32, 1);
    cube_plane<<<1, 32>>>(out, wrong ? 2 : 1, 3);
    return out.all_are(2);
}

struct Body {
    int position[3];
    int velocity[3];
};
__global__ void count_axis(Body* bodies, int axis, int* out) {
    atomicAdd(&bodies[threadIdx.x].position[axis], 1);  // FAULT index_of_a_member
    out[threadIdx.x] = bodies[threadIdx.x].position[2];
}
MISTAKE(index_of_a_member, "out-of-bounds") {
    const Device<Body> bodies(32, Body{});
    const Device<int> out(32);
    count_axis<<<1, 32>>>(bodies, wrong ? 3 : 2, out);
    return out.all_are(1);
}

// The launch is too long to be rehearsed whole.
__global__ void halo_of_the_last_block(int* total, int halo) {
    __shared__ int rows[2][32];
    const int column = threadIdx.x + (blockIdx.x == gridDim.x - 1 ? halo : 0);
    rows[0][column] = 1;  // FAULT row_in_the_last_block
    __syncthreads();
    atomicAdd(total, rows[0][31]);
}
MISTAKE(row_in_the_last_block, "out-of-bounds") {
    const Device<int> total(1, 0);
    halo_of_the_last_block<<<30'000, 32>>>(total, wrong ? 1 : 0);
    return total.all_are(30'000 * 32);
}

__device__ __noinline__ void number(int* values, int count, int step) {
    for (int i = 0; i < count; ++i) values[i * step] = i;  // FAULT local_array_into_its_neighbour
}
__global__ void two_windows(int* out, int step) {
    int left[4], right[4];
    number(right, 4, 1);
    number(left, 4, step);
    out[threadIdx.x] = left[3] + right[3];
}
MISTAKE(local_array_into_its_neighbour, "out-of-bounds") {
    const Device<int> out(32);
    two_windows<<<1, 32>>>(out, wrong ? 2 : 1);
    return out.all_are(6);
}

__global__ void sum_of_rounds(int* out, int rounds, bool wrong) {
    int sum;
    if (!wrong) sum = 0;
    for (int i = 0; i < rounds; ++i) sum += out[threadIdx.x];  // FAULT unset_scalar
    out[threadIdx.x] = sum;
}
MISTAKE(unset_scalar, "uninitialized-read") {
    const Device<int> out(32, 2);
    sum_of_rounds<<<1, 32>>>(out, 3, wrong);
    return out.all_are(6);
}

__global__ void value_of_each_round(int* out, int rounds, int rounds_that_set) {
    for (int i = 0; i < rounds; ++i) {
        int value;
        if (i < rounds_that_set) value = 1;
        out[threadIdx.x] += value;  // FAULT unset_in_a_later_round
    }
}
MISTAKE(unset_in_a_later_round, "uninitialized-read") {
    const Device<int> out(32, 0);
    value_of_each_round<<<1, 32>>>(out, 2, wrong ? 1 : 2);
    return out.all_are(2);
}

__global__ void register_tile(int* out, int columns) {
    int sums[2][3];
    for (int row = 0; row < 2; ++row) {
        for (int column = 0; column < columns; ++column) sums[row][column] = row;
    }
    out[threadIdx.x] = sums[1][2];  // FAULT unset_element_of_a_tile
}
MISTAKE(unset_element_of_a_tile, "uninitialized-read") {
    const Device<int> out(32);
    register_tile<<<1, 32>>>(out, wrong ? 2 : 3);
    return out.all_are(1);
}

__global__ void fill_members(int4* items, bool wrong) {
    items[threadIdx.x].x = items[threadIdx.x].y = items[threadIdx.x].z = 1;
    if (!wrong) items[threadIdx.x].w = 1;
}
__global__ void copy_items(const int4* from, int4* to) { to[threadIdx.x] = from[threadIdx.x]; }
__global__ void add_members(const int4* items, int* out) {
    const int4 item = items[threadIdx.x];  // FAULT unset_member_through_a_copy
    out[threadIdx.x] = item.x + item.y + item.z + item.w;
}
MISTAKE(unset_member_through_a_copy, "uninitialized-read") {
    const Device<int4> items(32), copies(32);
    const Device<int> out(32);
    fill_members<<<1, 32>>>(items, wrong);
    copy_items<<<1, 32>>>(items, copies);
    add_members<<<1, 32>>>(copies, out);
    return out.all_are(4);
}

__global__ void borrow_a_local(int* out, int partner) {
    __shared__ const int* windows[32];
    const int window[2] = {out[threadIdx.x], 5};
    windows[threadIdx.x] = window;
    __syncthreads();
    out[threadIdx.x] = windows[threadIdx.x ^ partner][1];  // FAULT local_of_another_thread
}
MISTAKE(local_of_another_thread, "out-of-bounds") {
    const Device<int> out(32, 0);
    borrow_a_local<<<1, 32>>>(out, wrong ? 1 : 0);
    return out.all_are(5);
}

__device__ void make_weights(int** weights, bool wrong) {
    int own[2];
    if (wrong) *weights = own;
    (*weights)[0] = (*weights)[1] = 3;
}
__global__ void use_weights(int* out, bool wrong) {
    int room[2];
    int* weights = room;
    make_weights(&weights, wrong);
    out[threadIdx.x] = weights[out[threadIdx.x]];  // FAULT local_of_a_returned_function
}
MISTAKE(local_of_a_returned_function, "out-of-bounds") {
    const Device<int> out(32, 1);
    use_weights<<<1, 32>>>(out, wrong);
    return out.all_are(3);
}

__global__ void member_by_number(int* out, int member) {
    const int2 pair = make_int2(out[threadIdx.x], 6);
    out[threadIdx.x] = (&pair.x)[member];  // FAULT past_a_local_struct
}
MISTAKE(past_a_local_struct, "out-of-bounds") {
    const Device<int> out(32, 1);
    member_by_number<<<1, 32>>>(out, wrong ? 2 : 1);
    return out.all_are(6);
}

__global__ void count_in_a_copy(int* total, bool wrong) {
    int copy = 0;
    atomicAdd(wrong ? &copy : total, 1);  // FAULT atomic_on_a_local
}
MISTAKE(atomic_on_a_local, "out-of-bounds") {
    const Device<int> total(1, 0);
    count_in_a_copy<<<1, 32>>>(total, wrong);
    return total.all_are(32);
}

__global__ void vector_of_a_local(int* out, int start) {
    alignas(16) int values[8] = {};
    values[out[threadIdx.x]] = 3;
    const int4 four = *reinterpret_cast<int4*>(values + start);  // FAULT misaligned_local
    out[threadIdx.x] = four.x + four.y + four.z + four.w;
}
MISTAKE(misaligned_local, "misaligned") {
    const Device<int> out(32, 4);
    vector_of_a_local<<<1, 32>>>(out, wrong ? 1 : 4);
    return out.all_are(3);
}

struct Padded {
    char tag;
    double value;
    int unused[2];
};
struct Nibbles {
    unsigned low : 4, high : 4;
};
__global__ void harmless_locals(int* out, Padded* items) {
    __shared__ int tile[4][8];
    (&tile[0][0])[threadIdx.x] = 1;  // as one row
    __syncthreads();
    const int* before = &tile[1][static_cast<int>(threadIdx.x % 8) - 1];  // only an address
    int sum = threadIdx.x % 8 != 0 ? *before : 1;
    for (const int* each = tile[2]; each != &tile[2][blockDim.x / 4]; ++each) sum += *each;

    int leaders;
    if (threadIdx.x == 0) leaders = 10;
    sum += __shfl_sync(all_lanes, leaders, 0);

    Nibbles nibbles[2];
    nibbles[sum % 2].low = 0;
    sum += nibbles[sum * sum % 2].low;

    Padded item;
    item.tag = 'a';
    item.value = 100;
    items[threadIdx.x] = item;
    out[threadIdx.x] = sum + static_cast<int>(item.value);
}
CORRECT(locals_and_rows_that_only_look_wrong) {
    const Device<int> out(32);
    const Device<Padded> items(32);
    harmless_locals<<<1, 32>>>(out, items);
    return out.all_are(119);
}

struct Span {
    int ends[2];
    int step;
};
__device__ Span span_of(int kind) {
    if (kind == 0) {
        Span none{{0, 0}, 1};
        return none;
    }
    Span some;
    some.ends[0] = some.step = 1;
    some.ends[1] = 4;
    return some;
}
__global__ void names_for_one_place(int* out, int rounds) {
    int sum = 0;
    for (int round = 0; round < rounds; ++round) {
        const auto [ends, step] = span_of(round);
        union {
            int word;
            char bytes[4];
        };
        word = ends[1] - ends[0] + step;
        sum += bytes[out[threadIdx.x]];
    }
    out[threadIdx.x] = sum;
}
CORRECT(locals_that_share_a_place) {
    const Device<int> out(32, 0);
    names_for_one_place<<<1, 32>>>(out, 2);
    return out.all_are(1 + 4);
}

struct Counter {
    __device__ virtual int step() const { return 1; }
};
__device__ Counter* kept_counter;
__device__ int* kept_block;
__device__ int runs;
__global__ void make_counter() {
    kept_counter = new Counter;
    kept_block = static_cast<int*>(malloc(6 << 20));
}
__global__ void act_once(int* out, int index) {
    int steps[2] = {};
    steps[index] = kept_counter->step();
    free(kept_block);
    kept_block = static_cast<int*>(malloc(1 << 20));
    runs += steps[1];
    atomicAdd(out, kept_block != nullptr ? runs : 100);
}
CORRECT(a_rehearsal_leaves_no_trace) {
    const Device<int> out(1, 0);
    make_counter<<<1, 1>>>();
    for (int i = 0; i < 3; ++i) act_once<<<1, 1>>>(out, 1);
    return out.all_are(1 + 2 + 3);
}

__global__ void count_in_managed_memory(int* total, int index) {
    int ones[2] = {1, 1};
    atomicAdd(total, ones[index]);
}
CORRECT(a_rehearsal_leaves_managed_memory_alone, simulator_only) {
    int* total = nullptr;
    cudaMallocManaged(&total, sizeof(int));
    *total = 0;
    count_in_managed_memory<<<2, 32>>>(total, 1);
    cudaDeviceSynchronize();
    const bool is_right = *total == 64;
    return cudaFree(total) == cudaSuccess && is_right;
}

// Rehearsed from its last block, each would wait for one that has not started.
__global__ void pass_along(int* turn, int* out, int rounds) {
    int counts[2] = {};
    for (int i = 0; i < rounds; ++i) ++counts[(i + *out) % 2];
    while (atomicAdd(turn, 0) != static_cast<int>(blockIdx.x)) {
    }
    atomicAdd(turn, counts[0] / counts[1]);
}
CORRECT(blocks_in_turn_are_no_deadlock, simulator_only) {
    const Device<int> turn(1, 0), out(1, 0);
    pass_along<<<400, 1>>>(turn, out, 1000);
    return turn.all_are(400);
}
