// Access patterns whose counts are compared with Nsight Compute's, in patterns.tsv.
// The program prints a name for each launch. docs/evidence.md says how to measure it.

#include <cstdio>
#include <random>
#include <string>
#include <vector>

constexpr int lanes = 32;
constexpr int shared_bytes = 16 << 10;

// One warp. Lane i touches element index[i], or nothing if that is negative.

template <class T>
__global__ void global_gather(const int* index, const T* in, T* out) {
    const int i = index[threadIdx.x];
    if (i >= 0) out[i] = in[i];
}

template <class T>
__global__ void shared_gather(const int* index, const T* in, T* out) {
    __shared__ T tile[shared_bytes / sizeof(T)];
    const int i = index[threadIdx.x];
    if (i >= 0) tile[i] = in[i];
    __syncthreads();
    if (i >= 0) out[i] = tile[i];
}

struct Pattern {
    std::string name;
    std::vector<int> index;
};

template <class Rule>
Pattern pattern(const std::string& name, Rule rule) {
    Pattern made{name, {}};
    for (int lane = 0; lane < lanes; ++lane) made.index.push_back(rule(lane));
    return made;
}

std::vector<Pattern> patterns() {
    std::vector<Pattern> all = {
        pattern("consecutive", [](int lane) { return lane; }),
        pattern("shifted by 1", [](int lane) { return lane + 1; }),
        pattern("reversed", [](int lane) { return 31 - lane; }),
        pattern("stride 2", [](int lane) { return 2 * lane; }),
        pattern("stride 3", [](int lane) { return 3 * lane; }),
        pattern("stride 8", [](int lane) { return 8 * lane; }),
        pattern("stride 32", [](int lane) { return 32 * lane; }),
        pattern("broadcast", [](int) { return 5; }),
        pattern("pairs", [](int lane) { return lane / 2; }),
        pattern("pairs, stride 2", [](int lane) { return lane / 2 * 2; }),
        pattern("pairs, stride 16", [](int lane) { return lane / 2 * 16; }),
        pattern("pairs 2 apart, stride 2", [](int lane) { return (lane / 4 * 2 + lane % 2) * 2; }),
        pattern("halves repeat", [](int lane) { return lane % 16; }),
        pattern("quarters repeat, stride 4", [](int lane) { return lane % 8 * 4; }),
        pattern("one a half, stride 32", [](int lane) { return lane / 16 * 32; }),
        pattern("one a quarter, stride 32", [](int lane) { return lane / 8 * 32; }),
        pattern("odd lanes", [](int lane) { return lane % 2 == 1 ? lane : -1; }),
        pattern("first 8, stride 16", [](int lane) { return lane < 8 ? 16 * lane : -1; }),
        pattern("first 20, stride 4", [](int lane) { return lane < 20 ? 4 * lane : -1; }),
    };
    std::mt19937 random(1);
    for (const int range : {48, 1000}) {
        all.push_back(
            pattern("random below " + std::to_string(range), [&](int) { return int(random() % range); }));
    }
    return all;
}

template <class T>
void run_patterns(int* index, void* in, void* out) {
    for (const Pattern& each : patterns()) {
        cudaMemcpy(index, each.index.data(), lanes * sizeof(int), cudaMemcpyHostToDevice);
        global_gather<<<1, lanes>>>(index, static_cast<T*>(in), static_cast<T*>(out));
        shared_gather<<<1, lanes>>>(index, static_cast<T*>(in), static_cast<T*>(out));
        std::printf("global %zu: %s\nshared %zu: %s\n", sizeof(T), each.name.c_str(), sizeof(T),
                    each.name.c_str());
    }
}

// Kernels as people write them, where the question is which instructions the compiler makes.

#define LANE threadIdx.x

struct Particle {
    float x, y, z, mass;
};
struct Complex {
    double real, imaginary;
};

