// The PTX has the accesses that nvcc's has, and says where each came from.

#include <regex>

#include "fixture.hpp"

namespace kernelab::sim::frontend {
namespace {

using Ptx = InAFolder;

/// A kernel's statements. Its name has C linkage.
std::string body_of(const std::string& kernel, const std::string& ptx) {
    const std::size_t start = ptx.find(".entry " + kernel + '(');
    EXPECT_NE(start, ptx.npos) << kernel;
    return start == ptx.npos ? "" : ptx.substr(start, ptx.find("$L__func_end", start) - start);
}

/// The size of each access that begins with `opcode`, in bytes.
std::vector<int> widths_of(const std::string& opcode, const std::string& body) {
    const std::regex access('\t' + opcode + R"((?:\.nc)?(?:\.v(\d))?\.[busf](\d+))");
    std::vector<int> widths;
    for (std::sregex_iterator each(body.begin(), body.end(), access), end; each != end; ++each)
        widths.push_back(((*each)[1].matched ? std::stoi((*each)[1]) : 1) * std::stoi((*each)[2]) / 8);
    return widths;
}

/// The .loc that holds for the first statement with these words.
std::string location_of(const std::string& words, const std::string& ptx) {
    const std::size_t start = ptx.rfind("\t.loc\t", ptx.find(words));
    return ptx.substr(start, ptx.find('\n', start) - start);
}

TEST_F(Ptx, CopiesAStructInAccessesAsWideAsItsAlignment) {
    const std::map<std::string, std::vector<int>> expected = {
        {"float4", {16}},      {"double2", {16}},      {"float2", {8}},   {"short4", {8}},
        {"uchar4", {4}},       {"char2", {2}},         {"Aligned", {16}}, {"Large", {16, 16}},
        {"float3", {4, 4, 4}}, {"Plain", {4, 4, 4, 4}}};
    std::string source = R"(
        struct __align__(16) Aligned { float x; int y; double z; };
        struct alignas(16) Large { double x, y, z, w; };
        struct Plain { float x, y, z, w; };
        template <class T> __device__ T bumped(T value) { value.x += 1; return value; }
        #define COPY(T) extern "C" __global__ void copy_##T(T* to, const T* from) { \
            to[threadIdx.x] = bumped(from[threadIdx.x]); }
    )";
    for (const auto& [type, widths] : expected) source += "COPY(" + type + ")\n";
    const BuildResult result = compile_text(source);
    ASSERT_TRUE(result.succeeded) << result.diagnostics;
    for (const auto& [type, widths] : expected) {
        const std::string body = body_of("copy_" + type, result.ptx);
        EXPECT_EQ(widths_of("ld.global", body), widths) << type;
        EXPECT_EQ(widths_of("st.global", body), widths) << type;
    }
}

TEST_F(Ptx, TrustsACastOfAnArrayButNotAPackedStruct) {
    const std::map<std::string, std::vector<int>> expected = {{"float4", {16}}, {"Hidden", {8}},
                                                              {"Pack", {16}},   {"double", {8}},
                                                              {"int", {4}},     {"Packed", {1, 1, 1, 1}}};
    std::string source = R"(
        namespace { struct alignas(8) Hidden { float x, y; }; }
        template <int Count> struct alignas(4 * Count) Floats { float values[Count]; };
        using Pack = Floats<4>;
        struct __attribute__((packed)) Packed { int value; };
        extern __shared__ char bytes[];
        template <class T> __device__ void load(T* out) { *out = *(T*)&bytes[threadIdx.x]; }
        __device__ void load(Packed* out) { *(int*)out = ((Packed*)&bytes[threadIdx.x])->value; }
        #define LOAD(T) extern "C" __global__ void load_##T(void* out) { load((T*)out); }
    )";
    for (const auto& [type, widths] : expected) source += "LOAD(" + type + ")\n";
    const BuildResult result = compile_text(source);
    ASSERT_TRUE(result.succeeded) << result.diagnostics;
    for (const auto& [type, widths] : expected)
        EXPECT_EQ(widths_of("ld.shared", body_of("load_" + type, result.ptx)), widths) << type;
}

