// Programs about the runtime and the device's own process. The first argument names one.

#include <unistd.h>

#include <cassert>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

template <class T>
T* zeros(int count) {
    T* buffer = nullptr;
    cudaMalloc(&buffer, count * sizeof(T));
    cudaMemset(buffer, 0, count * sizeof(T));
    return buffer;
}

__device__ int counter = 5;
__managed__ int managed = 7;
static __constant__ int answer;

__global__ void count() { counter += managed++; }
__global__ void say_answer() { printf("%d", answer); }
__global__ void check(int value) { assert(value == 0); }
__global__ void print(const char* absent) {
    printf("%5.2f|%-3d|%llx|%c|%.2s|%s|%%\n", 1.5f, 7, 1ULL << 40, 'x', "abc", absent);
}
__global__ void fill(int* values) { values[threadIdx.x] = 1; }
__global__ void unknown() { asm volatile("pmevent 1;"); }

__global__ void wait_for(volatile int* flag) {
    flag[1] = 1;
    while (*flag == 0) continue;
}

__global__ void transpose(int* out) {
    __shared__ int tile[16][17];
    tile[threadIdx.y][threadIdx.x] = threadIdx.x;
    out[threadIdx.y * 16 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}

__device__ __noinline__ int descend(int* values, int depth) {
    return depth == 0 ? 0 : descend(values, depth - 1) * 3 + values[0];
}
__global__ void recurse(int* values, int depth) { values[1] = descend(values, depth); }

__global__ void allocate(void** result, std::size_t bytes) { *result = malloc(bytes); }

cudaTextureObject_t texture_over(int* values, int count, const cudaTextureDesc& sampling = {}) {
    cudaResourceDesc resource{cudaResourceTypeLinear};
    resource.res.linear = {values, cudaCreateChannelDesc<int>(), count * sizeof(int)};
    cudaTextureObject_t texture = 0;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    return texture;
}
__global__ void fetch(cudaTextureObject_t texture, int* out) {
    out[threadIdx.x] = tex1Dfetch<int>(texture, threadIdx.x);
}
__global__ void sample(cudaTextureObject_t texture, int* out) { *out = tex1D<int>(texture, 0.5f); }

void misuse_texture(const std::string& how) {
    int* const values = zeros<int>(8);
    int on_host[8] = {};
    if (how == "unmade") fetch<<<1, 1>>>(0, values);
    if (how == "function") sample<<<1, 1>>>(texture_over(values, 8), values);
    if (how == "host") fetch<<<1, 1>>>(texture_over(on_host, 8), values);
    if (how == "offset") texture_over(values + 1, 7);
    if (how == "filter") texture_over(values, 8, {.filterMode = cudaFilterModeLinear});
    if (how == "normalize") texture_over(values, 8, {.readMode = cudaReadModeNormalizedFloat});
    if (how == "freed") {
        const cudaTextureObject_t texture = texture_over(values, 8);
        cudaFree(values);
        fetch<<<1, 1>>>(texture, zeros<int>(1));
    }
    if (how == "copy") {
        const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
        cudaArray_t array = nullptr;
        cudaMallocArray(&array, &format, 2, 2);
        cudaMemcpy2DToArray(array, 0, 0, on_host, 16, 16, 2, cudaMemcpyHostToDevice);
    }
}

__global__ void launch_and_ask(int* values) {
    fill<<<1, threadIdx.x == 0 ? 1 : 2048>>>(values);
    const cudaError_t error = cudaGetLastError();
    printf("%s %d ", cudaGetErrorName(error), cudaPeekAtLastError());
}
__global__ void launch_again() { launch_again<<<1, 1>>>(); }

__global__ void double_each(int* values) { values[threadIdx.x] *= 2; }

void use_registered_memory() {
    int values[] = {1, 2, 3, 4};
    cudaHostRegister(values + 1, 2 * sizeof(int), cudaHostRegisterMapped);
    std::printf("%d ", cudaHostRegister(values, sizeof values, 0));
    for (const int value : {1, 11}) {
        values[2] = value;
        double_each<<<1, 2>>>(values + 1);
        cudaDeviceSynchronize();
        if (value == 1) values[1] = values[2];
    }
    std::printf("%d %d %d %d ", values[0], values[1], values[2], values[3]);
    std::printf("%d ", cudaHostUnregister(values + 1));
    std::printf("%d", cudaHostUnregister(values + 1));
    double_each<<<1, 2>>>(values + 1);
}

int main(int, char** argv) {
    const std::string name = argv[1];
    if (name == "reset") {
        int before = 0;
        int after = 0;
        count<<<1, 1>>>();
        cudaMemcpyFromSymbol(&before, counter, sizeof counter);
        std::printf("%d %d ", before, managed);
        cudaDeviceReset();
        cudaMemcpyFromSymbol(&after, counter, sizeof counter);
        std::printf("%d %d", after, managed);
    } else if (name == "static") {
        const int value = 42;
        cudaMemcpyToSymbol(answer, &value, sizeof value);
        say_answer<<<1, 1>>>();
        cudaDeviceSynchronize();
    } else if (name == "sticky") {
        void* buffer = nullptr;
        check<<<1, 1>>>(1);
        std::printf("%d ", cudaGetLastError());
        std::printf("%d ", cudaDeviceSynchronize());
        std::printf("%d ", cudaMalloc(&buffer, 4));
        cudaDeviceReset();
        std::printf("%d", cudaMalloc(&buffer, 4));
    } else if (name == "print") {
        print<<<1, 1>>>(nullptr);
        std::printf("host\n");
        cudaDeviceSynchronize();
    } else if (name == "tile") {
        transpose<<<1, dim3(16, 16)>>>(zeros<int>(256));
    } else if (name == "stack") {
        cudaDeviceSetLimit(cudaLimitStackSize, std::atoi(argv[2]));
        recurse<<<1, 1>>>(zeros<int>(2), 500);
        std::printf("%d", cudaDeviceSynchronize());
    } else if (name == "heap") {
        void** result = zeros<void*>(1);
        for (const std::size_t bytes : {5 << 20, 5 << 20}) {
            void* pointer = nullptr;
            allocate<<<1, 1>>>(result, bytes);
            cudaMemcpy(&pointer, result, sizeof pointer, cudaMemcpyDeviceToHost);
            std::printf("%d", pointer != nullptr);
        }
    } else if (name == "unknown-instruction") {
        fill<<<1, 1>>>(zeros<int>(1));
        std::printf("so far");
        unknown<<<1, 1>>>();
    } else if (name == "srgb") {
        texture_over(zeros<int>(1), 1, {.sRGB = 1});
    } else if (name == "misused-texture") {
        misuse_texture(argv[2]);
    } else if (name == "short-texture") {
        fetch<<<1, 64>>>(texture_over(zeros<int>(40), 64), zeros<int>(64));
    } else if (name == "early-fetch") {
        int* const values = zeros<int>(8);
        int* const out = zeros<int>(8);
        cudaStream_t streams[2];
        for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
        fill<<<1, 8, 0, streams[0]>>>(values);
        fetch<<<1, 8, 0, streams[1]>>>(texture_over(values, 8), out);
    } else if (name == "child-error") {
        launch_and_ask<<<1, 2>>>(zeros<int>(1));
        std::printf("%d", cudaDeviceSynchronize());
    } else if (name == "deep-children" || name == "many-children") {
        launch_again<<<name == "many-children" ? 100'001 : 1, 1>>>();
    } else if (name == "registered") {
        use_registered_memory();
    } else if (name == "killed") {
        int* flags = nullptr;
        cudaMallocHost(&flags, 2 * sizeof(int));
        flags[0] = flags[1] = 0;
        fill<<<1, 2>>>(zeros<int>(1));
        if (fork() == 0) {
            while (static_cast<volatile int*>(flags)[1] == 0) usleep(1000);
            kill(getppid(), SIGKILL);
            _exit(0);
        }
        wait_for<<<1, 1>>>(flags);
    } else if (name == "own-report") {
        fill<<<1, 2>>>(zeros<int>(1));
        _exit(write(std::atoi(std::getenv("KERNELAB_SIM_REPORT_FD")), "{}\n", 3) < 0 ? 7 : 0);
    }
}