__global__ void vector_by_braces(const float4* in, float4* out) {
    const float4 v = in[LANE];
    out[LANE] = {v.x + 1, v.y + 1, v.z + 1, v.w + 1};
}
__global__ void vector_by_make(const float4* in, float4* out) {
    const float4 v = in[LANE];
    out[LANE] = make_float4(v.x + 1, v.y + 1, v.z + 1, v.w + 1);
}
__global__ void vector_by_members(const float4* __restrict__ in, float4* __restrict__ out) {
    out[LANE].x = in[LANE].x + 1;
    out[LANE].y = in[LANE].y + 1;
    out[LANE].z = in[LANE].z + 1;
    out[LANE].w = in[LANE].w + 1;
}
__global__ void vector_by_members_that_may_alias(const float4* in, float4* out) {
    out[LANE].x = in[LANE].x;
    out[LANE].y = in[LANE].y;
    out[LANE].z = in[LANE].z;
    out[LANE].w = in[LANE].w;
}
__global__ void vector_from_scalars(const float* in, float2* out) {
    out[LANE] = make_float2(in[2 * LANE], in[2 * LANE + 1]);
}
__global__ void vector_by_cast(const float* in, float* out) {
    const float2 v = reinterpret_cast<const float2*>(in)[LANE];
    reinterpret_cast<float2*>(out)[LANE] = {v.y, v.x};
}
__global__ void vector_of_bytes(const uchar4* in, uchar4* out) {
    const uchar4 v = in[LANE];
    out[LANE] = {v.w, v.z, v.y, v.x};
}
__global__ void four_scalars(const float* in, float* out) {
    out[LANE] = in[4 * LANE] + in[4 * LANE + 1] + in[4 * LANE + 2] + in[4 * LANE + 3];
}
__global__ void struct_of_four(const Particle* in, Particle* out) { out[LANE] = in[LANE]; }
__global__ void struct_member(const Particle* in, float* out) { out[LANE] = in[LANE].mass; }
__global__ void struct_of_three(const float3* in, float3* out) { out[LANE] = in[LANE]; }
__global__ void struct_of_doubles(const Complex* in, Complex* out) { out[LANE] = in[LANE]; }

__global__ void shared_neighbours(const float* in, float* out) {
    __shared__ float tile[2 * lanes];
    tile[LANE] = in[LANE];
    tile[LANE + lanes] = in[LANE + lanes];
    __syncthreads();
    out[LANE] = tile[2 * LANE] + tile[2 * LANE + 1];
}
__global__ void strided_tree(const float* in, float* out) {
    __shared__ float tile[256];
    tile[LANE] = in[LANE];
    for (unsigned gap = 1; gap < blockDim.x; gap *= 2) {
        __syncthreads();
        const unsigned i = 2 * gap * LANE;
        if (i < blockDim.x) tile[i] += tile[i + gap];
    }
    if (LANE == 0) *out = tile[0];
}
__global__ void column_of_tile(const float* in, float* out) {
    __shared__ float tile[16][16];
    tile[LANE / 16][LANE % 16] = in[LANE];
    __syncthreads();
    out[LANE] = tile[LANE % 16][LANE / 16];
}
__global__ void ragged_grid(const float* in, float* out) {
    for (unsigned i = LANE; i < 1000; i += blockDim.x) out[i] = 2 * in[i];
}
__global__ void branches_rejoin(const float* in, float* out) {
    float sum = 0;
    if (LANE % 3 == 0) {
        sum = in[LANE];
        out[LANE + 64] = sum;
    } else if (LANE % 3 == 1) {
        out[LANE + 128] = 1;
    }
    out[LANE] = sum + in[LANE + 256];
}

__global__ void store_in_both_arms(const float* in, float* out) {
    if (LANE % 2 == 0) {
        out[LANE] = 2 * in[LANE];
    } else {
        out[LANE] = 0;
    }
}
__global__ void store_in_three_arms(const float* in, float* out) {
    const float v = in[LANE];
    if (LANE % 3 == 0) {
        out[LANE] = v;
    } else if (LANE % 3 == 1) {
        out[LANE + 32] = v * v;
    } else {
        out[LANE + 64] = v + 1;
    }
}
__global__ void padded_tile_load(const float* in, float* out) {
    __shared__ float tile[lanes];
    if (LANE < 20) {
        tile[LANE] = in[LANE];
    } else {
        tile[LANE] = 0;
    }
    __syncthreads();
    out[LANE] = tile[lanes - 1 - LANE];
}

