// Mistakes with addresses.

#undef NDEBUG
#include <cassert>
#include <cstring>
#include <new>

#include "cases.cuh"

__global__ void increment(const int* in, int* out, int size) {
    const int i = global_index();
    if (i >= size) return;
    const int value = in[i];  // FAULT freed_buffer host_array_argument null_argument static_array_argument never_uploaded
    out[i] = value + 1;       // FAULT size_in_elements
}

__global__ void double_all(int* data, int size, bool wrong) {
    const int i = global_index();
    if (wrong || i < size) data[i] *= 2;  // FAULT no_bounds_guard
}
MISTAKE(no_bounds_guard, "out-of-bounds") {
    const Device<int> data(1000, 3);
    double_all<<<4, 256>>>(data, 1000, wrong);
    return data.all_are(6);
}

__global__ void differences(const int* in, int* out, bool wrong) {
    const int i = global_index();
    out[i] = wrong || i > 0 ? in[i] - in[i - 1] : 1;  // FAULT neighbour_of_the_border
}
MISTAKE(neighbour_of_the_border, "out-of-bounds") {
    const Device<int> in(counting(64, 1)), out(64);
    differences<<<1, 64>>>(in, out, wrong);
    return out.all_are(1);
}

MISTAKE(size_in_elements, "out-of-bounds") {
    const Device<int> in(100, 1), out(wrong ? 25 : 100);
    increment<<<1, 128>>>(in, out, 100);
    return out.all_are(2);
}

MISTAKE(null_argument, "out-of-bounds") {
    const Device<int> in(100, 1), out(100);
    increment<<<1, 128>>>(wrong ? nullptr : static_cast<int*>(in), out, 100);
    return out.all_are(2);
}

__global__ void wrapped_index(const int* in, int* out, unsigned back) {
    out[threadIdx.x] = in[threadIdx.x - back];  // FAULT unsigned_index_wraps
}
MISTAKE(unsigned_index_wraps, "out-of-bounds") {
    const Device<int> in(32, 1), out(32);
    wrapped_index<<<1, 32>>>(in, out, wrong ? 1 : 0);
    return out.all_are(1);
}

__global__ void rotate_dynamic(int* data) {
    extern __shared__ int ring[];
    ring[threadIdx.x] = data[threadIdx.x];  // FAULT dynamic_shared_unsized
    __syncthreads();
    data[threadIdx.x] = ring[(threadIdx.x + 1) % blockDim.x];
}
MISTAKE(dynamic_shared_unsized, "out-of-bounds") {
    const Device<int> data(64, 5);
    rotate_dynamic<<<1, 64, wrong ? 0 : 64 * sizeof(int)>>>(data);
    return data.all_are(5);
}

__global__ void tile_row(int* out, int shift) {
    __shared__ int tile[4][8];
    if (threadIdx.x < 8) tile[1][threadIdx.x] = 7;
    __syncthreads();
    if (threadIdx.x < 8) tile[0][threadIdx.x + shift] = 7;  // FAULT inner_index_of_a_tile
    out[threadIdx.x] = tile[1][7];
}
MISTAKE(inner_index_of_a_tile, "out-of-bounds") {
    const Device<int> out(32);
    tile_row<<<1, 32>>>(out, wrong ? 1 : 0);
    return out.all_are(7);
}

__global__ void local_window(int* out, int count) {
    int window[4];
    for (int i = 0; i < count; ++i) window[i] = i + 1;  // FAULT local_array
    out[threadIdx.x] = window[out[threadIdx.x]];
}
MISTAKE(local_array, "out-of-bounds") {
    const Device<int> out(32, 2);
    local_window<<<1, 32>>>(out, wrong ? 5 : 4);
    return out.all_are(3);
}

__device__ void fill(int* values, int count) {
    for (int i = 0; i < count; ++i) values[i] = i + 1;  // FAULT local_array_through_a_pointer
}
__global__ void filled_window(int* out, int count) {
    int window[4];
    fill(window, count);
    out[threadIdx.x] = window[out[threadIdx.x]];
}
MISTAKE(local_array_through_a_pointer, "out-of-bounds") {
    const Device<int> out(32, 2);
    filled_window<<<1, 32>>>(out, wrong ? 5 : 4);
    return out.all_are(3);
}

