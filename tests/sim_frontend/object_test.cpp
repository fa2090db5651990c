// Objects hand their PTX and their kernels to the runtime. Here that is programs/recorder.cpp.

#include <regex>

#include "fixture.hpp"

namespace kernelab::sim::frontend {
namespace {

using Lines = std::vector<std::string>;

class Objects : public InAFolder {
protected:
    void add(const fs::path& source, const Arguments& flags = {}) {
        const fs::path object = folder_ / (std::to_string(command_.size()) + ".o");
        const BuildResult result = compile({source, object, flags, HEADER_CACHE});
        EXPECT_TRUE(result.succeeded) << result.diagnostics;
        command_.push_back(object);
    }

    Lines lines_printed() const {
        const os::Outcome linked = os::run({command_});
        EXPECT_TRUE(linked.succeeded()) << linked.output;
        const os::Outcome ran = os::run({{folder_ / "program"}});
        EXPECT_TRUE(ran.succeeded()) << ran.output;
        return os::split_lines(ran.output);
    }

    Arguments command_ = {"g++", "-o", folder_ / "program", RECORDER};
};

TEST_F(Objects, TellApartStaticKernelsOfOneNameAndLinkWithHostFiles) {
    for (const std::string name : {"first", "second"}) {
        add(write(name + ".cu", "static __global__ void kernel(int) {}\nextern \"C\" void " + name +
                                    "(int n) { kernel<<<2, 32>>>(n); }"));
    }
    add(write("middle.c", "void second(int);\nvoid middle(void) { int new = 8; second(new); }"));
    add(write("main.cpp", R"(#include <curand_kernel.h>
        extern "C" void first(int), middle();
        int main() { first(sizeof(curandState) + alignof(float4)); middle(); })"));

    const Lines lines = lines_printed();
    ASSERT_EQ(lines.size(), 2U);
    EXPECT_TRUE(std::regex_match(lines[0], std::regex(R"(_ZL6kerneli.*<<<2, 32>>>\(64\))"))) << lines[0];
    EXPECT_TRUE(std::regex_match(lines[1], std::regex(R"(_ZL6kerneli.*<<<2, 32>>>\(8\))"))) << lines[1];
    EXPECT_NE(lines[0].substr(0, lines[0].find('<')), lines[1].substr(0, lines[1].find('<')));
}

TEST_F(Objects, GiveEachManagedVariableWholePages) {
    add(write("a.cu", R"(
        __managed__ int total;
        __managed__ char letters[5000];
        extern "C" char __start_kernelab_managed[], __stop_kernelab_managed[];
        int main() { printf("%td bytes\n", __stop_kernelab_managed - __start_kernelab_managed); })"));
    EXPECT_EQ(lines_printed(), (Lines{"total begins a page", "letters begins a page", "12288 bytes"}));
}

TEST_F(Objects, TakeTheHostsSideOfAnArchitectureTestAndHaveCudasMaths) {
    add(write("a.cu", R"(
        __host__ __device__ int side() {
        #ifdef __CUDA_ARCH__
            return __CUDA_ARCH__;
        #else
            return 7;
        #endif
        }
        __global__ void kernel(int) {}
        int main() {
            kernel << <3, 4 >> > (side());
            printf("%g %g %g %g %u %g\n", rsqrtf(4), sinpi(1.5), fabs(cospif(0.5f)), rcbrt(8.0), max(-1, 1u), min(NAN, 2.0f));
        })"));
    EXPECT_EQ(lines_printed(), (Lines{"_Z6kerneli<<<3, 4>>>(7)", "0.5 -1 0 0.5 4294967295 2"}));
}

TEST_F(Objects, RunOpenMpOnTheHost) {
    try {
        for (const std::string& word : openmp_library()) command_.push_back(word);
    } catch (const std::runtime_error& error) {
        GTEST_SKIP() << error.what();
    }
    command_.insert(command_.begin() + 1, "-Wl,--no-as-needed");
    add(write("a.cu", R"(
        int main() {
            int threads = 0;
        #pragma omp parallel num_threads(3) reduction(+ : threads)
            ++threads;
            printf("%d\n", threads);
        })"),
        {"-fopenmp"});
    EXPECT_EQ(lines_printed(), (Lines{"3"}));
}

}  // namespace
}  // namespace kernelab::sim::frontend
