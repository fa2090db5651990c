#include "sim/driver/nvcc_rules.hpp"

#include "support.hpp"

namespace kernelab::sim::test {
namespace {

std::string objections(const std::string& text) { return to_text(find_what_nvcc_refuses(Tokens(text))); }

TEST(SimNvccRules, RefuseWhatAGpuCannotRun) {
    for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
             {"int f(int x) { return x; }\n__global__ void k(int* a) { *a = f(1); }",
              ":2: error: device code cannot call the host function 'f'"},
             {"template <class T> T f(T x);\n__device__ int g() { return f<int>(1); }", "host function 'f'"},
             {"struct V { float norm2() const; };\n__device__ float g(V v) { return v.norm2(); }",
              "host function 'norm2'"},
             {"__global__ void k(int* a) { *a = rand() % 6; }", "Use cuRAND"},
             {"__global__ void k() { cout << \"hi\"; }", "Use printf()"},
             {"__global__ void k() { std::vector<int> v(2); }", "cannot use std::vector"},
             {"__global__ void k(int* a) { __shared__ int s[2] = {}; *a = s[0]; }",
              "cannot have an initializer"},
             {"__global__ void k(int* a) { *a = std::min(a[1], a[2]); }", "warning: nvcc takes std::min"},
             {"__device__ int f() { return 0; }\nint main() { return f(); }", "warning: nvcc refuses a call"},
         }) {
        EXPECT_NE(objections(text).find(words), std::string::npos) << text << "\n" << objections(text);
    }
}

TEST(SimNvccRules, PassWhatOnlyLooksLikeIt) {
    for (const char* text : {
             "int f(int); __device__ float f(float x) { return x; } __global__ void k(float* a) { *a = "
             "f(*a); }",
             "__host__ __device__ int f() { return 1; } __device__ int g() { return f(); } int h() { return "
             "f(); }",
             "struct V { __device__ int f(); }; __device__ int V::f() { return 1; } __device__ int g(V v) { "
             "return v.f(); }",
             "int f(int); template <class F> __global__ void k(F f) { f(1); }",
             "int f(int); __global__ void k(int* a) { auto f = [](int x) { return x; }; *a = f(1); }",
             "int f(int); __global__ void k() { dim3 f(1); }",
             "int f(int); __global__ void k(int* a) { decltype(f(1)) x = sizeof(f(1)); *a = x; }",
             "constexpr int f(int x) { return x; } __global__ void k(int* a) { *a = f(1); }",  // with a flag
             "__device__ int rand(int x) { return x; } __global__ void k(int* a) { *a = rand(1); }",
             "__global__ void k(int* a, int cout, int time) { *a = cout << time; }",
             "__device__ int f() { return 1; } void h() { auto g = [] __device__ () { return f(); }; }",
             "__global__ void k() {} void h() { k<<<1, 1>>>(); std::vector<int> v(rand()); }",
         }) {
        EXPECT_EQ(objections(text), "") << text;
    }
}

}  // namespace
}  // namespace kernelab::sim::test
