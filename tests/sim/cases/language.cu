// The ways that people write kernels, launches and variables.

#include <cooperative_groups/reduce.h>
#include <cuda.h>
#include <cuda_profiler_api.h>
#include <device_launch_parameters.h>

#include <string>

#include "cases.cuh"

namespace outer::inner {

template <class T, int Factor = 2>
__global__ void __launch_bounds__(64, 1) scale(T* __restrict__ data, T offset = T()) {
    data[threadIdx.x] = data[threadIdx.x] * Factor + offset;
}
template <>
__global__ void scale<int, 0>(int* __restrict__ data, int) {
    data[threadIdx.x] = 1;
}

}  // namespace outer::inner

static __global__ void bump(int* data, const int* amount);
extern "C" __global__ void bump_by_one(int data[]) { data[threadIdx.x] += 1; }
static __global__ void bump(int* data, const int* amount) { data[threadIdx.x] += amount == nullptr ? 1 : *amount; }
static __global__ void bump(int* data, float) { data[threadIdx.x] += 1; }

#define LAUNCH(kernel, ...) kernel<<<1, 4>>>(__VA_ARGS__)

CORRECT(spellings_of_a_launch) {
    const Device<int> buffer(4, 9);
    int* data = buffer;
    void (*table[])(int*) = {bump_by_one};
    // clang-format off
    ::outer::inner::scale<int, 0><<<1, 4>>>(data, 0);
    outer::inner::scale << < 1, 4 >> > (data);
    outer::inner::scale<int, (3 > 2) + 2>
        <<<dim3(1, 1),
           8 >> 1, 0,
           0>>>
        (data, 1);
    if (data) LAUNCH(bump, data, static_cast<const int*>(NULL)); else bump<<<1, 1>>>(data, 0.f);
    if (data) (*table[0])<<<1, 4>>>(data);
    table[0]<<<std::vector<std::vector<int>>(1).size(), 4>>>(buffer);
    // clang-format on
    void* arguments[] = {&data};
    cudaLaunchKernel((void*)bump_by_one, dim3(1), dim3(4), arguments);
    bump<<<1, 4>>>(data, 1.f);
    return buffer.all_are(12) && std::string("k<<<1, 1>>>()").size() == 13;
}

struct Vector {
    float x, y;
    __host__ __device__ Vector() {}
    __host__ __device__ Vector(float a, float b) : x{a}, y(b) {}
    __device__ Vector operator+(const Vector& other) const { return {x + other.x, y + other.y}; }
};

template <class T>
struct DynamicArray {
    __device__ operator T*() {
        extern __shared__ __align__(16) unsigned char raw_bytes[];
        return reinterpret_cast<T*>(raw_bytes);
    }
};

__shared__ int at_file_scope;
__constant__ float weights[2] = {1, 2}, bias = 3;
static __device__ int lookup[] = {4, 5};

template <class T, int Size>
__global__ void many_variables(T* out) {
    static __shared__ T first[Size][2], second[Size];
    volatile __shared__ T single;
    __shared__ Vector vectors[Size];
    __shared__ struct { int a, b; } unnamed;
    T* dynamic = DynamicArray<T>();

    const unsigned me = threadIdx.x;
    const auto put = [=](T value) { first[me][1] = second[me] = dynamic[me] = value; };
    put(1);
    vectors[me] = Vector(1, 0) + Vector(0, 1);
    if (me == 0) single = at_file_scope = unnamed.b = 1;
    __syncthreads();
    const unsigned other = Size - 1 - me;
    out[me] = first[other][1] + second[other] + dynamic[other] + vectors[other].y + single + at_file_scope + unnamed.b +
              weights[1] + bias + lookup[1] + sizeof second / sizeof(T);
}
CORRECT(spellings_of_a_variable) {
    const Device<float> singles(8);
    const Device<double> doubles(4);
    const float new_bias = 13;
    many_variables<float, 8><<<1, 8, 8 * sizeof(float)>>>(singles);
    cudaMemcpyToSymbol(bias, &new_bias, sizeof new_bias);
    many_variables<double, 4><<<1, 4, 4 * sizeof(double)>>>(doubles);
    return singles.all_are(25) && doubles.all_are(31);
}