MISTAKE(freed_buffer, "use-after-free") {
    int* in = nullptr;
    cudaMalloc(&in, 400);
    cudaMemset(in, 0, 400);
    const Device<int> out(100);
    if (wrong) cudaFree(in);
    increment<<<1, 128>>>(in, out, 100);
    if (!wrong) cudaFree(in);
    return out.all_are(1);
}

MISTAKE(freed_twice, "use-after-free") {
    int* buffer = nullptr;
    cudaMalloc(&buffer, 400);
    if (wrong) cudaFree(buffer);
    return cudaFree(buffer) == cudaSuccess;  // FAULT freed_twice
}

__global__ void sum_of_four(const float* in, float* out) {
    const float4 v = *reinterpret_cast<const float4*>(in + 4 * threadIdx.x);  // FAULT float4_off_its_alignment
    out[threadIdx.x] = v.x + v.y + v.z + v.w;
}
MISTAKE(float4_off_its_alignment, "misaligned") {
    const Device<float> in(132, 1), out(32);
    sum_of_four<<<1, 32>>>(in + (wrong ? 2 : 4), out);
    return out.all_are(4);
}

__global__ void doubles_after_ints(double* out, int ints) {
    extern __shared__ int words[];
    double* values = reinterpret_cast<double*>(words + ints);
    values[threadIdx.x] = 1;  // FAULT doubles_after_an_odd_int
    __syncthreads();
    out[threadIdx.x] = values[31 - threadIdx.x];
}
MISTAKE(doubles_after_an_odd_int, "misaligned") {
    const Device<double> out(32);
    doubles_after_ints<<<1, 32, 512>>>(out, wrong ? 3 : 4);
    return out.all_are(1);
}

__global__ void add_up(int* total) {
    atomicAdd(total, 1);  // FAULT total_not_cleared
}
MISTAKE(total_not_cleared, "uninitialized-read") {
    const Device<int> total(1);
    if (!wrong) cudaMemset(total, 0, sizeof(int));
    add_up<<<2, 32>>>(total);
    return total.all_are(64);
}

