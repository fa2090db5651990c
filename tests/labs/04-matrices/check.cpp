#include "judge/check.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "kit/exact.hpp"
#include "tasks.hpp"

using namespace kernelab;

namespace {

struct Case {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::size_t first_offset = 0;  ///< of each input from its allocation, in floats
    std::size_t second_offset = 0;
};

constexpr Case awkward_sums[] = {{40, 100}, {100, 40}, {1, 1},    {0, 5},    {5, 0},        {16, 16},
                                 {17, 15},  {31, 33},  {1, 1025}, {1025, 1}, {20, 24, 1, 2}};

constexpr Case awkward_products[] = {{1000, 20}, {7, 100},      {1, 1},       {0, 5},   {5, 0},
                                     {257, 3},   {9, 31},       {33, 33},     {6, 130}, {3, 4099},
                                     {2, 5004},  {5, 64, 1, 0}, {5, 64, 0, 2}};

using ColumnFilter = bool (*)(std::size_t column, std::size_t columns);

/// Common slips, each known by the columns that it leaves in a row's sum.
constexpr std::pair<ColumnFilter, const char*> partial_sums[] = {
    {[](auto column, auto columns) { return column + 1 == columns; },
     "Each is its row's last product alone. Did you write = for +=?"},
    {[](auto column, auto) { return column % 32 == 0; },
     "Each is the share of lane 0 alone. Are the lanes' sums joined?"},
    {[](auto column, auto columns) { return column < columns / 4 * 4; },
     "The last columns % 4 products are missing: such a row is no whole number of float4 values."},
};

judge::Run run_case(judge::Stage& stage, const Case& test, judge::Values values,
                    const std::string& task = "") {
    values.set("rows", test.rows);
    values.set("columns", test.columns);
    values.set("first offset", test.first_offset);
    values.set("second offset", test.second_offset);
    std::string label = task + std::to_string(test.rows) + " x " + std::to_string(test.columns);
    if (test.first_offset > 0) label += ", the first input not aligned to 16 bytes";
    if (test.second_offset > 0) label += ", the second input not aligned to 16 bytes";
    return stage.run(label, values);
}

sim::Report check_sum(judge::Stage& stage, const Case& test) {
    const std::vector<float> a = stage.random().floats(test.rows * test.columns);
    const std::vector<float> b = stage.random().floats(a.size());
    const judge::Run run = run_case(stage, test, {{"a", a}, {"b", b}, {"results", a.size()}});
    const auto sum = [&](std::size_t i) { return kit::Expected{a[i] + b[i]}; };
    stage.expect(kit::compare(run.array<float>("c"), sum, {"c", test.columns}));
    return run.report;
}

sim::Report check_product(judge::Stage& stage, const Case& test) {
    // In a long row, rounding could hide a lost term. Sixteenths multiply and add with none, in any order.
    const bool exact = test.columns > 256;
    const auto draw = [&](std::size_t count) {
        return exact ? kit::odd_fractions(stage.random(), count, 16) : stage.random().floats(count);
    };
    const std::vector<float> matrix = draw(test.rows * test.columns);
    const std::vector<float> x = draw(test.columns);
    const judge::Run run = run_case(stage, test, {{"matrix", matrix}, {"x", x}, {"results", test.rows}});

    const std::vector<float> y = run.array<float>("y");
    const auto compare_with_sum_of = [&](ColumnFilter counts) {
        const auto row_sum = [&](std::size_t row) {
            double sum = 0;
            double magnitude = 0;
            for (std::size_t column = 0; column < test.columns; ++column) {
                if (!counts(column, test.columns)) continue;
                const double term = static_cast<double>(matrix[row * test.columns + column]) * x[column];
                sum += term;
                magnitude += std::abs(term);
            }
            return kit::Expected{sum, exact ? 0 : kit::rounding_bound(test.columns, magnitude)};
        };
        return kit::compare(y, row_sum, {"y"});
    };

    const kit::Problem problem = compare_with_sum_of([](auto, auto) { return true; });
    for (const auto& [counts, cause] : partial_sums) {
        if (problem && !compare_with_sum_of(counts)) stage.expect(*problem + "\n" + cause);
    }
    stage.expect(problem);
    return run.report;
}

void check_awkward_products(judge::Stage& stage) {
    for (const Case& test : awkward_products) check_product(stage, test);
}

void expect_coalesced(judge::Stage& stage, const sim::Report& report) {
    stage.efficient(judge::sector_efficiency_at_least(report, 0.75),
                    "At each step, do a warp's lanes read neighbours within a row?");
}

/// Gives the reports of the easy task and of the hard one.
std::pair<sim::Report, sim::Report> check_tasks(judge::Stage& stage, const Case& test) {
    const Tasks tasks(stage.variant(), test.rows, test.columns, stage.random());
    const auto expect = [&](const std::string& task, const kit::Problem& problem) {
        stage.expect(!problem,
                     problem.value_or("") + "\nYour task is " + task + ", as tasks.hpp defines it.");
    };

    const judge::Run easy =
        run_case(stage, test, {{"b", tasks.b}, {"c", tasks.c}, {"k", tasks.k}}, "easy task, ");
    const auto easy_element = [&](std::size_t i) { return tasks.easy_element(i); };
    expect(tasks.easy, kit::compare(easy.array<float>("a"), easy_element, {"a", test.columns}));

    const judge::Run hard = run_case(
        stage, test, {{"b", tasks.b}, {"c", tasks.c}, {"results", tasks.hard_size()}}, "hard task, ");
    const auto hard_element = [&](std::size_t i) { return tasks.hard_element(i); };
    expect(tasks.hard, kit::compare(hard.array<float>("result"), hard_element, {"result"}));
    return {easy.report, hard.report};
}

}  // namespace

