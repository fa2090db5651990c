// CUDA that the simulator lacks, known by its headers and by its names.

#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace kernelab::sim {

/// The beginnings of names, and the feature that they belong to.
struct Feature {
    std::string_view name;
    std::initializer_list<std::string_view> prefixes;
};

inline const Feature missing_headers[] = {
    {"Thrust", {"thrust/"}},
    {"CUB", {"cub/"}},
    {"tensor cores", {"mma.h", "cutlass/", "cute/"}},
    {"half precision", {"cuda_fp", "cuda_bf16"}},
    {"libcu++", {"cuda/"}},
    {"asynchronous copies to shared memory",
     {"cuda_pipeline", "cuda_awbarrier", "cooperative_groups/memcpy_async"}},
    {"cuBLAS", {"cublas"}},
    {"cuFFT", {"cufft"}},
    {"cuSPARSE", {"cusparse"}},
    {"cuSOLVER", {"cusolver"}},
    {"cuDNN", {"cudnn"}},
    {"NPP", {"npp"}},
    {"NCCL", {"nccl"}},
    {"NVRTC", {"nvrtc"}},
    {"NVTX", {"nvtx3/", "nvToolsExt"}},
    {"cuComplex", {"cuComplex"}},
    {"graphics interoperation", {"cuda_gl_interop"}},
    {"texture references", {"cuda_texture_types", "texture_"}},
};

inline const Feature missing_names[] = {
    {"tensor cores", {"nvcuda", "wmma"}},
    {"half precision", {"__half", "__float2half", "__nv_bfloat"}},
    {"layered, mipmapped and three-dimensional textures",
     {"tex1DL", "tex2DL", "tex2Dgather", "tex2DGrad", "tex3D", "texCubemap", "cudaMipmapped",
      "cudaArrayLayered"}},
    {"surfaces", {"surf1D", "surf2D", "surf3D", "cudaSurface"}},
    {"three-dimensional copies",
     {"cudaMalloc3D", "cudaMemcpy3D", "cudaPitchedPtr", "cudaExtent", "make_cudaExtent"}},
    {"graphs", {"cudaGraph", "cudaStreamBeginCapture", "cudaStreamCapture"}},
    {"partitions of a group by label", {"binary_partition", "labeled_partition"}},
    {"cooperative launches", {"cudaLaunchCooperative"}},
    {"launch attributes and clusters",
     {"cudaLaunchKernelEx", "cudaLaunchConfig", "__cluster_dims__", "this_cluster"}},
    {"memory pools", {"cudaMemPool", "cudaDeviceGetDefaultMemPool"}},
    {"several devices", {"cudaMemcpyPeer", "cudaDeviceEnablePeer", "cudaIpc"}},
    {"attaching memory to a stream", {"cudaStreamAttachMem"}},
    {"cuRAND's other generators and distributions",
     {"curandStateMRG", "curandStateSobol", "curandStateMtgp", "curand_poisson", "curandGenerateL",
      "curandGeneratePoisson", "curandSetGeneratorOrdering", "CURAND_RNG_"}},
    {"the driver API",
     {"cuInit", "cuDevice", "cuCtx", "cuModule", "cuMem", "CUdevice", "CUresult", "CUcontext"}},
    {"SIMD intrinsics",
     {"__vadd", "__vsub", "__vabs", "__vmax", "__vmin", "__vavg", "__vcmp", "__vsad", "__dp4a", "__dp2a"}},
    {"the rarer functions of CUDA's maths",
     {"erfinv", "erfcinv", "erfcx", "normcdfinv", "norm4d", "rnorm4d", "cyl_bessel_i0", "cyl_bessel_i1"}},
    {"directed rounding",
     {"__fadd_r", "__fsub_r", "__fmul_r", "__fdiv_r", "__fmaf_r", "__fsqrt_r", "__dadd_r", "__dmul_r"}},
};

template <std::size_t Size>
std::optional<std::string> feature_of(std::string_view name, const Feature (&features)[Size]) {
    for (const Feature& feature : features) {
        const auto begins = [&](std::string_view prefix) { return name.starts_with(prefix); };
        if (std::ranges::any_of(feature.prefixes, begins)) return std::string(feature.name);
    }
    return std::nullopt;
}

}  // namespace kernelab::sim
