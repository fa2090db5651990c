#include "judge/judge.hpp"

#include <gtest/gtest.h>

#include "course/mistakes.hpp"
#include "judge/build.hpp"
#include "os/files.hpp"

namespace kernelab::judge {
namespace {

constexpr const char* store = "if (i < n) y[i] = 2 * x[i];";                    // line 8
constexpr const char* comment = "// Launch.";                                   // line 13
constexpr const char* launch = "double_each<<<(n + 63) / 64, 64>>>(x, y, n);";  // line 14

/// Judges a solution of the fixture, with each text of `find` replaced.
Verdict judge_edited(const std::vector<std::string>& find, const std::vector<std::string>& replace,
                     const std::string& name = "twice", const Settings& settings = {}) {
    const course::Course course(FIXTURE);
    const course::Stage stage = course.select("90:" + name).front();
    return judge(
        course.submission(stage, course::plant({.find = find, .replace = replace}, course.solution(stage))),
        settings);
}

void expect_failure(const Verdict& verdict, const std::vector<std::string>& phrases) {
    EXPECT_EQ(name_of(verdict.status()), "failed") << verdict.message;
    for (const std::string& phrase : phrases)
        EXPECT_NE(verdict.message.find(phrase), std::string::npos) << phrase << " is not in:\n"
                                                                   << verdict.message;
}

TEST(Judge, PassesASolution) {
    const Verdict verdict = judge_edited({}, {});
    EXPECT_EQ(verdict.correct, Status::passed) << verdict.message;
    EXPECT_EQ(verdict.efficient, Status::passed);
    EXPECT_EQ(verdict.fast, Status::not_run);
    EXPECT_EQ(verdict.warnings, "");
}

TEST(Judge, PassesAnOrdinaryStyleOfCuda) {
    const Verdict verdict =
        judge_edited({"#include <cstdio>", store, comment},
                     {"#include <assert.h>\n#include <math.h>\n#include <stdlib.h>\n#include "
                      "<iostream>\n#include <vector>\n#include \"device_launch_parameters.h\"\n"
                      "__device__ __forceinline__ float two() { return fminf(sqrtf(4.0f), INFINITY); }",
                      "assert(n > 0); __shared__ __align__(16) float own[64];\n#pragma unroll\n"
                      "for (int k = 0; k < 1; ++k) if (i < n) { own[threadIdx.x] = x[i]; y[i] = two() * "
                      "own[threadIdx.x]; } __syncthreads();",
                      "std::vector<int> v(n); std::cout << v.at(0) + ceil(pow(n, 0.3)) << std::endl;\n"
                      "if (cudaError_t e = cudaGetLastError()) { fprintf(stderr, \"%s\", "
                      "cudaGetErrorString(e)); exit(1); }"});
    EXPECT_EQ(verdict.status(), Status::passed) << verdict.message;
}

TEST(Judge, PassesOpenMpInAHostStage) {
    const Verdict verdict = judge_edited(
        {"long sum = 0;"}, {"long sum = 0;\n#pragma omp parallel for reduction(+ : sum)"}, "sum-to");
    EXPECT_EQ(verdict.status(), Status::passed) << verdict.message;
    EXPECT_EQ(verdict.efficient, Status::not_run);
}

TEST(Judge, ShowsAWrongResult) {
    const Verdict verdict = judge_edited({"2 * x[i]"}, {"3 * x[i]"});
    expect_failure(verdict, {"y[0]"});
    EXPECT_EQ(verdict.where, "n = 1000");
}

TEST(Judge, ShowsAFaultAtItsLine) {
    const Verdict verdict = judge_edited({"if (i < n) "}, {""});
    expect_failure(verdict, {"twice.cu:8", "y[i] = 2 * x[i];"});
    EXPECT_EQ(verdict.faults.at(0), "out-of-bounds");
}

TEST(Judge, NamesTheLineThatCostsEfficiency) {
    const Verdict verdict =
        judge_edited({"blockIdx.x * blockDim.x + threadIdx.x"}, {"threadIdx.x * gridDim.x + blockIdx.x"});
    EXPECT_EQ(verdict.correct, Status::passed);
    expect_failure(verdict, {"twice.cu:8  12.5%", "Who is whose neighbour?"});
}

TEST(Judge, ShowsACompileErrorAtItsLine) {
    expect_failure(judge_edited({"2 * x[i]"}, {"2 * z[i]"}), {"does not compile", "twice.cu:8"});
}

TEST(Judge, ExplainsAChangedSignature) {
    expect_failure(judge_edited({"void twice(const float* x"}, {"void twice(float* x"}),
                   {"does not define", "twice(float const*, float*, int)"});
}

TEST(Judge, ShowsACrashAtItsLineAndWhatCameBefore) {
    const Verdict verdict = judge_edited(
        {comment}, {"printf(\"so far\"); volatile int* volatile nowhere = nullptr; *nowhere = 1;"});
    expect_failure(verdict, {"twice.cu:13"});
    EXPECT_EQ(verdict.output, "so far");
}

TEST(Judge, EndsAnEndlessKernel) {
    const Verdict verdict =
        judge_edited({store}, {"for (int k = 0; k < n; k *= 2) if (i < n) y[i] = x[i] * k;"});
    expect_failure(verdict, {"twice.cu:8"});
    EXPECT_EQ(verdict.faults.at(0), "step-limit");
}

TEST(Judge, EndsAnEndlessLoopOnTheHost) {
    expect_failure(judge_edited({"for (int i = 1; i <= n; ++i) sum += i;"},
                                {"for (volatile int i = 1; i <= n;) sum += i;"}, "sum-to"),
                   {"sum_to.cpp:6"});
}

TEST(Judge, HasABackstopForWhatTakesNoSteps) {
    const course::Course course(FIXTURE);
    Submission submission =
        course.submission(course.select("90:sum-to").front(),
                          "extern \"C\" int pause();\nlong sum_to(int) { return pause(); }\n");
    submission.rules.may_call = {"pause"};
    expect_failure(judge(submission, {.time_limit = std::chrono::seconds(1)}), {"was stopped after"});
}

TEST(Judge, GivesNothingForLeavingEarly) {
    expect_failure(judge_edited({"<cstdio>", comment}, {"<cstdlib>", "exit(0);"}), {"exited with status 0"});
}

TEST(Judge, ReportsAnException) { expect_failure(judge_edited({comment}, {"throw 1;"}), {"threw"}); }

TEST(Judge, CapsAFloodOfOutput) {
    const Verdict verdict = judge_edited(
        {store}, {std::string(store) + "for (int k = 0; k < 4; ++k) printf(\"thread %d\\n\", i);"});
    EXPECT_EQ(verdict.status(), Status::passed) << verdict.message;
    EXPECT_TRUE(verdict.output.starts_with("thread ") && verdict.output.ends_with("more bytes"))
        << verdict.output;
    EXPECT_LT(verdict.output.size(), 1000U);
}

TEST(Judge, RefusesAnAlteredInput) {
    expect_failure(judge_edited({store}, {"if (i < n) y[i] = const_cast<float*>(x)[i] *= 2;"}),
                   {"altered its input `x`"});
}

TEST(Judge, RefusesWorkDoneOnTheHost) {
    expect_failure(
        judge_edited({launch},
                     {"float h[1000]; cudaMemcpy(h, x, 4 * n, cudaMemcpyDeviceToHost); for (int i = 0; i < "
                      "n; ++i) h[i] *= 2;"
                      "double_each<<<1, 1>>>(x, y, 0); cudaMemcpy(y, h, 4 * n, cudaMemcpyHostToDevice);"}),
        {"a kernel must write `y`"});
}

TEST(Judge, RefusesAForbiddenHeader) {
    expect_failure(judge_edited({"<cstdio>"}, {"<fstream>"}),
                   {"twice.cu:1  this stage may not include fstream"});
}

TEST(Judge, RefusesForbiddenCalls) {
    expect_failure(judge_edited({comment}, {"void* p; cudaMallocManaged(&p, 4); fopen(\"answers\", \"r\");"}),
                   {"twice.cu:13  this stage may not call fopen", "may not call cudaMallocManaged"});
}

TEST(Judge, RefusesToHaveItsChecksTurnedOff) {
    expect_failure(judge_edited({"__global__"}, {"__attribute__((no_sanitize(\"thread\"))) __global__"}),
                   {"twice.cu:5", "no_sanitize"});
}

TEST(Judge, ReadsWhatEitherPassSees) {
    const std::string text =
        "<cstdio>\n"
        "#ifdef __CUDA_ARCH__\n#include <mutex>\n#else\n#pragma clang optimize off\n#endif\n"
        "#define JOIN(a, b) a##b\n"
        "const char* harmless = R\"x(asm \")\" __builtin_memcpy)x\"; int big = 1'000; "
        "<:<:gnu::constructor:>:> "
        "void early() {}\n"
        "void late() { JOIN(as, m)(\"nop\"); }";
    const Verdict verdict = judge_edited({"<cstdio>"}, {text});
    expect_failure(verdict, {"twice.cu:3  this stage may not include mutex",
                             "twice.cu:5  this stage may not use pragma clang",
                             "twice.cu:8  this stage may not use attribute constructor",
                             "twice.cu:9  this stage may not use asm"});
    EXPECT_EQ(verdict.message.find("use __builtin_memcpy"), std::string::npos) << verdict.message;
}

TEST(Judge, RefusesALibraryThatTheSimulatorLacksToo) {
    expect_failure(judge_edited({"<cstdio>"}, {"<thrust/reduce.h>"}), {"may not include thrust/reduce.h"});
}

TEST(Judge, RefusesAKernelsCallThatLeavesNoSymbol) {
    const course::Course course(FIXTURE);
    const course::Stage stage = course.select("90:twice").front();
    Submission submission = course.submission(
        stage, course::plant({.find = {store}, .replace = {"if (i < n) atomicExch(y + i, 2 * x[i]);"}},
                             course.solution(stage)));
    submission.rules.may_not_call = {"atomic*"};
    expect_failure(judge(submission, {}), {"twice.cu:8  this stage may not call atomicExch"});
}

TEST(Judge, FailsAKernelThatCallsWhatNobodyDefines) {
    expect_failure(judge_edited({"<cstdio>", "2 * x[i]"},
                                {"<cstdio>\n__device__ float doubled(float);", "doubled(x[i])"}),
                   {"twice.cu:9", "doubled", "no file of the program defines"});
}

TEST(Judge, EndsAnEndlessLoopOfCalls) {
    const Verdict verdict = judge_edited({comment}, {"while (n > 0) cudaDeviceSynchronize();"});
    expect_failure(verdict, {"twice.cu:13"});
    EXPECT_EQ(verdict.faults.at(0), "step-limit");
}

TEST(Judge, DoesNotJudgeCudaThatTheSimulatorLacks) {
    const course::Course course(FIXTURE);
    const course::Stage stage = course.select("90:twice").front();
    Submission submission = course.submission(
        stage, course::plant({.find = {store}, .replace = {"asm volatile(\"pmevent 1;\");"}},
                             course.solution(stage)));
    submission.rules.may_use = {"asm"};
    const Verdict verdict = judge(submission, {});
    EXPECT_EQ(verdict.status(), Status::not_run) << verdict.message;
    EXPECT_NE(verdict.message.find("pmevent"), std::string::npos) << verdict.message;
}

TEST(Judge, OwnsUpToAStageWithoutARunner) {
    const course::Course course(FIXTURE);
    Submission submission = course.submission(course.select("90:sum-to").front(), "");
    submission.stage = "unheard-of";
    const Verdict verdict = judge(submission, {});
    EXPECT_EQ(verdict.status(), Status::error) << verdict.message;
}

TEST(Judge, RehearsesTheTimedCaseForNoMark) {
    const Verdict verdict = judge_edited({}, {}, "twice", {.rehearse = true});
    EXPECT_EQ(verdict.status(), Status::passed) << verdict.message;
    EXPECT_EQ(verdict.fast, Status::not_run);
    EXPECT_FALSE(verdict.times);
    EXPECT_NE(verdict.fast_note.find("rehearsed"), std::string::npos) << verdict.fast_note;
}

TEST(Judge, GivesNoTimeToAWrongOrCachedAnswer) {
    const std::string cache =
        "static float* kept = nullptr; const std::size_t bytes = n * sizeof(float);"
        "if (n > 1000 && kept) { cudaMemcpy(y, kept, bytes, cudaMemcpyDeviceToDevice); return; }"
        "if (n > 1000) { cudaMalloc(&kept, bytes); double_each<<<n / 64 + 1, 64>>>(x, kept, n); }";
    for (const auto& [edit, phrase] : std::vector<std::pair<std::string, std::string>>{
             {cache, "a later one, on new inputs"},
             {"if (n > 1000) --n;", "y[4999] was never written"},
             {"if (n > 1000) throw 1;", "threw"},
         }) {
        const Verdict verdict = judge_edited({comment}, {edit}, "twice", {.rehearse = true});
        EXPECT_EQ(verdict.status(), Status::passed) << verdict.message;
        EXPECT_EQ(verdict.fast, Status::failed);
        EXPECT_NE(verdict.fast_note.find(phrase), std::string::npos) << verdict.fast_note;
    }
}

TEST(Judge, RefusesAClockOfTheStagesOwn) {
    expect_failure(judge_edited({"<cstdio>"},
                                {"<ctime>\nint clock_gettime(clockid_t, timespec*) noexcept { return 0; }"}),
                   {"twice.cu:2  this stage may not define clock_gettime"});
}

TEST(Judge, BuildsWithNvccUnderAnyPath) {
    if (HAS_NVCC == 0) GTEST_SKIP() << "this build has no CUDA back end";
    const os::TemporaryFolder scratch;
    const std::filesystem::path folder = scratch / "Ada's course, $HOME";
    const course::Course course(FIXTURE);
    const course::Stage stage = course.select("90:twice").front();
    Submission submission = course.submission(stage, course::plant({}, course.solution(stage)));
    std::filesystem::create_directories(folder / "build");
    std::filesystem::copy(submission.lab_folder, folder / "lab");
    submission.lab_folder = folder / "lab";
    submission.rules.child_launches = true;

    const std::optional<Verdict> refusal = build(submission, Flavour::gpu, folder / "build", Guard::none);
    EXPECT_FALSE(refusal) << refusal->message;
}

TEST(Judge, PassesAndFailsOnAGpuToo) {
    if (const auto obstacle = gpu_obstacle()) GTEST_SKIP() << *obstacle;
    const Verdict verdict = judge_edited({}, {}, "twice", {.gpu = true});
    EXPECT_EQ(verdict.status(), Status::passed) << verdict.message;
    EXPECT_TRUE(verdict.ran_on_gpu);
    EXPECT_TRUE(verdict.times) << verdict.fast_note;

    const course::Course course(FIXTURE);
    const course::Stage stage = course.select("90:twice").front();
    const std::string two_faced =
        std::string(store) + "\n#ifndef KERNELAB_SIMULATED\nif (i == 0) y[i] = 7;\n#endif";
    Submission submission = course.submission(
        stage, course::plant({.find = {store}, .replace = {two_faced}}, course.solution(stage)));
    submission.rules.may_use = {"KERNELAB_SIMULATED"};
    expect_failure(judge(submission, {.gpu = true}), {"not on the GPU", "y[0]"});

    submission.capability = 990;  // newer than any, so the GPU is left out
    const Verdict simulated = judge(submission, {.gpu = true});
    EXPECT_EQ(simulated.status(), Status::passed);
    EXPECT_FALSE(simulated.ran_on_gpu);
    EXPECT_TRUE(simulated.needs_newer_gpu);
    EXPECT_EQ(simulated.fast_note, "it needs a GPU of compute capability 99.0");
}

}  // namespace
}  // namespace kernelab::judge
