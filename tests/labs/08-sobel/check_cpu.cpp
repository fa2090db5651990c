#include <numeric>

#include "instructions.hpp"
#include "judge/check.hpp"
#include "test_image.hpp"

using namespace kernelab;

namespace {

#if defined(__x86_64__)
constexpr bool on_x86 = true;
bool has_wide_vectors() { return __builtin_cpu_supports("avx2"); }
#else
constexpr bool on_x86 = false;
bool has_wide_vectors() { return true; }
#endif

using judge::unless;

judge::Run check_row(judge::Stage& stage, std::size_t width, bool fence_after, judge::Values values = {}) {
    const TestImage image(stage.random(), width, 3, width);
    values.set("image", image.pixels);
    values.set("fence after", fence_after);
    judge::Run run = stage.run("a row of " + std::to_string(width) + " pixels, with nothing readable " +
                                   (fence_after ? "after" : "before") + " it",
                               values);
    stage.expect(judge_row(image, 1, run.array<std::uint8_t>("edges").data()));
    return run;
}

void check_rows(judge::Stage& stage) {
    for (const std::size_t width :
         {100, 0, 1, 2, 3, 9, 10, 11, 17, 18, 19, 33, 34, 35, 64, 65, 66, 67, 10007}) {
        check_row(stage, width, true);
        check_row(stage, width, false);
    }
}

/// A scalar loop has no vector arithmetic. One that adds some for show still has its scalar roots.
void expect_vectors(judge::Stage& stage, std::uint64_t most_per_pixel, bool wide) {
    if (!stage.simulated()) return;
    constexpr std::size_t width = 1090;
    const std::uint64_t limit = most_per_pixel * width;
    const judge::Run run = check_row(stage, width, true, {{"instruction limit", limit}});
    const auto counted = run.get<Instructions>("instructions");

    if (counted.all == 0) {  // they cannot be counted here, but the passes through the loop can
        stage.efficient(judge::host_steps_at_most(run.report, wide ? width / 9 : width / 3),
                        "Each pass through the loop should do a whole vector of pixels.");
        return;
    }
    const std::uint64_t bytes = wide ? counted.wide_bytes : counted.vector_bytes;
    const std::string vectors = wide ? "vectors of 256 bits or more" : "vectors";
    stage.efficient(unless(counted.scalar_roots <= width / 8, "Most roots are taken one at a time."),
                    "Vector instructions should do all of the work, the roots too.");
    stage.efficient(unless(counted.all <= limit, "The row takes more than " + std::to_string(most_per_pixel) +
                                                     " instructions for each pixel."),
                    "Is part of the step a loop over single pixels?");
    stage.efficient(unless(bytes >= 12 * width, "The arithmetic on " + vectors + " comes to " +
                                                    std::to_string(bytes / width) +
                                                    " bytes for each pixel. The mark needs 12."),
                    "Such vectors should do the sums, the squares and the roots.");
}

judge::Run check_image(judge::Stage& stage, std::size_t width, std::size_t height, bool dawdle = false) {
    const TestImage image(stage.random(), width, height, width);
    judge::Run run = stage.run(
        std::to_string(width) + " x " + std::to_string(height) + ", with a row filter of the check's own",
        {{"image", image.pixels}, {"width", width}, {"height", height}, {"dawdle", dawdle}});
    const auto mixed = [&](std::size_t i) {
        const std::size_t x = i % width;
        const std::size_t y = i / width;
        if (x == 0 || y == 0 || x + 1 == width || y + 1 == height) return kit::Expected{0};
        return kit::Expected{(image.at(x, y - 1) + 3 * image.at(x, y) + 5 * image.at(x, y + 1)) % 256 * 1.0};
    };
    stage.expect(kit::compare(run.array<std::uint8_t>("edges"), mixed, {"edges", width}));
    return run;
}

}  // namespace

KERNELAB_CHECK(scalar) { check_rows(stage); }

KERNELAB_CHECK(simd) {
    check_rows(stage);
    expect_vectors(stage, 32, false);
}

KERNELAB_CHECK(wide) {
    if (!has_wide_vectors()) stage.skip("This stage needs a processor with AVX2, and this one has none.");
    stage.expect(!stage.run("this processor", {}).get<bool>("fell back"),
                 "choose_row_filter() returned the fallback, though this processor has AVX2 or NEON.");
    check_rows(stage);
    if (on_x86) {
        stage.expect(
            stage.run("a processor without AVX2", {{"old processor", true}}).get<bool>("fell back"),
            "choose_row_filter() did not return the fallback, so the program would die there of an illegal "
            "instruction.\nAsk __builtin_cpu_supports() on every call.");
    }
    expect_vectors(stage, 20, true);
}

KERNELAB_CHECK(openmp) {
    constexpr std::pair<std::size_t, std::size_t> cases[] = {
        {40, 13}, {7, 101}, {0, 0}, {0, 5}, {5, 0}, {1, 1}, {9, 1}, {9, 2}, {9, 3}, {1, 9}, {31, 5}};
    for (const auto& [width, height] : cases) check_image(stage, width, height);

    constexpr int rows = 100;
    const judge::Run run = check_image(stage, 1000, rows + 2, stage.simulated());
    const std::vector<int> calls = run.array<int>("calls by thread");
    const int total = std::accumulate(calls.begin(), calls.end(), 0);
    stage.expect(total >= rows, "`filter` must make every row but the first and the last.");

    const int most = std::ranges::max(calls);
    stage.efficient(
        unless(total == rows, "`filter` was called " + std::to_string(total) + " times for 100 rows."),
        "`parallel` alone has every thread run the whole loop. `parallel for` shares it out.");
    stage.efficient(
        unless(most <= rows * 2 / 3, "One thread filtered " + std::to_string(most) + " of 100 rows."),
        "Is there a `#pragma omp parallel for` before the loop?");
    stage.efficient(unless(run.get<bool>("overlapped"), "No two rows were ever filtered at the same time."),
                    "The rows are independent, so they need no lock.");
}
