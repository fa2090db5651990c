// We refuse what nvcc refuses and take what it takes. Where nvcc is installed, it is asked too.
//
// In the files of refused/, a line that must get an error ends in `// error: WORDS`, and perhaps `; hint:
// WORDS`. Compilers stop after the first stage that fails, so there is a file for each stage.

#include <regex>

#include "fixture.hpp"

namespace kernelab::sim::frontend {
namespace {

struct Expected {
    std::string error;
    std::string hint;
};

std::map<int, Expected> expected_in(const fs::path& file) {
    const std::regex mark("// error: ([^;]*)(?:; hint: (.*))?");
    std::map<int, Expected> expected;
    int number = 0;
    for (const std::string& line : os::split_lines(os::read_file(file))) {
        ++number;
        if (std::smatch parts; std::regex_search(line, parts, mark)) expected[number] = {parts[1], parts[2]};
    }
    return expected;
}

/// What was said from each line's first error up to another line's. `heading` finds the line's number.
std::map<int, std::string> errors_by_line(const std::string& output, const std::regex& heading) {
    std::map<int, std::string> errors;
    int number = 0;
    for (const std::string& line : os::split_lines(output)) {
        if (std::smatch parts; std::regex_search(line, parts, heading)) number = std::stoi(parts[1]);
        if (number != 0) errors[number] += line + '\n';
    }
    return errors;
}

os::Outcome run_nvcc(const fs::path& file, const fs::path& object) {
    return os::run({{"nvcc", "-std=c++20", "-arch=sm_80", "--extended-lambda", "-Xcudafe",
                     "--error_limit=100", "-c", file, "-o", object}});
}

bool has_working_nvcc() {
    return os::find_program("nvcc") &&
           os::run({{"nvcc", "-std=c++20", "-E", "-x", "cu", "/dev/null"}}).succeeded();
}

class Refused : public InAFolder, public testing::WithParamInterface<const char*> {
protected:
    const fs::path file_ = tests_folder / "refused" / (std::string(GetParam()) + ".cu");
    const std::map<int, Expected> expected_ = expected_in(file_);
};

TEST_P(Refused, AtEachMarkedLineAndNoOther) {
    const BuildResult result = compile_file(file_);
    EXPECT_FALSE(result.succeeded);
    std::map<int, std::string> errors =
        errors_by_line(result.diagnostics, std::regex(R"(\.cu:(\d+):(\d+:)? error)"));
    for (const auto& [line, expected] : expected_) {
        const std::string said = std::regex_replace(errors[line], std::regex("// error: .*"), "");
        EXPECT_PRED2(holds, said, expected.error) << "line " << line;
        if (!expected.hint.empty()) {
            EXPECT_PRED2(holds, said, "hint: " + expected.hint) << "line " << line;
        }
    }
    EXPECT_EQ(errors.size(), expected_.size()) << result.diagnostics;
}

TEST_P(Refused, ByNvccToo) {
    if (!has_working_nvcc()) GTEST_SKIP() << "PATH has no nvcc that works with this g++";
    const os::Outcome outcome = run_nvcc(file_, folder_ / "a.o");
    EXPECT_FALSE(outcome.succeeded());
    const std::map<int, std::string> errors =
        errors_by_line(outcome.output, std::regex(R"(\.cu\((\d+)\): [Ee]rror)"));
    if (errors.empty()) {  // ptxas names no lines, so its errors are counted
        const auto is_error = [](const std::string& line) { return line.starts_with("ptxas error"); };
        EXPECT_EQ(std::ranges::count_if(os::split_lines(outcome.output), is_error), std::ssize(expected_))
            << outcome.output;
        return;
    }
    for (const auto& [line, expected] : expected_)
        EXPECT_TRUE(errors.contains(line)) << "line " << line << '\n' << outcome.output;
}

INSTANTIATE_TEST_SUITE_P(Code, Refused,
                         testing::Values("calls", "constexpr_calls", "host_calls", "declarations",
                                         "host_constants", "old_shuffle", "variable_length", "parameters",
                                         "shared_memory", "constant_memory", "constant_stores",
                                         "host_lambda"),
                         [](const auto& each) { return each.param; });

using Accepted = InAFolder;

TEST_F(Accepted, ThoughClangAloneWouldRefuseSomeOfIt) {
    const BuildResult result = compile_file(tests_folder / "programs/accepted.cu");
    EXPECT_TRUE(result.succeeded) << result.diagnostics;
}

TEST_F(Accepted, ByNvccToo) {
    if (!has_working_nvcc()) GTEST_SKIP() << "PATH has no nvcc that works with this g++";
    const os::Outcome outcome = run_nvcc(tests_folder / "programs/accepted.cu", folder_ / "a.o");
    EXPECT_TRUE(outcome.succeeded()) << outcome.output;
}

TEST_F(Accepted, CodeIsShownAsItWasWrittenThoughItWasMended) {
    const std::string line = "__global__ void kernel() { __shared__ dim3 shape; shape.x = absent; }";
    const std::string diagnostics = compile_text(line).diagnostics;
    EXPECT_PRED2(holds, diagnostics, "'absent'\n    1 | " + line + '\n');
    EXPECT_EQ(occurrences(diagnostics, "error"), 1);
}

// nvcc only warns, and then compiles the kernel to nothing.
TEST_F(Accepted, WithAHostsConstexprFunctionOnlyOnRequest) {
    const std::string source = R"(
        constexpr int twice(int x) { return 2 * x; }
        __host__ __device__ int both(int x) { return twice(x); }
        __global__ void kernel(int* x) { *x = both(*x); })";
    EXPECT_PRED2(holds, compile_text(source).diagnostics,
                 "device code cannot call the host function 'twice'");
    EXPECT_TRUE(compile_text(source, {"--expt-relaxed-constexpr"}).succeeded);
}

}  // namespace
}  // namespace kernelab::sim::frontend
