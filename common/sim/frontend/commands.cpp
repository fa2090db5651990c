#include "sim/frontend/commands.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <stdexcept>

#include "sim/frontend/host_checks.hpp"
#include "sim/frontend/markers.hpp"

namespace kernelab::sim::frontend {
namespace {

// clang-format off
const Arguments cuda_flags = {
    "-xcuda", "--cuda-gpu-arch=sm_80", "--no-default-config", "-Qunused-arguments",
    // No toolkit is looked for. The version chooses the calls that a launch becomes.
    "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent", "-Xclang", "-target-sdk-version=12.9",
    // Kernels may launch kernels, and use other files' functions and variables.
    "-fgpu-rdc", "--no-offload-new-driver",
    "-D__CUDACC__", "-D__NVCC__", "-D__CUDACC_VER_MAJOR__=13", "-D__CUDACC_VER_MINOR__=0",
    // What nvcc takes with a warning at most.
    "-Wno-c++11-narrowing", "-Wno-register", "-Wno-vla-cxx-extension", "-Wno-deprecated-volatile",
    "-Wno-error=reserved-user-defined-literal", "-Wno-error=non-pod-varargs",
    "-Wno-error=missing-template-arg-list-after-template-kw", "-Wno-error=return-mismatch",
    "-Wno-implicit-const-int-float-conversion",  // of (float)rand() / RAND_MAX
    // What it refuses.
    "-Werror=gnu-folding-constant",
    // A spin has an empty body, and one lane may set a value that the others take by a shuffle.
    "-Wuninitialized", "-Wno-sometimes-uninitialized", "-Wno-empty-body",
    // Debug information names files in full, wherever the compiler runs.
    "-fdebug-compilation-dir=/",
    "-Wno-unknown-warning-option",  // it may be one of g++'s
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
        case Pass::device:  // the alias information is for type_alignment.hpp, which then drops it
            return device_flags + Arguments{"-O3", "--cuda-noopt-device-debug", "-fstrict-aliasing",
                                            "-Xclang", "-new-struct-path-tbaa"};
        case Pass::host: break;
    }
    return host_flags + checking_flags() +
           Arguments{"--cuda-host-only", options.uses_openmp ? "-fopenmp" : "-fno-openmp"};
}

Arguments float_flags(const FloatOptions& floats) {
    Arguments flags;
    if (floats.uses_intrinsics) flags.emplace_back("-DKERNELAB_FAST_MATHS");
    if (floats.flushes_subnormals) flags.emplace_back("-fgpu-flush-denormals-to-zero");
    if (!floats.fuses) flags.emplace_back("-ffp-contract=off");
    return flags;
}

Arguments float_flags_for_backend(const FloatOptions& floats) {
    Arguments flags = {floats.fuses ? "-ffp-contract=fast" : "-ffp-contract=off"};
    if (!floats.fuses) flags = flags + Arguments{"-mllvm", "-nvptx-fma-level=0"};
    if (!floats.takes_exact_roots) flags = flags + Arguments{"-mllvm", "-nvptx-prec-sqrtf32=0"};
    // These are div.approx and div.full.
    if (!floats.divides_exactly)
        flags = flags +
                Arguments{"-mllvm", floats.uses_intrinsics ? "-nvptx-prec-divf32=0" : "-nvptx-prec-divf32=1"};
    return flags;
}

bool is_language_flag(const std::string& flag) {
    return is_one_of({"-W?*", "-w", "-pedantic*", "-std=?*", "-fPIC", "-fpic", "-fwrapv", "-fno-exceptions",
                      "-fno-rtti", "-f*signed-char", "-march=?*", "-mavx*", "-msse*", "-mfma"},
                     flag) &&
           !is_one_of({"-W[alp],*"}, flag);
}

/// A Makefile gives these, and the simulator decides them for itself.
bool is_ignored_flag(const std::string& flag) {
    return is_one_of({"-O*",
                      "-g",
                      "-g[0-3]",
                      "-ggdb*",
                      "-pthread",
                      "-pipe",
                      "-fPIE",
                      "-fpie",
                      "-mtune=*",
                      "-flto*",
                      "-ffast-math",
                      "-funroll-loops",
                      "-f*omit-frame-pointer",
                      "-f*strict-aliasing",
                      "-fdiagnostics-*",
                      "-m64",
                      "-mcmodel=*",
                      "-mno-*",
                      "-mpopcnt",
                      "-fexceptions",
                      "-frtti",
                      "-fpermissive",
                      "-fvisibility*",
                      "-f*stack-protector*",
                      "-f*tree-vectorize",
                      "-f*-sections",
                      "-f*inline*",
                      "-f*math-errno",
                      "-fmax-errors=*",
                      "-fmessage-length=*",
                      "-fsanitize=*",
                      "-fopenmp-simd",
                      "-pg"},
                     flag);
}

/// Such as NDEBUG and _GNU_SOURCE, from -D or -U.
bool steers_libraries(const std::string& flag) {
    return is_one_of({"-?_*", "-?NDEBUG", "-?NDEBUG=*", "-?CUDA_API_PER_THREAD_*"}, flag);
}

/// -DNAME=VALUE or -UNAME, as a line of source.
std::string to_directive(const std::string& flag) {
    std::string text = flag.substr(2, flag.find('\n') - 2);
    if (flag.starts_with("-U")) return "#undef " + text + '\n';
    if (text.find('=') == text.npos) text += "=1";
    text[text.find('=')] = ' ';
    return "#define " + text + "\n\n";  // the second newline ends a value whose last letter is a backslash
}

/// Those that suit the file's language, as -std=c11 and -std=c++17 each do one.
Arguments language_flags(const Options& options, bool is_c) {
    Arguments flags = options.language;
    std::erase_if(flags, [&](const std::string& flag) {
        return flag.starts_with("-std=") && is_one_of({"*++*"}, flag) == is_c;
    });
    return flags;
}

/// What both compilers take.
Arguments host_file_flags(const std::filesystem::path& source, const Options& options) {
    const bool is_c = options.source_kind.empty() ? source.extension() == ".c" : options.source_kind == "c";
    Arguments flags = is_c ? Arguments{"-xc", "-std=gnu17"} : Arguments{"-xc++", "-std=gnu++20"};
    if (options.uses_openmp) flags.emplace_back("-fopenmp");
    for (const std::string& file : options.forced_includes) flags = flags + Arguments{"-include", file};
    return flags + Arguments{"-DKERNELAB_SIMULATED", "-fdiagnostics-color=never", "-c"} + host_flags +
           mistakes_stay + language_flags(options, is_c) + options.macros;
}

}  // namespace

