#include "sim/driver/compiler.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <optional>

#include "os/files.hpp"
#include "os/text.hpp"
#include "sim/driver/nvcc_rules.hpp"
#include "sim/driver/rewriter.hpp"
#include "sim/driver/survey.hpp"
#include "sim/driver/tidying.hpp"
#include "sim/driver/tool.hpp"
#include "sim/driver/toolchain.hpp"

namespace kernelab::sim {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

constexpr std::size_t largest_source = 16 << 20;
constexpr std::size_t largest_preprocessed = 64 << 20;

/// What distributions disagree on is spelled out, so that marks do not depend on the machine.
const Arguments common_flags = {"-g1",
                                "-gdwarf-4",
                                "-fPIE",
                                "-fopenmp",
                                "-U_FORTIFY_SOURCE",
                                "-fno-stack-protector",
                                "-fno-finite-loops",
                                "-fno-strict-aliasing",
                                "-fsanitize-coverage=trace-pc",
                                "-fdiagnostics-color=never",
                                "-fmax-errors=20",
                                "-Wno-unknown-pragmas",
                                "-DKERNELAB_SIMULATED"};

const Arguments checking_flags = {
    // Every access gets a hook. Less optimization doubles loads, and more splits vectors and copies blocks.
    "-O1", "-fsanitize=thread,bounds-strict,object-size", "--param=tsan-distinguish-volatile=1",
    "--param=tsan-instrument-func-entry-exit=0", "-Wno-tsan", "-fno-tree-sra",
    // The calls that are redirected below stay calls.
    "-fno-builtin-memcpy", "-fno-builtin-memmove", "-fno-builtin-memset", "-fno-builtin-printf"};

const Arguments cuda_flags = {
    // Lanes are brought together again by their basic blocks and their stack pointers.
    "-fno-reorder-blocks", "-fno-thread-jumps", "-fno-defer-pop",
    // Results are the same on every processor, and a stack that overflows meets its guard page.
    "-ffp-contract=off", "-fstack-clash-protection",
    // The linker can drop a kernel that is never launched, and with it what only that kernel calls.
    "-ffunction-sections",
    // Arrays of variable length are found, to be refused in device code.
    "-Wvla", "-Wno-error=vla",
    // The language is as nvcc has it.
    "-fno-sized-deallocation", "-Wno-volatile", "-D__CUDACC__", "-D__NVCC__", "-D__CUDA_ARCH__=800",
    "-D__CUDACC_VER_MAJOR__=12", "-D__CUDACC_VER_MINOR__=0"};

/// Defined as themselves, so that `#ifndef __device__` finds them and the rewriter still does.
constexpr std::string_view specifiers[] = {"__host__",     "__device__",  "__global__",       "__shared__",
                                           "__constant__", "__managed__", "__launch_bounds__"};

/// What a .cu file's calls of the C library go to instead: see runtime/c_library.cpp.
constexpr std::pair<std::string_view, std::string_view> redirections[] = {
    {"memcpy", "memcpy"},      {"memmove", "memmove"},
    {"memset", "memset"},      {"printf", "printf"},
    {"clock", "clock"},        {"__assert_fail", "assert_fail"},
    {"malloc", "malloc"},      {"free", "free"},
    {"_Znwm", "new"},          {"_Znam", "new_array"},
    {"_ZdlPv", "delete"},      {"_ZdaPv", "delete_array"},
    {"frexp", "frexp"},        {"frexpf", "frexpf"},
    {"modf", "modf"},          {"modff", "modff"},
    {"sincos", "sincos"},      {"sincosf", "sincosf"},
    {"_exit", "exit_at_once"}, {"_Exit", "exit_at_once_c99"},
};

void append(Arguments& to, const Arguments& more) { to.insert(to.end(), more.begin(), more.end()); }

/// Runs a tool, and adds what it said.
bool succeeds(Arguments command, std::vector<Diagnostic>& said) {
    const os::Outcome outcome = run_tool({std::move(command)});
    std::ranges::move(read_diagnostics(outcome.output), std::back_inserter(said));
    return outcome.succeeded();
}

bool is_checked(const CompileJob& job) { return job.checks_host_file || is_cuda_source(job.source); }

/// A cluster's CUDA module puts NVIDIA's headers on CPATH, which comes before ours. This moves them last.
Arguments toolkit_headers_last() {
    const char* folders = std::getenv("CPATH");
    Arguments flags;
    for (const std::string& folder :
         os::split_lines(os::replace_all(folders != nullptr ? folders : "", ":", "\n"))) {
        std::error_code unreadable;
        if (fs::exists(folder + "/cuda_runtime.h", unreadable)) append(flags, {"-idirafter", folder});
    }
    return flags;
}

Arguments compiler_command(const CompileJob& job) {
    Arguments command = {toolchain().compiler, "-isystem", toolchain().headers.string()};
    if (job.source.extension() != ".c") command.emplace_back("-std=gnu++20");
    append(command, toolkit_headers_last());
    append(command, common_flags);
    append(command, is_checked(job) ? checking_flags : Arguments{"-O2"});
    if (is_cuda_source(job.source)) append(command, cuda_flags);
    append(command, job.flags);
    return command;
}

/// The file to give the preprocessor: the source itself, or a copy in UTF-8 that answers to its name.
fs::path readable_source(const fs::path& source, const os::TemporaryFolder& scratch) {
    if (os::read_file(source, largest_source).find('\0') == std::string::npos) return source;
    os::write_file(scratch / "decoded",
                   "#line 1 " + string_literal(source.string()) + "\n" + os::read_text(source));
    return scratch / "decoded";
}

std::optional<std::string> preprocess(const CompileJob& job, const os::TemporaryFolder& scratch,
                                      std::vector<Diagnostic>& said) {
    Arguments command = compiler_command(job);
    if (is_cuda_source(job.source)) {
        append(command, {"-include", (toolchain().headers / "cuda_runtime.h").string()});
        for (const std::string_view word : specifiers)
            command.push_back(std::string("-D").append(word).append("=").append(word));
    }
    if (!job.dependencies.empty())
        append(command, {"-MD", "-MF", job.dependencies.string(), "-MQ", job.object.string()});
    append(command,
           {"-iquote", job.source.parent_path().string(), "-E", "-dI", "-x",
            job.source.extension() == ".c" ? "c" : "c++", readable_source(job.source, scratch).string(), "-o",
            (scratch / "preprocessed").string()});
    if (!succeeds(std::move(command), said)) return std::nullopt;
    return os::read_file(scratch / "preprocessed", largest_preprocessed);
}

bool compile_tokens(const CompileJob& job, const Tokens& tokens, const fs::path& object,
                    std::vector<Diagnostic>& said) {
    const std::string text = tokens.result();
    const fs::path file = object.parent_path() / "rewritten";
    os::write_file(file, text);
    Arguments command = compiler_command(job);
    append(command, {"-x", job.source.extension() == ".c" ? "cpp-output" : "c++-cpp-output", "-c",
                     file.string(), "-o", object.string()});
    const bool is_valid = succeeds(std::move(command), said);
    judge_variable_lengths(said, tokens);
    tidy(said, tokens, text);
    if (is_valid && is_cuda_source(job.source))
        std::ranges::move(find_what_nvcc_refuses(tokens), std::back_inserter(said));
    return is_valid && std::ranges::none_of(said, &Diagnostic::is_error);
}

bool redirect_calls(const fs::path& object, std::vector<Diagnostic>& said) {
    Arguments command = {toolchain().objcopy, object.string()};
    for (const auto& [from, to] : redirections)
        command.push_back(std::string("--redefine-sym=").append(from).append("=kernelab_sim_").append(to));
    return succeeds(std::move(command), said);
}

BuildResult build(const CompileJob& job, std::vector<Diagnostic>& said) {
    const os::TemporaryFolder scratch;
    const std::optional<std::string> text = preprocess(job, scratch, said);
    if (!text) {  // a toolkit's header may be found, and fail on another: the one that was asked for says
                  // more
        const std::string raw =
            "# 1 " + string_literal(job.source.string()) + "\n" + os::read_text(job.source);
        return {.unsupported = find_unsupported_headers(Tokens(raw), job.flags)};
    }
    Tokens tokens(*text);
    BuildResult result{.unsupported = find_unsupported_headers(tokens, job.flags),
                       .includes = find_includes(tokens, job.source),
                       .extensions = find_extensions(tokens, job.source, os::read_text(job.source))};
    for (const fs::path& header : job.own_headers) {
        std::ranges::move(find_includes(tokens, header), std::back_inserter(result.includes));
        std::ranges::move(find_extensions(tokens, header, os::read_text(header)),
                          std::back_inserter(result.extensions));
    }
    if (result.unsupported.empty() && is_cuda_source(job.source)) {
        result.architecture_tests = find_architecture_tests(tokens);
        result.unsupported = rewrite(tokens);
    }
    if (!result.unsupported.empty()) return result;

    const fs::path object = scratch / "object.o";
    result.succeeded =
        compile_tokens(job, tokens, object, said) && (!is_checked(job) || redirect_calls(object, said));
    if (result.succeeded) os::write_file(job.object, os::read_file(object));
    return result;
}

}  // namespace