TEST_F(Ptx, HasAGpusResultsWhereCppHasNone) {
    const BuildResult result = compile_text(R"(extern "C" {
        __global__ void whole_shift(int* out) {
            if (threadIdx.x == 31) out[0] = (1u << (threadIdx.x + 1)) + 5, out[2] = -8 >> (threadIdx.x + 9);
        }
        __global__ void any_shift(unsigned* x) { x[0] = x[1] << x[2]; }
        __global__ void narrow(int* out, float x) { *out = (unsigned char)x; }
        __global__ void aliased(int* x, float* y) { *x = 1; *y = 2; x[9] = *x; }
        __global__ void unused(int* out) { void* p = malloc(1 << 30); *out = p == nullptr; free(p); }
    })");
    ASSERT_TRUE(result.succeeded) << result.diagnostics;
    EXPECT_PRED2(holds, body_of("whole_shift", result.ptx), "], 5;");
    EXPECT_PRED2(holds, body_of("whole_shift", result.ptx), "+8], -1;");
    EXPECT_PRED2(lacks, body_of("any_shift", result.ptx), "selp") << "the instruction needs no help";
    EXPECT_PRED2(holds, body_of("narrow", result.ptx), "cvt.rzi.u32.f32");
    EXPECT_PRED2(holds, body_of("narrow", result.ptx), ", 255;");
    EXPECT_PRED2(holds, body_of("aliased", result.ptx), "ld.global");
    EXPECT_PRED2(holds, body_of("unused", result.ptx), "malloc");
}

TEST_F(Ptx, KeepsTheTunedProductInRegisters) {
    const BuildResult result =
        compile_file(project_folder / "solutions/07-matmul/tuned.cu",
                     {"-I" PROJECT_FOLDER "/common", "-I" PROJECT_FOLDER "/labs/07-matmul"});
    ASSERT_TRUE(result.succeeded) << result.diagnostics;
    EXPECT_EQ(occurrences(result.ptx, ".local"), 0);
    EXPECT_EQ(occurrences(result.ptx, "call.uni"), 0);
    EXPECT_GT(occurrences(result.ptx, "fma.rn.f32"), 100);
    EXPECT_LT(result.ptx.size(), 2U << 20) << "debug information has grown";
}

TEST_F(Ptx, NamesTheUsersLineInsideOurHeadersAndTheCallerInsideTheirOwn) {
    const BuildResult result = compile_text(R"(#include <curand_kernel.h>
        __device__ void put(float* to, float value) {
            *(volatile float*)to = value;
        }
        __global__ void kernel(int* count, curandState* state, float* out) {
            atomicAdd(count, 1);
            const float drawn = curand_uniform(state);
            put(out, drawn);
        })");
    ASSERT_TRUE(result.succeeded) << result.diagnostics;
    const std::string kernel = result.ptx.substr(result.ptx.find(".entry"));
    const std::string file = folder_ / "a.cu";
    EXPECT_PRED2(holds, location_of("atom.add", kernel), "// " + file + ":6:");
    EXPECT_PRED2(holds, location_of("ld.global", kernel), "// " + file + ":7:");
    EXPECT_PRED2(holds, location_of("st.volatile", kernel), "// " + file + ":3:");
    EXPECT_PRED2(holds, location_of("st.volatile", kernel), "@[ " + file + ":8:");
    EXPECT_PRED2(holds, kernel, "DW_TAG_inlined_subroutine");
    EXPECT_EQ(occurrences(kernel, "DW_TAG_imported_declaration"), 0);
}