bool is_one_of(std::initializer_list<const char*> patterns, const std::string& word) {
    return std::ranges::any_of(patterns,
                               [&](const char* each) { return fnmatch(each, word.c_str(), 0) == 0; });
}

bool FloatOptions::take(const std::string& flag) {
    if (flag == "--use_fast_math") {
        uses_intrinsics = flushes_subnormals = true;
        divides_exactly = takes_exact_roots = false;
        return true;
    }
    for (const auto& [name, setting] : {std::pair{"--ftz=", &flushes_subnormals},
                                        {"--prec-div=", &divides_exactly},
                                        {"--prec-sqrt=", &takes_exact_roots},
                                        {"--fmad=", &fuses}}) {
        if (!flag.starts_with(name)) continue;
        *setting = flag.ends_with("true");
        return true;
    }
    return false;
}

Options::Options(const Arguments& flags) {
    for (const std::string& flag : flags) {
        if (flag.starts_with("-I") && flag != "-I") {
            include_folders.emplace_back(flag.substr(2));
        } else if (is_one_of({"-[DU]?*"}, flag)) {
            (steers_libraries(flag) ? language : macros).push_back(flag);
        } else if (is_language_flag(flag)) {
            language.push_back(flag);
        } else if (flag == "-fopenmp" || flag == "-fno-openmp") {
            uses_openmp = flag == "-fopenmp";
        } else if (flag == "--expt-relaxed-constexpr") {
            relaxes_constexpr = true;
        } else if (flag == debugger_flag) {
            is_for_debugger = true;
        } else if (flag.starts_with("--include=")) {
            forced_includes.push_back(flag.substr(flag.find('=') + 1));
        } else if (is_one_of({"-xcu", "-xc++", "-xc"}, flag)) {
            source_kind = flag.substr(2);
        } else if (!floats.take(flag) && !is_ignored_flag(flag)) {
            throw std::runtime_error("the option " + flag +
                                     " is not known. kernelab-simcc --help lists those that are.");
        }
    }
}