KERNELAB_CHECK(one_block) {
    const auto check = [&](const Case& test) {
        sim::Report report = check_sum(stage, test);
        stage.expect(judge::launches_at_most(report, 1));
        for (const sim::Launch& launch : report.launches) {
            stage.expect(launch.grid == std::array{1U, 1U, 1U}, "This stage may launch a single block only.");
        }
        return report;
    };
    for (const Case& test : awkward_sums) check(test);
    const sim::Report report = check({96, 128});
    stage.efficient(judge::threads_at_least(report, 256), "A block can have 32 x 32 threads.");
    expect_coalesced(stage, report);
}

KERNELAB_CHECK(blocks) {
    for (const Case& test : awkward_sums) check_sum(stage, test);
    const sim::Report report = check_sum(stage, {150, 200});
    for (const sim::Launch& launch : report.launches) {
        stage.expect(launch.block == std::array{16U, 16U, 1U},
                     "This stage asks for blocks of 16 x 16 threads.");
    }
    stage.efficient(judge::threads_at_least(report, 150UL * 200),
                    "Each element should have a thread of its own.");
    expect_coalesced(stage, report);

    // Nearly half of these threads overhang, so it shows if they spill into the next row.
    const sim::Report narrow = check_sum(stage, {64, 17});
    stage.efficient(judge::count_at_most(narrow, &sim::Counters::global_store_bytes, sizeof(float) * 64 * 20,
                                         "bytes stored to global memory"),
                    "Where does a thread write if its column is past the end of the row?");
}

KERNELAB_CHECK(on_cpu) { check_awkward_products(stage); }

KERNELAB_CHECK(by_thread) {
    check_awkward_products(stage);
    constexpr std::size_t rows = 512;
    const sim::Report report = check_product(stage, {rows, 64});
    stage.efficient(judge::threads_at_least(report, rows), "Each row should have a thread of its own.");
    stage.efficient(judge::count_at_most(report, &sim::Counters::global_store_bytes, 4 * rows * sizeof(float),
                                         "bytes stored to global memory"),
                    "Keep the running sum in a local variable, and write y[row] once.");
}

KERNELAB_CHECK(by_warp) {
    check_awkward_products(stage);
    constexpr std::size_t rows = 64;
    const sim::Report report = check_product(stage, {rows, 1024});
    stage.efficient(judge::threads_at_least(report, 32 * rows), "Each row should have a warp of its own.");
    expect_coalesced(stage, report);
    stage.efficient(judge::count_at_most(report, &sim::Counters::global_atomics, 2 * rows, "global atomics"),
                    "warp_sum() joins the lanes' sums without memory.");
}

KERNELAB_CHECK(tuned) {
    check_awkward_products(stage);
    constexpr std::size_t rows = 16;
    const sim::Report report = check_product(stage, {rows, 4096});
    stage.efficient(judge::bytes_per_request_at_least(report, 384),
                    "Every row is aligned here. Load both it and x as float4.");
    stage.efficient(judge::threads_at_least(report, 64 * rows), "Give each row a block of several warps.");
    expect_coalesced(stage, report);

    const std::size_t n = stage.simulated() ? 40 : 12'000;
    stage.time(std::to_string(n) + " x " + std::to_string(n), {{"n", n}}, [&](const judge::Lap& lap) {
        const judge::Noise matrix = lap.input("matrix");
        const judge::Noise x = lap.input("x");
        return lap.compare<float>("y", [&](std::size_t row) {
            kit::Expected sum;
            for (std::size_t column = 0; column < n; ++column)
                sum.value += matrix[row * n + column] * x[column];
            return sum;
        });
    });
}

KERNELAB_CHECK(own_variant) {
    for (const Case& test : std::initializer_list<Case>{
             {40, 100}, {1, 1}, {0, 5}, {5, 0}, {33, 17}, {1, 1025}, {131, 2}, {20, 24, 1, 2}})
        check_tasks(stage, test);

    constexpr Case large = {32, 512};
    const auto [easy, hard] = check_tasks(stage, large);
    const std::string advice = "At one step, which elements do a warp's 32 lanes touch?";
    for (const sim::Report* report : {&easy, &hard}) {
        const std::string whose = report == &easy ? "That is in easy_task(). " : "That is in hard_task(). ";
        // In a product many lanes share an element, which leaves most of its sector unused at no cost.
        const bool product = report == &hard && stage.variant().ends_with("product");
        stage.efficient(product ? judge::sectors_per_request_at_most(*report, 6)
                                : judge::sector_efficiency_at_least(*report, 0.6),
                        whose + advice);
        stage.efficient(judge::threads_at_least(*report, 256), whose + "Share the work out.");
        stage.efficient(judge::count_at_most(*report, &sim::Counters::global_atomics,
                                             large.rows * large.columns / 8, "global atomics"),
                        whose + "Sum in a local variable, or with warp_sum(), first.");
        stage.efficient(judge::host_steps_at_most(*report, 2000), whose + "The kernels must do the work.");
    }
}