bool is_cuda_source(const fs::path& file) { return os::to_lower(file.extension().string()) == ".cu"; }

BuildResult compile(const CompileJob& job) {
    CompileJob absolute = job;
    absolute.source = fs::absolute(job.source).lexically_normal();
    std::vector<Diagnostic> said;
    BuildResult result = build(absolute, said);
    if (!result.succeeded && os::read_text(job.source).find('\0') != std::string::npos) {
        return {.diagnostics =
                    job.source.filename().string() +
                    " holds zero bytes, as UTF-16 without a byte-order mark does. Save it as UTF-8.\n"};
    }
    if (!result.succeeded && result.unsupported.empty()) result.unsupported = find_unsupported_in(said);
    // Errors that follow from a missing feature would only mislead.
    if (result.unsupported.empty()) result.diagnostics = to_text(said);
    for (const Mention& feature : result.unsupported) {
        result.diagnostics +=
            describe(feature.place) + ": error: the simulator does not support " + feature.name + "\n";
    }
    return result;
}

BuildResult link(const std::vector<fs::path>& inputs, const fs::path& program, const Arguments& flags) {
    Arguments command = {toolchain().compiler, "-fopenmp", "-fdiagnostics-color=never",
                         "-Wl,--as-needed",    "-o",       program.string()};
    for (const fs::path& input : inputs) command.push_back(fs::absolute(input).string());
    append(command, toolchain().runtime);
    append(command, flags);
    const os::Outcome outcome = run_tool({std::move(command)});
    return {.succeeded = outcome.succeeded(), .diagnostics = outcome.output};
}

