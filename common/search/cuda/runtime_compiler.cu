#include "search/cuda/runtime_compiler.hpp"

#include <nvrtc.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "kit/format.hpp"
#include "search/bad_input.hpp"
#include "search/formula/cuda_source.hpp"

namespace kernelab::search {

// The build writes the kernels' headers into these, so the tool needs no source file at run time.
extern const int header_count;
extern const char* const header_names[];
extern const char* const header_texts[];

namespace {

void check_nvrtc(nvrtcResult result) {
    if (result != NVRTC_SUCCESS)
        throw std::runtime_error(std::string("NVRTC failed: ") + nvrtcGetErrorString(result));
}

template <class GetSize, class GetBytes>
std::string output_of(nvrtcProgram program, GetSize get_size, GetBytes get_bytes) {
    std::size_t size = 0;
    check_nvrtc(get_size(program, &size));
    std::string bytes(size, '\0');
    check_nvrtc(get_bytes(program, bytes.data()));
    return bytes;
}

/// The newest that NVRTC knows and the device runs.
int nearest_architecture(int architecture) {
    int count = 0;
    check_nvrtc(nvrtcGetNumSupportedArchs(&count));
    std::vector<int> known(count);
    check_nvrtc(nvrtcGetSupportedArchs(known.data()));
    const auto newer = std::ranges::upper_bound(known, architecture);
    if (newer != known.begin()) return *(newer - 1);
    throw BadInput("this CUDA Toolkit no longer supports the GPU. Use an older one, or --backend openmp.");
}

CompiledKernel run_nvrtc(const std::string& source, const std::string& instance, int architecture) {
    nvrtcProgram program = nullptr;
    check_nvrtc(
        nvrtcCreateProgram(&program, source.c_str(), "formula.cu", header_count, header_texts, header_names));
    const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner(&program, nvrtcDestroyProgram);
    check_nvrtc(nvrtcAddNameExpression(program, instance.c_str()));

    const int target = nearest_architecture(architecture);
    const bool is_exact = target == architecture;
    const std::string target_option = (is_exact ? "-arch=sm_" : "-arch=compute_") + std::to_string(target);
    const char* const options[] = {target_option.c_str(), "-std=c++20"};
    if (nvrtcCompileProgram(program, std::size(options), options) != NVRTC_SUCCESS) {
        throw std::runtime_error("NVRTC could not compile the formula. Use --backend openmp. It says:\n" +
                                 output_of(program, nvrtcGetProgramLogSize, nvrtcGetProgramLog));
    }

    const char* name = nullptr;
    check_nvrtc(nvrtcGetLoweredName(program, instance.c_str(), &name));
    return {is_exact ? output_of(program, nvrtcGetCUBINSize, nvrtcGetCUBIN)
                     : output_of(program, nvrtcGetPTXSize, nvrtcGetPTX),
            name};
}

}  // namespace

CompiledKernel compile_kernel(const Task& task, Work work, int architecture) {
    if (task.objective.length + task.violation.length > max_cuda_operations) {
        throw BadInput("the cuda back end takes a formula of up to " +
                       kit::format_count(max_cuda_operations) +
                       " operations, with its sums written out. Use --backend openmp.");
    }
    const std::string fused = std::string(task.precision == Precision::float32 ? "float, " : "double, ") +
                              std::to_string(task.dimensions) + ", ";
    const std::pair<std::string, std::string> kernels[] = {{"best_trial.cuh", "find_best_trial<" + fused},
                                                           {"stages.cuh", "run_stages_in_block<" + fused},
                                                           {"cone_trials.cuh", "find_best_in_cone<"},
                                                           {"descents.cuh", "descend_from_starts<"}};
    const auto& [header, kernel] = kernels[static_cast<int>(work)];
    const std::string instance = "kernelab::search::" + kernel + "kernelab::search::Formula>";
    const std::string arithmetic = task.guard.is_on ? "#include \"search/portable/enclosure.cuh\"\n" : "";
    const std::string source = arithmetic + "#include \"search/cuda/" + header +
                               "\"\nnamespace kernelab::search {\n" + cuda_source(task) + "}\n";

    // A study runs one problem with many seeds, so the last kernel is kept.
    thread_local std::string last_request;
    thread_local CompiledKernel last_kernel;
    const std::string request = std::to_string(architecture) + instance + source;
    if (request != last_request) last_kernel = run_nvrtc(source, instance, architecture);
    last_request = request;
    return last_kernel;
}

}  // namespace kernelab::search
