// Never edit this file: see CMakeLists.txt. Among a lab's tables, it prints expected.txt.

#include <cstdio>
#include <vector>

#include "kit/cuda_error.hpp"
#include "kit/program.hpp"
#include "kit/random.hpp"
#include "kit/transfer.hpp"
#include "kit/validate.hpp"
#include "search/functor.hpp"
#include "search/search.hpp"

void scale(const float* x, float* y, int n, float factor);

namespace {

namespace kit = kernelab::kit;
namespace search = kernelab::search;

struct HalfPlane {
    double operator()(const double* x, int /*n*/) const {
        return (x[0] - 1) * (x[0] - 1) + (x[1] - 2) * (x[1] - 2);
    }
    bool feasible(const double* x, int /*n*/) const { return x[0] >= 1.5; }
};

void use_the_optimizer() {
    const search::Result nearest =
        search::minimize(search::make_functor_problem(HalfPlane(), {{-5, 5}, {-5, 5}}),
                         {.seed = 1, .max_evaluations = 200'000});
    std::printf("functor: x = %.1f, y = %.1f\n", nearest.best_point.at(0), nearest.best_point.at(1));

    const std::vector<search::Interval> bounds = {{-4, 4}};
    search::Problem formula = search::make_problem("(x - 3)^2 + (y + 1)^2 + 7", bounds);
    formula.target = 7;
    formula.eps = 1e-4;
    const search::Result lowest = search::minimize(
        formula, {.method = search::Method::hypersquare, .backend = search::Backend::cpu, .seed = 2});
    std::printf("formula: %.2f, %s\n", search::evaluate(formula, lowest.best_point),
                lowest.stop == search::Stop::target ? "on target" : "off target");

    const search::Result stopped = search::minimize(search::make_problem(search::Function::rastrigin, 8),
                                                    {.method = search::Method::random},
                                                    [](const search::Result& /*so_far*/) { return false; });
    std::printf("observer: %s\n", stopped.stop == search::Stop::interrupted ? "stopped it" : "ignored");

    try {
        search::make_problem("x +", bounds);
    } catch (const search::BadInput&) {
        std::puts("bad formula: refused");
    }
}

void use_the_kit(kit::Bench& bench) {
    use_the_optimizer();

    const std::vector<float> x = kit::Random(bench.seed()).floats(bench.size());
    const kit::DeviceBuffer<float> device_x = kit::to_device(x);
    kit::DeviceBuffer<float> device_y(x.size());
    const int n = static_cast<int>(x.size());
    const auto tripled = [&](std::size_t i) { return kit::Expected{3.0 * x[i], kit::rounding_bound(1, 3)}; };
    const auto validate = [&] { return kit::compare(kit::to_host(device_y), tripled, {"y"}); };

    std::printf("first input: %.4f\n", x.at(0));
    for (const int count : {n - 1, n}) {
        device_y.poison();
        scale(device_x.data(), device_y.data(), count, 3);
        std::printf("%d of %d scaled: %s\n", count, n, validate() ? "wrong" : "right");
    }
    try {
        CUDA_CHECK(cudaErrorInvalidValue);
    } catch (const kit::CudaError&) {
        std::puts("failed call: thrown");
    }
    std::fflush(stdout);

    bench.section("Kernels");
    bench.measure({.name = "scale",
                   .work = kit::bytes(2.0 * static_cast<double>(device_y.bytes())),
                   .prepare = [&] { device_y.poison(); },
                   .run = [&] { scale(device_x.data(), device_y.data(), n, 3); },
                   .validate = validate});
}

}  // namespace

int main(int argc, char** argv) {
    return kit::run_program(
        argc, argv,
        {.name = "client",
         .summary = "Scales a vector.",
         .size_means = "elements",
         .size = 1001,
         .small_size = 1001,
         .footprint = [](double n) { return kit::Footprint{.device = 8 * n, .host = 8 * n}; }},
        use_the_kit);
}
