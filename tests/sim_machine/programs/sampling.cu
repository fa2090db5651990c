// Prints a digest of what each kind of texture gives, at seeded coordinates in and around it. sampling.txt is
// its output when nvcc 13.0 builds it for an H200. With an argument it prints every fetch.

#include <cstdio>
#include <cstring>
#include <random>
#include <type_traits>
#include <vector>

constexpr int fetches = 512;
constexpr int width = 12;
constexpr int height = 5;

bool prints_all = false;

template <class Result>
__global__ void sample(cudaTextureObject_t texture, bool is_plane, const float2* points, Result* results) {
    const float2 point = points[threadIdx.x];
    results[threadIdx.x] =
        is_plane ? tex2D<Result>(texture, point.x, point.y) : tex1D<Result>(texture, point.x);
}

template <class Channel>
cudaArray_t make_array(int rows) {
    std::mt19937 random(1);
    std::vector<Channel> texels(width * rows);
    for (Channel& texel : texels) {
        texel = static_cast<Channel>(static_cast<short>(random()));
        if constexpr (std::is_same_v<Channel, float>) texel /= 3 << random() % 12;
    }
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<Channel>();
    const std::size_t row_bytes = width * sizeof(Channel);
    cudaArray_t array = nullptr;
    cudaMallocArray(&array, &format, width, rows == 1 ? 0 : rows);
    cudaMemcpy2DToArray(array, 0, 0, texels.data(), row_bytes, row_bytes, rows, cudaMemcpyHostToDevice);
    return array;
}

std::vector<float2> make_points(bool are_normalized) {
    std::mt19937 random(2);
    const auto around = [&](float size) {
        return (random() % 4096 / 1024.0f - 1.5f) * (are_normalized ? 1 : size);
    };
    std::vector<float2> points(fetches);
    for (float2& point : points) point.x = around(width), point.y = around(height);
    return points;
}

template <class Result>
void show(cudaTextureObject_t texture, bool is_plane, const std::vector<float2>& points) {
    float2* points_on_device = nullptr;
    Result* on_device = nullptr;
    cudaMalloc(&points_on_device, fetches * sizeof(float2));
    cudaMalloc(&on_device, fetches * sizeof(Result));
    cudaMemcpy(points_on_device, points.data(), fetches * sizeof(float2), cudaMemcpyHostToDevice);
    sample<<<1, fetches>>>(texture, is_plane, points_on_device, on_device);
    std::vector<Result> results(fetches);
    cudaMemcpy(results.data(), on_device, fetches * sizeof(Result), cudaMemcpyDeviceToHost);
    cudaFree(points_on_device);
    cudaFree(on_device);

    unsigned digest = 0;
    for (int i = 0; i < fetches; ++i) {
        unsigned bits = 0;
        std::memcpy(&bits, &results[i], sizeof(Result));
        digest = (digest ^ digest >> 15 ^ bits) * 0x9e3779b1;
        if (prints_all)
            std::printf("\n%.9g %.9g %.12g", points[i].x, points[i].y, static_cast<double>(results[i]));
    }
    std::printf(" %08x\n", digest);
}

template <class Channel, class Result>
void try_each_mode(const char* name, cudaTextureFilterMode filter) {
    for (const int rows : {1, height}) {
        cudaResourceDesc resource{};
        resource.res.array.array = make_array<Channel>(rows);
        for (const int is_normalized : {0, 1}) {
            for (const auto mode :
                 {cudaAddressModeWrap, cudaAddressModeClamp, cudaAddressModeMirror, cudaAddressModeBorder}) {
                cudaTextureDesc sampling{};
                sampling.addressMode[0] = sampling.addressMode[1] = mode;
                sampling.filterMode = filter;
                sampling.readMode =
                    sizeof(Result) > sizeof(Channel) ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
                sampling.normalizedCoords = is_normalized;
                sampling.borderColor[0] = is_normalized ? 0.3f : rows == 1 ? 0.905f : -0.61f;
                cudaTextureObject_t texture = 0;
                cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
                std::printf("%s, filter %d, rows %d, normalized %d, mode %d:", name, filter, rows,
                            is_normalized, mode);
                show<Result>(texture, rows > 1, make_points(is_normalized));
                cudaDestroyTextureObject(texture);
            }
        }
        cudaFreeArray(resource.res.array.array);
    }
}

int main(int count, char**) {
    prints_all = count > 1;
    try_each_mode<int, int>("int", cudaFilterModePoint);
    try_each_mode<short, short>("short", cudaFilterModePoint);
    for (const auto filter : {cudaFilterModePoint, cudaFilterModeLinear}) {
        try_each_mode<float, float>("float", filter);
        try_each_mode<unsigned char, float>("unsigned char as float", filter);
        try_each_mode<signed char, float>("signed char as float", filter);
        try_each_mode<unsigned short, float>("unsigned short as float", filter);
        try_each_mode<short, float>("short as float", filter);
    }
    return cudaDeviceSynchronize();
}