std::string Options::macros_as_source() const {
    std::string source = "#line 1 \"<command line>\"\n";
    for (const std::string& flag : macros) source += to_directive(flag);
    for (const std::string& file : forced_includes) source += "#include \"" + file + "\"\n";
    return source;
}

Arguments clang_command(Pass pass, const Options& options, const SearchPath& search_path) {
    // Clang lets a kernel call any constexpr function, and nvcc does so only when asked.
    const Arguments constexpr_flags =
        options.relaxes_constexpr ? Arguments{} : Arguments{"-Xclang", "-fno-cuda-host-device-constexpr"};
    // The device passes read host code too, and must take the same branches. From 5.0 on, <omp.h> needs the
    // pragmas.
    const Arguments openmp_macro =
        options.uses_openmp && pass != Pass::host ? Arguments{"-D_OPENMP=201511"} : Arguments{};
    return Arguments{toolchain().clang, "-std=gnu++20", "-DKERNELAB_SIMULATED"} + cuda_flags + openmp_macro +
           mistakes_stay + mistakes_stay_in_clang + constexpr_flags + pass_flags(pass, options) +
           (pass == Pass::device ? float_flags(options.floats) : Arguments{}) +
           search_path.system_flags_for_clang() + language_flags(options, false);
}

Arguments output_flags(Pass pass) {
    if (pass == Pass::host) return {"-c", "-Xclang", "-fcuda-include-gpubinary", "-Xclang", "/dev/null"};
    return {"-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes"};
}

Arguments backend_command(DeviceBuild build, const FloatOptions& floats, const std::filesystem::path& ir,
                          const std::filesystem::path& ptx) {
    // clang-format off
    const Arguments command = Arguments{
        toolchain().clang, "-cc1", "-triple", "nvptx64-nvidia-cuda", "-target-cpu", "sm_80", "-target-feature", "+ptx80",
        // There is no library for 128-bit integers to call.
        "-mllvm", "-expand-div-rem-bits=64", "-mllvm", "-expand-fp-convert-bits=64",
        "-fno-dwarf-directory-asm", "-w", "-S", "-xir", ir, "-o", ptx} + float_flags_for_backend(floats);
    // clang-format on
    // A vector's load stays whole and at its line, instead of moving to where each member is used.
    const Arguments whole_vectors = {"-mllvm", "-disable-vector-combine"};
    // A thread that loads what its source does not would seem to race. The optimizer adds no such load to a
    // function that is marked for ThreadSanitizer. One that it moves must not take its neighbour's line.
    const Arguments true_loads = {"-mllvm", "-force-attribute=sanitize_thread", "-mllvm",
                                  "-use-unknown-locations=Enable"};
    // nvcc leaves each arm of a branch its own accesses. One made of both would have the line of neither.
    const Arguments separate_arms = {"-mllvm", "-sink-common-insts=false"};
    const Arguments faithful = command + whole_vectors + true_loads + separate_arms;
    if (build == DeviceBuild::checked) return faithful + Arguments{"-O1"};
    // As under nvcc, all that can be is inlined, or an array that is passed on would stay in local memory.
    return faithful + Arguments{"-O3", "-mllvm", "-inline-all-viable-calls"};
}

Arguments host_file_command(const std::filesystem::path& source, const Options& options,
                            const SearchPath& search_path) {
    return Arguments{toolchain().host_compiler, "-O2", "-fsanitize-coverage=trace-pc", "-fmax-errors=20"} +
           host_file_flags(source, options) + search_path.user_flags() + search_path.system_flags_for_gcc();
}

Arguments checked_host_file_command(const std::filesystem::path& source, const Options& options,
                                    const SearchPath& search_path) {
    // clang-format off
    const Arguments as_gcc_takes = {
        "-Wno-c++11-narrowing", "-Wno-register", "-Wno-vla-cxx-extension", "-Wno-unknown-warning-option",
        "-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int", "-Wno-error=int-conversion",
        "-Wno-error=incompatible-pointer-types", "-Wno-implicit-const-int-float-conversion"};
    // clang-format on
    return Arguments{toolchain().clang, "--no-default-config", "-fno-crash-diagnostics",
                     "-fdebug-compilation-dir=/"} +
           as_gcc_takes + checking_flags() + mistakes_stay_in_clang + host_file_flags(source, options) +
           search_path.user_flags() + search_path.system_flags_for_clang();
}

}  // namespace kernelab::sim::frontend
