// What compare.py times: `work NAME SIZE`. It prints "right" if the result is.

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

constexpr int threads = 256;
constexpr int tile = 16;
constexpr int warp = 32;

__global__ void add_vectors(const float* a, const float* b, float* c, int n) {
    const int i = blockIdx.x * threads + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

__global__ void sum_by_tree(const float* x, float* total, int n) {
    __shared__ float sums[threads];
    const int t = threadIdx.x;
    const int i = blockIdx.x * threads + t;
    sums[t] = i < n ? x[i] : 0.0f;
    __syncthreads();
    for (int half = threads / 2; half > 0; half /= 2) {
        if (t < half) sums[t] += sums[t + half];
        __syncthreads();
    }
    if (t == 0) atomicAdd(total, sums[0]);
}

__global__ void multiply_by_tiles(const float* a, const float* b, float* c, int n) {
    __shared__ float a_tile[tile][tile];
    __shared__ float b_tile[tile][tile];
    const int x = threadIdx.x;
    const int y = threadIdx.y;
    const int row = blockIdx.y * tile + y;
    const int column = blockIdx.x * tile + x;
    float sum = 0.0f;
    for (int start = 0; start < n; start += tile) {
        a_tile[y][x] = a[row * n + start + x];
        b_tile[y][x] = b[(start + y) * n + column];
        __syncthreads();
        for (int step = 0; step < tile; ++step) sum += a_tile[y][step] * b_tile[step][x];
        __syncthreads();
    }
    c[row * n + column] = sum;
}

__global__ void average_neighbours(const float* in, float* out, int n) {
    const int x = blockIdx.x * tile + threadIdx.x;
    const int y = blockIdx.y * tile + threadIdx.y;
    if (x == 0 || y == 0 || x == n - 1 || y == n - 1) return;
    const int i = y * n + x;
    out[i] = 0.2f * (in[i] + in[i - 1] + in[i + 1] + in[i - n] + in[i + n]);
}

__global__ void increment(float* counts) { counts[threadIdx.x] += 1; }

/// Four bytes of 0x3f. Unlike a copy, a fill takes no memory in the program.
constexpr double filler = 0.74705880880355835;

float* filled(std::size_t n, int byte = 0x3f) {
    float* values = nullptr;
    cudaMalloc(&values, n * sizeof(float));
    cudaMemset(values, byte, n * sizeof(float));
    return values;
}

bool holds(const float* on_device, double expected) {
    float value = 0;
    return cudaMemcpy(&value, on_device, sizeof value, cudaMemcpyDeviceToHost) == cudaSuccess &&
           value > 0.999 * expected && value < 1.001 * expected;
}

bool add(int n) {
    float* c = filled(n, 0);
    add_vectors<<<(n + threads - 1) / threads, threads>>>(filled(n), filled(n), c, n);
    return holds(c + n - 1, 2 * filler);
}

bool reduce(int n) {
    float* total = filled(1, 0);
    sum_by_tree<<<(n + threads - 1) / threads, threads>>>(filled(n), total, n);
    return holds(total, n * filler);
}

bool multiply(int n) {
    float* c = filled(n * n, 0);
    multiply_by_tiles<<<dim3(n / tile, n / tile), dim3(tile, tile)>>>(filled(n * n), filled(n * n), c, n);
    return holds(c + n * n - 1, n * filler * filler);
}

bool stencil(int n) {
    float* out = filled(n * n, 0);
    average_neighbours<<<dim3(n / tile, n / tile), dim3(tile, tile)>>>(filled(n * n), out, n);
    return holds(out + n + 1, filler);
}

bool launches(int n) {
    float* counts = filled(warp, 0);
    for (int i = 0; i < n; ++i) increment<<<1, warp>>>(counts);
    return holds(counts, n);
}

bool allocations(int n) {
    for (int i = 1; i < n; ++i) {
        float* counts = filled(warp, 0);
        increment<<<1, warp>>>(counts);
        cudaFree(counts);
    }
    return launches(1);
}

bool streams(int n) {
    float* counts = filled(warp, 0);
    for (int i = 0; i < n; ++i) {
        cudaStream_t stream = nullptr;
        cudaStreamCreate(&stream);
        increment<<<1, warp, 0, stream>>>(counts);
        cudaStreamSynchronize(stream);
        cudaStreamDestroy(stream);
    }
    return holds(counts, n);
}

bool pipeline(int n) {
    float* counts = filled(warp * n, 0);
    float* pinned = nullptr;
    cudaMallocHost(&pinned, warp * n * sizeof(float));
    for (int i = 0; i < warp * n; ++i) pinned[i] = 1;
    cudaStream_t pair[2];
    for (cudaStream_t& stream : pair) cudaStreamCreate(&stream);
    for (int i = 0; i < n; ++i) {
        cudaMemcpyAsync(counts + warp * i, pinned + warp * i, warp * sizeof(float), cudaMemcpyHostToDevice,
                        pair[i % 2]);
        increment<<<1, warp, 0, pair[i % 2]>>>(counts + warp * i);
    }
    return holds(counts + warp * n - 1, 2);
}

int main(int argc, char** argv) {
    const std::map<std::string, bool (*)(int)> works = {
        {"add", add},           {"reduce", reduce},           {"multiply", multiply}, {"stencil", stencil},
        {"launches", launches}, {"allocations", allocations}, {"streams", streams},   {"pipeline", pipeline}};
    if (argc != 3 || works.count(argv[1]) == 0) {
        std::fputs("Give the name of a work in work.cu, and its size.\n", stderr);
        return 2;
    }
    const bool is_right = works.at(argv[1])(std::atoi(argv[2]));
    std::puts(is_right ? "right" : "wrong");
    return is_right ? 0 : 1;
}
