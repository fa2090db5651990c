#include "sim/frontend/commands.hpp"

#include <algorithm>
#include <stdexcept>

#include "sim/frontend/host_checks.hpp"

namespace kernelab::sim::frontend {
namespace {

// clang-format off
const Arguments cuda_flags = {
    "-xcuda", "--cuda-gpu-arch=sm_80", "--no-default-config", "-Qunused-arguments",
    // No toolkit is looked for. The version chooses the calls that a launch becomes.
    "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent", "-Xclang", "-target-sdk-version=12.9",
    // Kernels may launch kernels, and use other files' functions and variables.
    "-fgpu-rdc", "--no-offload-new-driver",
    "-D__CUDACC__", "-D__NVCC__", "-D__CUDACC_VER_MAJOR__=12", "-D__CUDACC_VER_MINOR__=0",
    // What nvcc takes with a warning at most.
    "-Wno-c++11-narrowing", "-Wno-register", "-Wno-vla-cxx-extension", "-Wno-deprecated-volatile",
    "-Wno-error=reserved-user-defined-literal", "-Wno-error=non-pod-varargs",
    "-Wno-error=missing-template-arg-list-after-template-kw", "-Wno-error=return-mismatch",
    // What it refuses.
    "-Werror=gnu-folding-constant",
    // A spin has an empty body, and one lane may set a value that the others take by a shuffle.
    "-Wuninitialized", "-Wno-sometimes-uninitialized", "-Wno-empty-body",
    // Debug information names files in full, wherever the compiler runs.
    "-fdebug-compilation-dir=/",
    "-ferror-limit=200", "-fno-color-diagnostics", "-fno-crash-diagnostics"};

/// A mistake stays in the code, where the machine can see it, and gives the optimizer no licence to drop it.
const Arguments mistakes_stay = {
    "-fno-finite-loops", "-fno-strict-aliasing", "-fno-delete-null-pointer-checks"};
const Arguments mistakes_stay_in_clang = {"-fno-strict-return", "-Xclang", "-no-enable-noundef-analysis"};

const Arguments device_flags = {"--cuda-device-only", "--cuda-feature=+ptx80", "-g",
    // The kernel's heap is small, so even memory that is never used may be refused.
    "-fno-builtin-malloc", "-fno-builtin-free"};

/// What distributions disagree on is spelled out, so that results do not depend on the machine.
const Arguments host_flags = {
    "-g1", "-gdwarf-4", "-fPIE", "-U_FORTIFY_SOURCE", "-fno-stack-protector", "-ffp-contract=off",
    // The runtime finds the line of a call from its return address.
    "-fno-optimize-sibling-calls"};
// clang-format on

Arguments pass_flags(Pass pass, const Options& options) {
    switch (pass) {
        case Pass::optimized:  // the alias information is for type_alignment.hpp, which then drops it
            return device_flags + Arguments{"-O3", "--cuda-noopt-device-debug", "-fstrict-aliasing",
                                            "-Xclang", "-new-struct-path-tbaa"};
        case Pass::checked: return device_flags + Arguments{"-O0", "-Xclang", "-fsanitize=array-bounds"};
        case Pass::host: break;
    }
    return host_flags + checking_flags() +
           Arguments{"--cuda-host-only", options.uses_openmp ? "-fopenmp" : "-fno-openmp"};
}

bool is_language_flag(const std::string& flag) {
    constexpr std::string_view passed_on[] = {"-Wl,", "-Wa,", "-Wp,"};
    constexpr std::string_view known[] = {"-D", "-U", "-W", "-std="};
    const auto begins = [&](std::string_view prefix) { return flag.starts_with(prefix) && flag != prefix; };
    return std::ranges::any_of(known, begins) && std::ranges::none_of(passed_on, begins);
}

}  // namespace

Options::Options(const Arguments& flags) {
    for (const std::string& flag : flags) {
        if (flag.starts_with("-I") && flag != "-I") {
            include_folders.emplace_back(flag.substr(2));
        } else if (is_language_flag(flag)) {
            language.push_back(flag);
        } else if (flag == "-fopenmp") {
            uses_openmp = true;
        } else if (flag == "--expt-relaxed-constexpr") {
            relaxes_constexpr = true;
        } else {
            throw std::runtime_error("the option " + flag +
                                     " is not known. There are -I, -D, -U, -W, -std=, -fopenmp and "
                                     "--expt-relaxed-constexpr.");
        }
    }
}

Arguments clang_command(Pass pass, const Options& options, const SearchPath& search_path) {
    // Clang lets a kernel call any constexpr function, and nvcc does so only when asked.
    const Arguments constexpr_flags =
        options.relaxes_constexpr ? Arguments{} : Arguments{"-Xclang", "-fno-cuda-host-device-constexpr"};
    return Arguments{toolchain().clang, "-std=gnu++20", "-DKERNELAB_SIMULATED"} + cuda_flags + mistakes_stay +
           mistakes_stay_in_clang + constexpr_flags + pass_flags(pass, options) +
           search_path.system_flags_for_clang() + options.language;
}

Arguments output_flags(Pass pass) {
    if (pass == Pass::host) return {"-c", "-Xclang", "-fcuda-include-gpubinary", "-Xclang", "/dev/null"};
    return {"-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes"};
}

Arguments backend_command(Pass pass, const std::filesystem::path& ir, const std::filesystem::path& ptx) {
    // clang-format off
    const Arguments command = {
        toolchain().clang, "-cc1", "-triple", "nvptx64-nvidia-cuda", "-target-cpu", "sm_80", "-target-feature", "+ptx80",
        "-ffp-contract=fast", "-fno-dwarf-directory-asm", "-w", "-S", "-xir", ir, "-o", ptx};
    // clang-format on
    if (pass == Pass::checked) return command + Arguments{"-O0"};
    // As under nvcc, all that can be is inlined, or an array that is passed on would stay in local memory.
    // And a vector's load stays whole and at its line, instead of moving to where each member is used.
    return command +
           Arguments{"-O3", "-mllvm", "-inline-all-viable-calls", "-mllvm", "-disable-vector-combine"};
}

Arguments host_file_command(const std::filesystem::path& source, const Options& options,
                            const SearchPath& search_path) {
    const bool is_c = source.extension() == ".c";
    Arguments command = Arguments{toolchain().host_compiler,
                                  is_c ? "-xc" : "-xc++",
                                  is_c ? "-std=gnu17" : "-std=gnu++20",
                                  "-DKERNELAB_SIMULATED",
                                  "-fdiagnostics-color=never",
                                  "-fmax-errors=20",
                                  "-O2",
                                  "-fsanitize-coverage=trace-pc",
                                  "-c"} +
                        host_flags + mistakes_stay + search_path.user_flags() +
                        search_path.system_flags_for_gcc();
    if (options.uses_openmp) command.emplace_back("-fopenmp");
    std::ranges::copy_if(options.language, std::back_inserter(command),
                         [&](const std::string& flag) { return !is_c || !flag.starts_with("-std="); });
    return command;
}

}  // namespace kernelab::sim::frontend
