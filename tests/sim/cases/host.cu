// Host code: its own buffers, and its use of memory that it shares with the device.

#include <algorithm>
#include <atomic>
#include <cassert>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <sstream>
#include <thread>

#include "cases.cuh"

namespace {

constexpr int size = 100;
constexpr std::size_t bytes = size * sizeof(int);

__device__ int factor;

__global__ void number(int* data, int count = size) {
    if (global_index() < count) data[global_index()] = global_index();
}

__global__ void multiply(int* data) { data[threadIdx.x] *= factor; }

__global__ void add_up(const int* data, int* total) {
    const int value = data[threadIdx.x];  // FAULT managed_input_half_set pinned_upload_half_set
    atomicAdd(total, value);              // FAULT managed_total_not_cleared
}

__global__ void publish(int* data, volatile int* flag, bool fences) {
    *data = 7;
    if (fences) __threadfence_system();
    *flag = 1;
}

__global__ void count_arrivals(int* count) { atomicAdd_system(count, 1); }

// Out of line, so that only the pointer tells where the buffer ends.
[[gnu::noinline]] void count_into(int* data, int first, int end) {
    for (int i = first; i < end; ++i) {
        // clang-format off
        data[i] = i;  // FAULT past_a_heap_block before_a_heap_block past_a_grown_block past_a_local past_a_global past_pinned_memory past_a_variable_length
        // clang-format on
    }
}

[[gnu::noinline]] int sum_of(const int* data, int count = size) {
    int sum = 0;
    for (int i = 0; i < count; ++i) sum += data[i];  // FAULT vector_used_after_it_moved registered_read_early
    return sum;
}

constexpr int whole_sum = size * (size - 1) / 2;

using Owned = std::unique_ptr<int[], cudaError_t (*)(void*)>;

Owned pinned(int count = size) {
    int* data = nullptr;
    cudaMallocHost(&data, count * sizeof(int));
    return {data, cudaFreeHost};
}

Owned managed(int count = size) {
    int* data = nullptr;
    cudaMallocManaged(&data, count * sizeof(int));
    return {data, cudaFree};
}

}  // namespace

MISTAKE(past_a_heap_block, "out-of-bounds") {
    int* data = static_cast<int*>(std::malloc(wrong ? size : bytes));
    count_into(data, 0, size);
    const bool right = sum_of(data) == whole_sum;
    std::free(data);
    return right;
}

MISTAKE(before_a_heap_block, "out-of-bounds") {
    const std::unique_ptr<int[]> data(new int[size]);
    count_into(data.get(), wrong ? -1 : 0, size);
    return sum_of(data.get()) == whole_sum;
}

MISTAKE(past_a_grown_block, "out-of-bounds") {
    int* data = nullptr;
    for (int count = 1; count <= size; ++count) {
        data = static_cast<int*>(std::realloc(data, count * sizeof(int)));
        count_into(data, count - 1, count);
    }
    count_into(data, size, wrong ? size + 1 : size);
    const bool right = sum_of(data) == whole_sum;
    std::free(data);
    return right;
}

MISTAKE(past_a_local, "out-of-bounds") {
    int first[size - 1], second[size];
    count_into(first, 0, wrong ? size : size - 1);
    count_into(second, 0, size);
    return sum_of(second) == whole_sum;
}

MISTAKE(past_a_variable_length, "out-of-bounds") {
    const volatile int count = wrong ? size - 1 : size;
    int data[count];
    count_into(data, 0, size);
    return sum_of(data) == whole_sum;
}

MISTAKE(past_a_global, "out-of-bounds") {
    static int table[size];
    count_into(table, 0, wrong ? size + 1 : size);
    return sum_of(table) == whole_sum;
}

MISTAKE(past_pinned_memory, "out-of-bounds") {
    const Owned data = pinned(wrong ? size - 1 : size);
    count_into(data.get(), 0, size);
    return sum_of(data.get()) == whole_sum;
}

MISTAKE(past_a_row_on_the_host, "out-of-bounds") {
    int grid[4][8] = {};
    grid[1][wrong ? 8 : 7] = 1;  // FAULT past_a_row_on_the_host
    return sum_of(grid[1], 8) == 1;
}

MISTAKE(memset_past_a_vector, "out-of-bounds") {
    std::vector<int> data = counting(size);
    std::memset(data.data(), 0, wrong ? 2 * bytes : bytes);  // FAULT memset_past_a_vector
    return sum_of(data.data()) == 0;
}

MISTAKE(string_without_room_for_its_end, "out-of-bounds") {
    const char* volatile text = "kernel";
    char* copy = static_cast<char*>(std::malloc(std::strlen(text) + (wrong ? 0 : 1)));
    const bool right = std::strcmp(std::strcpy(copy, text), text) == 0;
    std::free(copy);  // FAULT string_without_room_for_its_end
    return right;
}