MISTAKE(never_uploaded, "uninitialized-read") {
    const std::vector<int> values(100, 0);
    const Device<int> in(100), copy(100), out(100);
    cudaMemcpy(in, values.data(), wrong ? 100 : 100 * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemcpy(copy, in, 100 * sizeof(int), cudaMemcpyDeviceToDevice);
    increment<<<1, 128>>>(copy, out, 100);
    return out.all_are(1);
}

__global__ void ragged_tile(int* out, int size, bool wrong) {
    __shared__ int tile[32];
    if (global_index() < size || !wrong) tile[threadIdx.x] = 0;
    __syncthreads();
    out[global_index()] = tile[31 - threadIdx.x];  // FAULT ragged_tile_unfilled
}
MISTAKE(ragged_tile_unfilled, "uninitialized-read") {
    const Device<int> out(64);
    ragged_tile<<<2, 32>>>(out, 50, wrong);
    return out.all_are(0);
}

MISTAKE(host_array_argument, "host-pointer-on-device") {
    const std::vector<int> values(100, 1);
    const Device<int> in(values), out(100);
    increment<<<1, 128>>>(wrong ? values.data() : static_cast<int*>(in), out, 100);
    return out.all_are(2);
}

MISTAKE(static_array_argument, "host-pointer-on-device") {
    static int values[100];
    const Device<int> in(100, 0), out(100);
    increment<<<1, 128>>>(wrong ? values : static_cast<int*>(in), out, 100);
    return out.all_are(1);
}

__device__ int device_values[100];
__global__ void first_plus_one(const int* in, int* out) {
    out[threadIdx.x] = *in + 1;  // FAULT address_of_a_device_variable constant_array_argument
}
MISTAKE(address_of_a_device_variable, "host-pointer-on-device") {
    void* in = device_values;
    if (!wrong) cudaGetSymbolAddress(&in, device_values);
    const Device<int> out(100);
    first_plus_one<<<1, 100>>>(static_cast<int*>(in), out);
    return out.all_are(1);
}

MISTAKE(plain_copy_to_a_symbol, "bad-copy") {
    const int values[100] = {};
    void* to = device_values;
    if (wrong) cudaMemcpy(to, values, sizeof values, cudaMemcpyHostToDevice);  // FAULT plain_copy_to_a_symbol
    if (!wrong) cudaMemcpyToSymbol(device_values, values, sizeof values);
    return cudaGetLastError() == cudaSuccess;
}

struct View {
    const int* data;
    int size;
};
__global__ void last_of(View view, int* out) {
    *out = view.data[view.size - 1];  // FAULT host_pointer_in_a_struct
}
MISTAKE(host_pointer_in_a_struct, "host-pointer-on-device") {
    const int values[2] = {4, 4};
    const Device<int> in(2, 4), out(1);
    last_of<<<1, 1>>>({wrong ? values : static_cast<int*>(in), 2}, out);
    return out.all_are(4);
}

MISTAKE(host_reads_the_device, "device-pointer-on-host") {
    const Device<int> data(1, 9);
    return (wrong ? *data : data.host()[0]) == 9;  // FAULT host_reads_the_device
}

MISTAKE(memcpy_from_the_device, "device-pointer-on-host") {
    const Device<int> data(100, 9);
    std::vector<int> values = data.host();
    if (wrong) std::memcpy(values.data(), data, 100 * sizeof(int));  // FAULT memcpy_from_the_device
    return values[99] == 9;
}

MISTAKE(allocation_into_the_device, "device-pointer-on-host") {
    const Device<int*> rows(1);
    int* row = nullptr;
    cudaMalloc(wrong ? rows : &row, 400);  // FAULT allocation_into_the_device
    return cudaFree(row) == cudaSuccess;
}

MISTAKE(constant_array_argument, "host-pointer-on-device") {
    static const int values[1] = {4};
    const Device<int> in(1, 4), out(1);
    first_plus_one<<<1, 1>>>(wrong ? values : static_cast<int*>(in), out);
    return out.all_are(5);
}

MISTAKE(copy_past_a_vector, "bad-copy") {
    const Device<int> data(100, 9);
    std::vector<int> values = counting(wrong ? 25 : 100);
    cudaMemcpyAsync(values.data(), data, 400, cudaMemcpyDeviceToHost);  // FAULT copy_past_a_vector
    return cudaDeviceSynchronize() == cudaSuccess && values[0] == 9;
}

MISTAKE(copy_the_wrong_way, "bad-copy") {
    const Device<int> data(8, 9);
    int values[8] = {};
    void* to = wrong ? static_cast<int*>(data) : values;
    const void* from = wrong ? values : static_cast<int*>(data);
    cudaMemcpy(to, from, sizeof values, cudaMemcpyDeviceToHost);  // FAULT copy_the_wrong_way
    return values[7] == 9;
}

MISTAKE(copy_past_the_allocation, "bad-copy") {
    const std::vector<double> values(100);
    const Device<float> data(wrong ? 100 : 200);
    cudaMemcpy(data, values.data(), 800, cudaMemcpyHostToDevice);  // FAULT copy_past_the_allocation
    return cudaGetLastError() == cudaSuccess;
}

MISTAKE(copy_past_a_host_array, "bad-copy") {
    const Device<int> data(16, 9);
    static int values[8];
    const std::size_t bytes = (wrong ? 16 : 8) * sizeof(int);
    cudaMemcpy(values, data, bytes, cudaMemcpyDeviceToHost);  // FAULT copy_past_a_host_array
    return values[7] == 9;
}

MISTAKE(block_of_4096, "bad-launch") {
    const Device<int> data(4096, 3);
    double_all<<<wrong ? 1 : 4, wrong ? 4096 : 1024>>>(data, 4096, false);  // FAULT block_of_4096
    return cudaGetLastError() == cudaSuccess && data.all_are(6);
}

MISTAKE(kernel_called_like_a_function, "bad-launch") {
    const Device<int> data(32, 3);
    void (*volatile const pointer)(int*, int, bool) = double_all;
    if (wrong) pointer(data, 32, false);  // FAULT kernel_called_like_a_function
    const cudaError_t error = cudaGetLastError();
    double_all<<<1, 32>>>(data, 32, false);
    return error == (wrong ? cudaErrorMissingConfiguration : cudaSuccess) && data.all_are(6);
}

__global__ void fold_by_parity(int* even, int* odd, int evens, int odds) {
    const int t = threadIdx.x;
    if (t % 2 == 0) {
        even[t % evens] = 2 * even[t % evens] + 1;
    } else {
        odd[t % odds] = 2 * odd[t % odds] + 1;  // FAULT race_in_one_of_two_like_arms
    }
}

MISTAKE(race_in_one_of_two_like_arms, "race") {
    const Device<int> even(32, 0);
    const Device<int> odd(32, 0);
    fold_by_parity<<<1, 32>>>(even, odd, 32, wrong ? 4 : 32);
    return even.host()[30] == 1 && odd.host()[31] == 1;
}

MISTAKE(shared_past_its_limit, "bad-launch") {
    const Device<int> data(64, 5);
    if (!wrong) cudaFuncSetAttribute(rotate_dynamic, cudaFuncAttributeMaxDynamicSharedMemorySize, 60'000);
    rotate_dynamic<<<1, 64, 60'000>>>(data);  // FAULT shared_past_its_limit
    return cudaGetLastError() == cudaSuccess && data.all_are(5);
}

__global__ void insist(int value) {
    assert(value == 1);  // FAULT failed_assertion
}
MISTAKE(failed_assertion, "assertion") {
    insist<<<1, 2>>>(wrong ? 0 : 1);
    return cudaDeviceSynchronize() == cudaSuccess;
}

__global__ void divide(int* data, int divisor) {
    *data /= divisor;  // FAULT division_by_zero
}
MISTAKE(division_by_zero, "crash") {
    const Device<int> data(1, 8);
    divide<<<1, 1>>>(data, wrong ? 0 : 2);
    return data.all_are(4);
}

struct Shape {
    __host__ __device__ virtual int corners() const { return 4; }
};
__global__ void make_shape(Shape* shape) { new (shape) Shape; }
__global__ void count_corners(const Shape* shape, int* out) {
    *out = shape->corners();  // FAULT virtual_call_on_a_copy
}
MISTAKE(virtual_call_on_a_copy, "host-pointer-on-device") {
    const Device<Shape> shape(1, Shape());
    const Device<int> out(1);
    if (!wrong) make_shape<<<1, 1>>>(shape);
    count_corners<<<1, 1>>>(shape, out);
    return out.all_are(4);
}

MISTAKE(copy_to_an_array_handle, "bad-copy") {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    const int values[8] = {};
    cudaArray_t array = nullptr;
    cudaMallocArray(&array, &format, 8, 1);
    if (wrong) cudaMemcpy(array, values, 32, cudaMemcpyHostToDevice);  // FAULT copy_to_an_array_handle
    if (!wrong) cudaMemcpy2DToArray(array, 0, 0, values, 32, 32, 1, cudaMemcpyHostToDevice);
    return cudaFreeArray(array) == cudaSuccess && cudaGetLastError() == cudaSuccess;
}

__global__ void read_at(const int* in, int index, int* out) {
    *out = in[index];  // FAULT far_index_after_many_allocations
}
MISTAKE(far_index_after_many_allocations, "out-of-bounds") {
    for (int i = 0; i < 600; ++i) const Device<int> passing(1);
    const Device<int> in(1, 3), neighbour(1 << 20, 3), out(1);
    read_at<<<1, 1>>>(in, wrong ? 1 << 20 : 0, out);
    return out.all_are(3);
}

CORRECT(a_word_that_is_partly_written) {
    const Device<int> in(1), out(1);
    cudaMemset(in, 0, 1);
    read_at<<<1, 1>>>(in, 0, out);
    return out.host()[0] % 256 == 0;
}
