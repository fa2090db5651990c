// Objects hand their PTX and their kernels to the runtime.

#include "fixture.hpp"

namespace kernelab::sim::frontend {
namespace {

class Objects : public InAFolder {
protected:
    void add(const fs::path& source) {
        objects_.push_back(folder_ / (std::to_string(objects_.size()) + ".o"));
        const BuildResult result = compile({source, objects_.back(), {}, HEADER_CACHE});
        EXPECT_TRUE(result.succeeded) << result.diagnostics;
    }

    std::string output() const {
        const BuildResult linked = link(objects_, folder_ / "program");
        EXPECT_TRUE(linked.succeeded) << linked.diagnostics;
        const os::Outcome ran = os::run({{folder_ / "program"}});
        EXPECT_TRUE(ran.succeeded()) << ran.output;
        return ran.output;
    }

    Paths objects_;
};

TEST_F(Objects, TellApartStaticKernelsOfOneNameAndLinkWithHostFiles) {
    for (const std::string name : {"first", "second"}) {
        add(write(name + ".cu", "static __global__ void kernel(int n) { printf(\"" + name +
                                    " %d\\n\", n); }\n" + "extern \"C\" void " + name +
                                    "(int n) { kernel<<<1, 1>>>(n); }"));
    }
    add(write("middle.c", "void second(int);\nvoid middle(void) { int new = 8; second(new); }"));
    add(write("main.cpp", R"(#include <curand_kernel.h>
        extern "C" void first(int), middle();
        int main() { first(sizeof(curandState) + alignof(float4)); middle(); cudaDeviceSynchronize(); })"));
    EXPECT_EQ(output(), "first 64\nsecond 8\n");
}

TEST_F(Objects, GiveEachManagedVariableWholePages) {
    add(write("a.cu", R"(
        __managed__ int total;
        __managed__ char letters[5000];
        extern "C" char __start_kernelab_managed[], __stop_kernelab_managed[];
        int main() {
            printf("%zu %zu %td", (size_t)&total % 4096, (size_t)letters % 4096,
                   __stop_kernelab_managed - __start_kernelab_managed);
        })"));
    EXPECT_EQ(output(), "0 0 12288");
}

TEST_F(Objects, TakeEachSideOfAnArchitectureTestAndHaveCudasMaths) {
    add(write("a.cu", R"(
        __host__ __device__ int side() {
        #ifdef __CUDA_ARCH__
            return __CUDA_ARCH__;
        #else
            return 7;
        #endif
        }
        __global__ void kernel(int hosts) { printf("%d %d\n", hosts, side()); }
        int main() {
            kernel << <1, 1 >> > (side());
            cudaDeviceSynchronize();
            printf("%g %g %g %g %u %g", rsqrtf(4), sinpi(1.5), fabs(cospif(0.5f)), rcbrt(8.0), max(-1, 1u), min(NAN, 2.0f));
        })"));
    EXPECT_EQ(output(), "7 800\n0.5 -1 0 0.5 4294967295 2");
}

}  // namespace
}  // namespace kernelab::sim::frontend