MISTAKE(result_past_a_table, "out-of-bounds") {
    std::vector<int*> table(wrong ? 3 : 4);
    for (int i = 0; i < 4; ++i) cudaMalloc(table.data() + i, bytes);  // FAULT result_past_a_table
    return std::all_of(table.begin(), table.end(), [](int* each) { return cudaFree(each) == cudaSuccess; });
}

MISTAKE(vector_used_after_it_moved, "use-after-free") {
    std::vector<int> data = counting(size);
    const int* before = data.data();
    data.resize(10 * size);
    return sum_of(wrong ? before : data.data()) == whole_sum;
}

MISTAKE(host_block_freed_twice, "use-after-free") {
    int* volatile data = static_cast<int*>(std::calloc(size, sizeof(int)));
    const bool right = sum_of(data) == 0;
    if (wrong) std::free(data);
    std::free(data);  // FAULT host_block_freed_twice
    return right;
}

MISTAKE(upload_from_a_freed_block, "use-after-free") {
    const Device<int> data(size, 1);
    std::vector<int> values(size, 1);
    const int* source = values.data();
    if (wrong) values = std::vector<int>();
    cudaMemcpy(data, source, bytes, cudaMemcpyHostToDevice);  // FAULT upload_from_a_freed_block
    return data.all_are(1);
}

MISTAKE(download_past_a_local, "bad-copy") {
    const Device<int> data(size, 9);
    int first = 0;
    cudaMemcpy(&first, data, wrong ? bytes : 4, cudaMemcpyDeviceToHost);  // FAULT download_past_a_local
    return first == 9;
}

MISTAKE(host_assertion, "assertion") {
    assert(!wrong);  // FAULT host_assertion
    return true;
}

#ifndef KERNELAB_SIMULATED
#pragma nv_diag_suppress 20092  // nvcc warns of this mistake
#endif

MISTAKE(host_sets_a_device_variable, "device-pointer-on-host") {
    const Device<int> data(size, 2);
    const int three = 3;
    if (wrong) {
        factor = three;  // FAULT host_sets_a_device_variable
    } else {
        cudaMemcpyToSymbol(factor, &three, sizeof three);
    }
    multiply<<<1, size>>>(data);
    return data.all_are(6);
}

MISTAKE(registered_read_early, "missing-sync") {
    const Device<int> data(counting(size));
    std::vector<int> values(size);
    cudaHostRegister(values.data(), bytes, cudaHostRegisterDefault);
    bool right = sum_of(values.data()) == 0;
    cudaMemcpyAsync(values.data(), data, bytes, cudaMemcpyDeviceToHost);
    if (!wrong) cudaStreamSynchronize(nullptr);
    right &= sum_of(values.data()) == whole_sum;
    cudaHostUnregister(values.data());
    return right;
}

MISTAKE(memcmp_before_the_wait, "missing-sync") {
    const Owned data = pinned();
    number<<<1, size>>>(data.get());
    if (!wrong) cudaDeviceSynchronize();
    return std::memcmp(data.get(), counting(size).data(), bytes) == 0;  // FAULT memcmp_before_the_wait
}

MISTAKE(saved_before_the_wait, "missing-sync") {
    const Owned data = pinned();
    number<<<1, size>>>(data.get());
    if (!wrong) cudaDeviceSynchronize();
    std::stringstream file;
    file.write(reinterpret_cast<char*>(data.get()), bytes);  // FAULT saved_before_the_wait
    std::vector<int> saved(size);
    return file.read(reinterpret_cast<char*>(saved.data()), bytes) && saved == counting(size);
}

MISTAKE(file_larger_than_its_buffer, "out-of-bounds") {
    char file[bytes] = {};
    const std::unique_ptr<FILE, int (*)(FILE*)> stream(fmemopen(file, bytes, "r"), fclose);
    std::vector<int> data(wrong ? size - 1 : size, 1);
    const size_t count = fread(data.data(), 4, 2 * size, stream.get());  // FAULT file_larger_than_its_buffer
    return count == size && sum_of(data.data()) == 0;
}

MISTAKE(half_in_flight_is_refilled, "missing-sync") {
    constexpr int half = 1001;
    const Device<int> data(half, 0);
    const Owned halves = pinned(2 * half);
    std::fill_n(halves.get(), half, 1);
    cudaMemcpyAsync(data, &halves[0], half * sizeof(int), cudaMemcpyHostToDevice);
    const bool is_readable = sum_of(halves.get(), half) == half;
    const int last = wrong ? half - 1 : half;
    for (int i = 2 * half - 1; i >= last; --i) halves[i] = i;  // FAULT half_in_flight_is_refilled
    return is_readable && data.all_are(1);
}