bool is_runtime_symbol(const std::string& symbol) {
    constexpr std::string_view prefixes[] = {"__tsan_", "__ubsan_handle_", "__sanitizer_cov_trace_pc",
                                             "_ZN12kernelab_sim", "_Z20curand_Philox4x32_10"};
    constexpr std::string_view names[] = {"threadIdx", "blockIdx", "blockDim", "gridDim", "warpSize", "rsqrt",
                                          "rsqrtf",    "sinpi",    "sinpif",   "cospi",   "cospif"};
    if (source_name(symbol) != symbol) return false;
    return std::ranges::any_of(prefixes,
                               [&](std::string_view prefix) { return symbol.starts_with(prefix); }) ||
           std::ranges::find(names, symbol) != std::end(names);
}

std::string source_name(const std::string& symbol) {
    if (symbol.starts_with("_ZN12kernelab_sim4copyE")) return "cudaMemcpy";
    for (const auto& [from, to] : redirections) {
        if (symbol == std::string("kernelab_sim_").append(to)) return std::string(from);
    }
    return symbol;
}

std::string toolchain_stamp() {
    std::vector<fs::path> files(toolchain().runtime.begin(), toolchain().runtime.end());
    files.emplace_back(toolchain().compiler);
    files.push_back(toolchain().driver);
    for (const auto& header : fs::recursive_directory_iterator(toolchain().headers))
        files.push_back(header.path());
    std::ranges::sort(files);

    std::string stamp;
    for (const fs::path& file : files) {
        if (!fs::is_regular_file(file)) continue;
        stamp += " " + std::to_string(fs::file_size(file)) + "@" +
                 std::to_string(fs::last_write_time(file).time_since_epoch().count());
    }
    return stamp;
}

}  // namespace kernelab::sim