TEST_F(Ptx, LoadsAVectorWholeAtItsOwnLine) {
    const BuildResult result =
        compile_text(R"(extern "C" __global__ void kernel(const float4* in, float* out) {
        const float4 v = in[threadIdx.x];
        *out = v.x + v.y;
    })");
    EXPECT_EQ(widths_of("ld.global", body_of("kernel", result.ptx)), std::vector{16});
    EXPECT_PRED2(holds, location_of("ld.global", result.ptx), "a.cu:2:");
}

TEST_F(Ptx, LeavesMistakesForTheMachineToFind) {
    const BuildResult result = compile_text(R"(extern "C" {
        __global__ void unfenced(int* lock) { while (atomicCAS(lock, 0, 1) != 0); atomicExch(lock, 0); }
        __global__ void null() { *(int*)(void*)0 = 1; }
        __global__ void endless(int* out, unsigned n) { for (unsigned i = 0; i != n; i += 2); *out = 1; }
        __global__ void past_a_row(int* out, int i) { __shared__ int tile[4][4]; tile[0][i] = 1; *out = tile[1][0]; }
    })");
    ASSERT_TRUE(result.succeeded) << result.diagnostics;
    const std::string unfenced = body_of("unfenced", result.ptx);
    EXPECT_PRED2(holds, unfenced, "atom.cas.b32");
    for (const char* ordering : {"fence.", "membar", ".acquire", ".release"})
        EXPECT_PRED2(lacks, unfenced, ordering);
    EXPECT_PRED2(holds, body_of("null", result.ptx), "\tst.");
    EXPECT_PRED2(holds, body_of("endless", result.ptx), "bra");
    EXPECT_PRED2(holds, body_of("past_a_row", result.checked_ptx), "__kernelab_bad_index$tile$write$4$2");
    EXPECT_PRED2(lacks, result.ptx, "__kernelab_bad_index");
}

TEST_F(Ptx, MarksManagedVariablesInBothBuilds) {
    const BuildResult result = compile_text(R"(
        __managed__ int total = 3;
        __device__ int plain;
        namespace { __device__ __managed__ float table[5][2]; }
        __global__ void kernel() { total = plain + table[0][threadIdx.x]; }
        float* on_host() { return table[0]; })");
    ASSERT_TRUE(result.succeeded) << result.diagnostics;
    for (const std::string& ptx : {result.ptx, result.checked_ptx}) {
        EXPECT_PRED2(holds, ptx, ".global .attribute(.managed) .align 4 .u32 total = 3;");
        EXPECT_EQ(occurrences(ptx, ".attribute(.managed)"), 2);
    }
}

// The machine answers these by name, so a new one needs work there too.
TEST_F(Ptx, CallsOutOnlyForWhatTheMachineAnswers) {
    const std::set<std::string> answered = {"vprintf",
                                            "malloc",
                                            "free",
                                            "__assertfail",
                                            "cudaGetParameterBuffer",
                                            "cudaLaunchDevice",
                                            "cudaGetLastError",
                                            "__nv_sinf",
                                            "__nv_cosf",
                                            "__nv_pow",
                                            "__kernelab_xorshift_advance"};
    const BuildResult result = compile_text(R"(#include <curand_kernel.h>
        __global__ void child(float* x) { sincosf(sqrtf(x[0]) + __expf(x[1]) + pow(x[2], 3), x + 3, x + 4); }
        __global__ void parent(float** x, curandState* state) {
            delete[] *x;
            *x = new float[5];
            curand_init(1, threadIdx.x, 0, state);
            child<<<1, 1>>>(*x);
            assert(cudaGetLastError() == cudaSuccess);
            printf("%d\n", __popc(threadIdx.x));
        })");
    ASSERT_TRUE(result.succeeded) << result.diagnostics;
    std::set<std::string> called;
    for (const std::string& line : os::split_lines(result.ptx)) {
        if (line.starts_with(".extern .func")) called.insert(line.substr(line.rfind(' ') + 1));
    }
    EXPECT_EQ(called, answered);
}

}  // namespace
}  // namespace kernelab::sim::frontend