MISTAKE(flag_for_the_host_without_a_fence, "missing-sync") {
    const Owned shared = pinned(2);
    volatile int* flag = &shared[1];
    *flag = 0;
    publish<<<1, 1>>>(&shared[0], flag, !wrong);
    while (*flag == 0) cudaStreamQuery(cudaStreamPerThread);
    return shared[0] == 7;  // FAULT flag_for_the_host_without_a_fence
}

MISTAKE(guess_that_no_atomic_checks, "missing-sync", simulator_only) {
    const Owned count = managed(1);
    count[0] = 0;
    count_arrivals<<<1, size>>>(count.get());
    int guess = count[0];  // FAULT guess_that_no_atomic_checks
    while (!wrong && !__atomic_compare_exchange_n(count.get(), &guess, guess + 1, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {
    }
    cudaDeviceSynchronize();
    return guess <= size && count[0] == size + 1;
}

MISTAKE(managed_total_not_cleared, "uninitialized-read", simulator_only) {
    const Device<int> data(counting(size));
    const Owned total = managed(1);
    if (!wrong) total[0] = 0;
    add_up<<<1, size>>>(data, total.get());
    cudaDeviceSynchronize();
    return total[0] == whole_sum;
}

MISTAKE(managed_input_half_set, "uninitialized-read", simulator_only) {
    const Owned data = managed();
    const Device<int> total(1, 0);
    // The library stores these zeros, where no hook sees it.
    std::istringstream(std::string(wrong ? bytes / 2 : bytes, '\0')).read(reinterpret_cast<char*>(data.get()), bytes);
    add_up<<<1, size>>>(data.get(), total);
    return total.all_are(0);
}

MISTAKE(pinned_upload_half_set, "uninitialized-read") {
    const Owned values = pinned();
    count_into(values.get(), 0, wrong ? size / 2 : size);
    const Device<int> data(size), total(1, 0);
    cudaMemcpy(data, values.get(), bytes, cudaMemcpyHostToDevice);
    add_up<<<1, size>>>(data, total);
    return total.all_are(whole_sum);
}

// Only a note says that the last results were never written.
CORRECT(host_reads_unwritten_results) {
    const Owned data = pinned(10 * size);
    number<<<2, 320>>>(data.get(), 10 * size);
    cudaDeviceSynchronize();
    const volatile int sum = std::count(&data[0], &data[10 * size], 5);
    return sum >= 1;
}

CORRECT(threads_share_pinned_memory) {
    constexpr int count = 4;
    const Owned data = pinned(count * size);
    std::atomic<int> right = 0;
    std::vector<std::thread> threads;
    for (int t = 0; t < count; ++t) {
        threads.emplace_back([&, own = &data[t * size]] {
            for (int round = 0; round < 10; ++round) {
                std::fill_n(own, size, 0);
                number<<<1, size, 0, cudaStreamPerThread>>>(own);
                cudaStreamSynchronize(cudaStreamPerThread);
                right += std::vector<int>(own, own + size) == counting(size) ? 1 : 0;
            }
        });
    }
    for (std::thread& thread : threads) thread.join();
    return right == count * 10;
}

namespace {

std::jmp_buf way_out;

[[gnu::noinline]] void leave_small_frames(int depth, bool throws) {
    int small[3];
    count_into(small, 0, 3);
    if (depth > 0) leave_small_frames(depth - 1, throws);
    const volatile std::size_t too_many = SIZE_MAX / 4;
    if (throws) ::operator delete(::operator new(too_many));
    if (sum_of(small, 3) == 3) std::longjmp(way_out, 1);
}

[[gnu::noinline]] bool use_a_large_frame() {
    int large[40 * size];
    count_into(large, 0, 40 * size);
    return sum_of(large) == whole_sum;
}

}  // namespace

CORRECT(frames_left_without_returning) {
    if (setjmp(way_out) == 0) leave_small_frames(10, false);
    if (!use_a_large_frame()) return false;
    try {
        leave_small_frames(10, true);
    } catch (const std::bad_alloc&) {
        return use_a_large_frame();
    }
    return false;
}

CORRECT(cache_hints_change_nothing) {
    const Device<int> data(size);
    cudaStream_t stream = nullptr;
    cudaStreamCreate(&stream);
    cudaStreamAttrValue hint{};
    hint.accessPolicyWindow = {data, bytes, 1.0f, cudaAccessPropertyPersisting, cudaAccessPropertyStreaming};
    const cudaError_t error = cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &hint);
    number<<<1, size, 0, stream>>>(data);
    cudaStreamDestroy(stream);
    return error == cudaSuccess && cudaCtxResetPersistingL2Cache() == cudaSuccess && data.host() == counting(size);
}

CORRECT(a_device_is_not_its_own_peer) {
    int supported = 0;
    const cudaError_t error = cudaDeviceGetP2PAttribute(&supported, cudaDevP2PAttrAccessSupported, 0, 0);
    return error == cudaErrorInvalidDevice && cudaGetLastError() == error;
}