// Loops whose lanes part. The compiler cannot know their lengths, which come from blockDim.x = 32.

__global__ void loop_in_step(const float* in, float* out) {
    float sum = 0;
    for (unsigned row = 0; row < blockDim.x - 9; ++row) sum += in[row * lanes + LANE];
    out[LANE] = sum;
}
__global__ void loop_of_uneven_lengths(const float* in, float* out) {
    float sum = 0;
    for (int row = 0; row < int(LANE * 7 / blockDim.x); ++row) sum += in[row * lanes + LANE];
    out[LANE] = sum;
}
__global__ void loop_with_a_ragged_end(const float* in, float* out) {
    float sum = 0;
    for (int i = LANE; i < int(blockDim.x) * 7 + 12; i += lanes) sum += in[i];
    out[LANE] = sum;
}
__global__ void loop_with_turns(const float* in, float* out) {
    float sum = 0;
    for (unsigned row = 0; row < blockDim.x / 4; ++row) {
        if ((row + LANE) % 3 == 0) continue;
        sum += in[row * lanes + LANE];
    }
    out[LANE] = sum;
}
__global__ void loop_left_early(const float* in, float* out) {
    unsigned row = 0;
    while (row < LANE / 4 && in[row * lanes + LANE] > 0) ++row;
    out[LANE] = row;
}
__global__ void triangle_of_loops(const float* in, float* out) {
    float sum = 0;
    for (unsigned row = 0; row < blockDim.x / 8; ++row) {
        for (unsigned step = 0; step <= LANE % 3; ++step) sum += in[(3 * row + step) * lanes + LANE];
    }
    out[LANE] = sum;
}

template <class In, class Out>
void run_kernel(const char* name, void (*kernel)(const In*, Out*), int threads, void* in, void* out) {
    kernel<<<1, threads>>>(static_cast<In*>(in), static_cast<Out*>(out));
    std::printf("%s\n", name);
}
#define RUN(kernel, threads) run_kernel(#kernel, kernel, threads, in, out)

int main() {
    int* index = nullptr;
    void* in = nullptr;
    void* out = nullptr;
    cudaMalloc(&index, lanes * sizeof(int));
    cudaMalloc(&in, shared_bytes);
    cudaMalloc(&out, shared_bytes);
    cudaMemset(in, 1, shared_bytes);

    run_patterns<unsigned char>(index, in, out);
    run_patterns<float>(index, in, out);
    run_patterns<double>(index, in, out);
    run_patterns<float4>(index, in, out);
    RUN(vector_by_braces, lanes);
    RUN(vector_by_make, lanes);
    RUN(vector_by_members, lanes);
    RUN(vector_by_members_that_may_alias, lanes);
    RUN(vector_from_scalars, lanes);
    RUN(vector_by_cast, lanes);
    RUN(vector_of_bytes, lanes);
    RUN(four_scalars, lanes);
    RUN(struct_of_four, lanes);
    RUN(struct_member, lanes);
    RUN(struct_of_three, lanes);
    RUN(struct_of_doubles, lanes);
    RUN(shared_neighbours, lanes);
    RUN(strided_tree, 256);
    RUN(column_of_tile, 256);
    RUN(ragged_grid, 256);
    RUN(branches_rejoin, lanes);
    RUN(store_in_both_arms, lanes);
    RUN(store_in_three_arms, lanes);
    RUN(padded_tile_load, lanes);
    RUN(loop_in_step, lanes);
    RUN(loop_of_uneven_lengths, lanes);
    RUN(loop_with_a_ragged_end, lanes);
    RUN(loop_with_turns, lanes);
    RUN(loop_left_early, lanes);
    RUN(triangle_of_loops, lanes);

    cudaFree(index);
    cudaFree(in);
    cudaFree(out);
    return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
