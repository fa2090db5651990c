// The texture unit turns coordinates into addresses, and deals with those outside the image.

#include "kit/check.hpp"
#include "sobel_gpu.hpp"

cudaTextureObject_t make_texture(const Pixel* image, Shape shape) {
    // BEGIN SOLUTION: describe the memory and how to read it, and create the texture object.
    cudaResourceDesc memory{};
    memory.resType = cudaResourceTypePitch2D;
    memory.res.pitch2D.devPtr = const_cast<Pixel*>(image);
    memory.res.pitch2D.desc = cudaCreateChannelDesc<Pixel>();
    memory.res.pitch2D.width = shape.width;
    memory.res.pitch2D.height = shape.height;
    memory.res.pitch2D.pitchInBytes = shape.pitch;

    cudaTextureDesc reading{};
    reading.addressMode[0] = reading.addressMode[1] = cudaAddressModeClamp;
    reading.filterMode = cudaFilterModePoint;
    reading.readMode = cudaReadModeElementType;

    cudaTextureObject_t texture = 0;
    CUDA_CHECK(cudaCreateTextureObject(&texture, &memory, &reading, nullptr));
    return texture;
    // END SOLUTION: return 0;
}

/// A thread's view of the image: at(0, 0) is its own pixel, and at(-1, 0) the one to the left.
struct Around {
    cudaTextureObject_t image;
    int x;
    int y;

    __device__ int operator()(int right, int down) const {
        // BEGIN SOLUTION: fetch that pixel with tex2D.
        return tex2D<Pixel>(image, x + right + 0.5f, y + down + 0.5f);  // a texel's centre is at a half
        // END SOLUTION: return 0;
    }
};

__device__ inline int sobel_pixel(Around at, Shape shape) {
    // BEGIN SOLUTION: return the Sobel filter's result, which is 0 on the border.
    if (at.x == 0 || at.y == 0 || at.x + 1U == shape.width || at.y + 1U == shape.height) return 0;
    const int t1 = at(-1, -1) - at(1, 1);
    const int t2 = at(1, -1) - at(-1, 1);
    const int hh = 2 * (at(-1, 0) - at(1, 0)) + t1 - t2;
    const int hv = 2 * (at(0, -1) - at(0, 1)) + t1 + t2;
    return min(static_cast<int>(edge_scale * sqrtf(static_cast<float>(hh * hh + hv * hv))), 255);
    // END SOLUTION: return 0;
}

__device__ inline int own_pixel(Around at, Shape) {
    // BEGIN SOLUTION: return your variant's result. The border needs no code.
#if defined(VARIANT_MEDIAN)
    // Five passes of a bubble sort settle the five largest. Unrolled, they stay in registers, with no branch.
    int values[9];
    for (int i = 0; i < 9; ++i) values[i] = at(i % 3 - 1, i / 3 - 1);
#pragma unroll
    for (int end = 8; end >= 4; --end) {
#pragma unroll
        for (int i = 0; i < end; ++i) {
            const int smaller = min(values[i], values[i + 1]);
            values[i + 1] = max(values[i], values[i + 1]);
            values[i] = smaller;
        }
    }
    return values[4];
#elif defined(VARIANT_RANGE)
    int darkest = 255;
    int brightest = 0;
    for (int down = -2; down <= 2; ++down) {
        for (int right = -2; right <= 2; ++right) {
            if (abs(right) + abs(down) > 2) continue;
            const int value = at(right, down);
            darkest = min(darkest, value);
            brightest = max(brightest, value);
        }
    }
    return brightest - darkest;
#elif defined(VARIANT_SHARPEN)
    int ring = 0;
    for (int step = -1; step < 1; ++step) ring += at(step, -1) + at(1, step) + at(-step, 1) + at(-1, -step);
    return min(max(9 * at(0, 0) - ring, 0), 255);
#else
    constexpr int weights[] = {1, 4, 6, 4, 1};
    int sum = 0;
#pragma unroll
    for (int down = -2; down <= 2; ++down) {
#pragma unroll
        for (int right = -2; right <= 2; ++right)
            sum += weights[down + 2] * weights[right + 2] * at(right, down);
    }
    return (sum + 128) / 256;
#endif
    // END SOLUTION: return 0;
}

// The rest is finished. One kernel template serves both filters.

template <bool own>
__global__ void filter_by_texture(cudaTextureObject_t image, Pixel* out, Shape shape) {
    const unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= shape.width || y >= shape.height) return;

    const Around at{image, static_cast<int>(x), static_cast<int>(y)};
    out[y * shape.pitch + x] = static_cast<Pixel>(own ? own_pixel(at, shape) : sobel_pixel(at, shape));
}

template <bool own>
void launch_filter(cudaTextureObject_t image, Pixel* out, Shape shape) {
    const dim3 grid(static_cast<unsigned>((shape.width + 31) / 32),
                    static_cast<unsigned>((shape.height + 7) / 8));
    filter_by_texture<own><<<grid, dim3(32, 8)>>>(image, out, shape);
    CUDA_CHECK(cudaGetLastError());
}

void sobel_texture(cudaTextureObject_t image, Pixel* edges, Shape shape) {
    launch_filter<false>(image, edges, shape);
}

void own_filter(cudaTextureObject_t image, Pixel* filtered, Shape shape) {
    launch_filter<true>(image, filtered, shape);
}
