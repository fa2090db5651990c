// Runs each form of instruction on a real GPU, and prints what forms_test.cpp holds the machine to.
//
//   sim-record-forms > tests/sim_machine/forms/gpu.tsv
//
// With --every-value no result is reduced to a digest, so that the test can name the operands that differ.
// With --ptx it prints the kernels. It loads the driver by name, so it builds without the CUDA Toolkit.

#include <dlfcn.h>

#include <cinttypes>
#include <cstdio>
#include <stdexcept>
#include <string>

#include "form_cases.hpp"

namespace kernelab::sim::machine::test {
namespace {

class Driver {
public:
    Driver() : library_(dlopen("libcuda.so.1", RTLD_NOW)) {
        if (library_ == nullptr)
            throw std::runtime_error("There is no NVIDIA driver here. Run this beside a GPU.");
    }

    template <class... Arguments>
    void operator()(const char* name, Arguments... arguments) const {
        const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library_, name));
        const int error = function != nullptr ? function(arguments...) : -1;
        if (error != 0) throw std::runtime_error(name + (" failed with error " + std::to_string(error)));
    }

private:
    void* library_;
};

std::vector<Bits> run(const Driver& driver, void* kernel, const FormCase& tested) {
    const std::vector<Bits> operands = tested.operands();
    std::vector<Bits> results(tested.thread_count());
    std::uint64_t buffers[2] = {};
    driver("cuMemAlloc_v2", &buffers[0], sizeof(Bits) * (operands.size() + 1));
    driver("cuMemAlloc_v2", &buffers[1], sizeof(Bits) * results.size());
    driver("cuMemcpyHtoD_v2", buffers[0], operands.data(), sizeof(Bits) * operands.size());
    void* arguments[] = {&buffers[0], &buffers[1]};
    driver("cuLaunchKernel", kernel, tested.thread_count() / form_block_size, 1U, 1U, form_block_size, 1U, 1U,
           0U, nullptr, +arguments, nullptr);
    driver("cuMemcpyDtoH_v2", results.data(), buffers[1], sizeof(Bits) * results.size());
    for (const std::uint64_t buffer : buffers) driver("cuMemFree_v2", buffer);
    return results;
}

void record(bool keeps_every_value) {
    const Driver driver;
    void* context = nullptr;
    void* module = nullptr;
    char name[256] = {};
    int version = 0;
    driver("cuInit", 0U);
    driver("cuDevicePrimaryCtxRetain", &context, 0);
    driver("cuCtxSetCurrent", context);
    driver("cuDeviceGetName", +name, int{sizeof name}, 0);
    driver("cuDriverGetVersion", &version);
    driver("cuModuleLoadData", &module, module_of_form_cases().c_str());

    std::printf("# %s, with the driver of CUDA %d.%d\n", name, version / 1000, version % 1000 / 10);
    for (std::size_t i = 0; i < form_cases().size(); ++i) {
        const FormCase& tested = form_cases()[i];
        void* kernel = nullptr;
        driver("cuModuleGetFunction", &kernel, module, ("case_" + std::to_string(i)).c_str());
        std::vector<Bits> results = run(driver, kernel, tested);
        if (!keeps_every_value && !tested.is_approximate()) results = {tested.digest(results)};
        std::printf("%s", tested.name.c_str());
        for (const Bits value : results) std::printf("\t%" PRIx64, value);
        std::printf("\n");
    }
}

}  // namespace
}  // namespace kernelab::sim::machine::test

int main(int argc, char** argv) try {
    using namespace kernelab::sim::machine::test;
    const std::string option = argc > 1 ? argv[1] : "";
    if (argc > 2 || (!option.empty() && option != "--ptx" && option != "--every-value"))
        throw std::runtime_error("Usage: sim-record-forms [--every-value | --ptx]");
    if (option == "--ptx") {
        std::fputs(module_of_form_cases().c_str(), stdout);
    } else {
        record(option == "--every-value");
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
