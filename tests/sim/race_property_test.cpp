// Kernels whose races are known from how they are made.
//
// In each phase every thread touches element `thread ^ flip` of one array. Two phases therefore bring
// together the threads that differ by the two flips, and those are in one warp, one block or one grid. They
// race if one phase changes the array, not both are atomic, and no barrier that wide stands between them.

#include <algorithm>
#include <random>

#include "support.hpp"

namespace kernelab::sim::test {
namespace {

enum Scope : std::uint8_t { thread, warp, block, grid };
enum Action : std::uint8_t { reads, writes, adds };

constexpr unsigned block_size = 128;
constexpr unsigned block_count = 4;

struct Phase {
    Action action;
    unsigned flip;
    Scope barrier_after;
};

struct Kernel {
    bool shared;
    std::string type;
    std::vector<Phase> phases;
};

Scope scope_of(unsigned flip) {
    return flip == 0 ? thread : flip < 32 ? warp : flip < block_size ? block : grid;
}

bool is_racy(const Kernel& kernel) {
    for (auto first = kernel.phases.begin(); first != kernel.phases.end(); ++first) {
        Scope widest = first->barrier_after;
        for (auto second = first + 1; second != kernel.phases.end(); ++second) {
            const bool conflict = first->action != second->action || first->action == writes;
            if (conflict && scope_of(first->flip ^ second->flip) > widest) return true;
            widest = std::max(widest, second->barrier_after);
        }
    }
    return false;
}

/// Starts with the widest barriers and narrows them at random, so that each kernel lies near the edge.
Kernel generate(std::mt19937& random, bool racy) {
    for (;;) {
        Kernel kernel{
            random() % 2 == 0, std::array{"int", "int", "double", "short", "char"}[random() % 5], {}};
        const bool has_atomics = kernel.type == "int" || kernel.type == "double";
        const Scope widest = kernel.shared ? block : grid;
        for (unsigned count = 2 + random() % 4; count > 0; --count) {
            const unsigned range =
                std::array{1U, 32U, block_size, block_size * block_count}[random() % (widest + 1)];
            kernel.phases.push_back(
                {Action(random() % (has_atomics ? 3 : 2)), unsigned(random() % range), widest});
        }
        for (int attempt = 0; attempt < 12; ++attempt) {
            Kernel narrower = kernel;
            Scope& barrier = narrower.phases[random() % kernel.phases.size()].barrier_after;
            barrier = Scope(std::max(barrier - 1, 0));
            if (!is_racy(narrower)) kernel = narrower;
            if (racy && is_racy(narrower)) return narrower;
        }
        if (!racy) return kernel;
    }
}

std::string source_of(const Kernel& kernel, const std::string& name) {
    std::string text = "__global__ void " + name + "(void* memory, double* out, unsigned* arrived) {\n";
    if (kernel.shared) {
        text += "__shared__ " + kernel.type +
                " a[128]; const unsigned me = threadIdx.x; a[me] = 0; __syncthreads();\n";
    } else {
        text += "auto* a = (" + kernel.type +
                "*)memory; const unsigned me = blockIdx.x * blockDim.x + threadIdx.x;\n";
    }
    text += "double sum = 0;\n";
    int number = 0;
    for (const Phase& phase : kernel.phases) {
        const std::string element = "a[me ^ " + std::to_string(phase.flip) + "]";
        const std::string value = std::to_string(10 * ++number);
        const std::string actions[] = {"sum += " + element + ";", element + " = " + value + ";",
                                       "atomicAdd(&" + element + ", 1);"};
        const std::string barriers[] = {"", "__syncwarp();", "__syncthreads();", "wait_for_grid(arrived++);"};
        text += actions[phase.action] + " " + barriers[phase.barrier_after] + "\n";
    }
    return text + "out[blockIdx.x * blockDim.x + threadIdx.x] = sum;\n}\n";
}

constexpr const char* grid_barrier = R"(
__device__ void wait_for_grid(unsigned* arrived) {
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        atomicAdd(arrived, 1);
        while (atomicAdd(arrived, 0) < gridDim.x) {}
        __threadfence();
    }
    __syncthreads();
}
)";

constexpr const char* launcher = R"(
int main(int, char** argv) {
    char* memory;
    cudaMalloc(&memory, 3 * 4096);
    cudaMemset(memory, 0, 3 * 4096);
    kernels[atoi(argv[1])]<<<4, 128>>>(memory, (double*)(memory + 4096), (unsigned*)(memory + 8192));
    cudaFree(memory);
}
)";

TEST(SimRaces, AreFoundInJustTheKernelsThatHaveThem) {
    std::mt19937 random(testing::UnitTest::GetInstance()->random_seed() * GTEST_FLAG_GET(shuffle) + 2024);
    constexpr int count = 160;
    std::vector<std::string> kernels;
    std::string table;
    for (int i = 0; i < count; ++i) {
        kernels.push_back(source_of(generate(random, i % 2 == 1), "k" + std::to_string(i)));
        table += "k" + std::to_string(i) + ", ";
    }
    const Built program(grid_barrier + os::join(kernels, "") + "decltype(&k0) kernels[] = {" + table + "};" +
                        launcher);

    for (int i = 0; i < count; ++i) {
        const Report report = program.run({std::to_string(i)}, i / 2 % 4).report;
        EXPECT_EQ(report.launches.size(), 1U);
        EXPECT_EQ(!report.faults.empty(), i % 2 == 1) << kernels[i] << all_faults(report);
        for (const Fault& fault : report.faults) EXPECT_EQ(fault.kind, "race") << kernels[i];
    }
}

}  // namespace
}  // namespace kernelab::sim::test