__device__ __noinline__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ int twice(int x) { return 2 * x; }
__device__ int (*chosen)(int) = twice;

struct Shape {
    __device__ virtual int sides() const { return 0; }
};
struct Square final : Shape {
    __device__ int sides() const override { return 4; }
};

__global__ void plain_cpp(int* out) {
    static int calls;
    static const int primes[] = {2, 3, 5, 7};
    atomicAdd(&calls, 1);
    Shape* shape = new Square;
    int* scratch = static_cast<int*>(malloc(4 * sizeof(int)));
    memcpy(scratch, primes, sizeof primes);
    int rounds = 0;
    do ++rounds;
    while (rounds < 3);
    out[threadIdx.x] = fibonacci(10) + chosen(scratch[out[threadIdx.x]]) + shape->sides() + rounds + min(1u, 2) + __func__[0];
    free(scratch);
    delete static_cast<Square*>(shape);
}
CORRECT(ordinary_cpp_in_a_kernel) {
    const Device<int> out(3, 3);
    plain_cpp<<<1, 3>>>(out);
    return out.all_are(55 + 14 + 4 + 3 + 1 + 'p');
}

__global__ void indices(int* out) {
    const dim3 block = blockDim;
    const uint3 thread = threadIdx;
    const unsigned in_block = (thread.z * block.y + thread.y) * block.x + thread.x;
    const unsigned i = ((blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x) * 30 + in_block;
    out[i] = i;
}
CORRECT(three_dimensions) {
    const Device<int> out(24 * 30);
    indices<<<dim3(2, 3, 4), dim3(5, 3, 2)>>>(out);
    return out.host() == counting(24 * 30);
}

#ifdef KERNELAB_SIMULATED  // or a GPU would set up managed memory for every case in this file
__managed__ int managed_count = 1;
__global__ void add_all(const int* values) { atomicAdd(&managed_count, values[threadIdx.x]); }
CORRECT(managed_memory_filled_by_the_c_library, simulator_only) {
    int* values = nullptr;
    cudaMallocManaged(&values, 2 * sizeof(int));
    sscanf("0 6", "%d %d", &values[0], &values[1]);
    add_all<<<1, 2>>>(values);
    cudaFree(values);
    return managed_count == 7;
}
#endif

template <class... Rest>
__global__ void by_reference(int& first, int (&pair)[2], int (*rows)[2], Rest&... rest) {
    first = pair[1] = rows[1][0] = 8;
    ((rest = 8), ...);
}
CORRECT(reference_parameters) {
    const Device<int> buffer(4, 0);
    int* data = buffer;
    auto* rows = reinterpret_cast<int(*)[2]>(data);
    by_reference<<<1, 1>>>(data[0], rows[0], rows, data[3]);
    return buffer.all_are(8);
}

__global__ void tiles_of_two_warps(int* out) {
    namespace groups = cooperative_groups;
    __shared__ groups::block_tile_memory<256> room;
    __shared__ int ranks[256];
    const auto tile = groups::tiled_partition<64>(groups::this_thread_block(room));
    ranks[threadIdx.x] = tile.thread_rank();
    tile.sync();
    const int sum = groups::reduce(tile, ranks[threadIdx.x ^ 32], groups::plus<int>());
    const int last = tile.shfl(threadIdx.x, 63) - 64 * tile.meta_group_rank();
    out[threadIdx.x] = sum + last + 10'000 * (tile.any(tile.thread_rank() == 40) && !tile.all(threadIdx.x % 64));
}
CORRECT(tiles_larger_than_a_warp) {
    const Device<int> out(256);
    tiles_of_two_warps<<<1, 256>>>(out);
    return out.all_are(63 * 64 / 2 + 63 + 10'000);
}

__global__ void divide_wide(long long* value, long long divisor) {
    const __int128 square = static_cast<__int128>(*value) * *value;
    *value = square / divisor + square % divisor + static_cast<long long>(static_cast<double>(square) / 0x1p78);
}
CORRECT(integers_of_128_bits) {
    const Device<long long> value(1, (1LL << 40) + 1);
    divide_wide<<<1, 1>>>(value, 1LL << 30);
    return value.all_are((1LL << 50) + (1 << 11) + 1 + 4);
}
