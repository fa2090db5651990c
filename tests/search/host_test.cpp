// Properties that take more samples than the simulator has time for.

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "search/cpu/instruction_sets.hpp"
#include "search/functions.hpp"
#include "search/methods/methods.hpp"

namespace kernelab::search {
namespace {

constexpr Method all_methods[] = {Method::automatic, Method::random, Method::multistart, Method::hypersquare,
                                  Method::hypercone};

TEST(SearchOnHost, ASeedGivesOneAnswerAtAnyThreadCount) {
    for (const Function function : {Function::rastrigin, Function::ackley}) {  // compiled in, and a formula
        Problem problem = make_problem(function, 3, {}, 8);
        problem.target = -1;
        for (const Method method : all_methods) {
            // Stages this large are shared out between the threads.
            Settings settings{method, Backend::cpu, 8, 0, 25'001, 300'000};
            const Result expected = minimize(problem, settings);
            settings.backend = Backend::openmp;
            for (const int threads : {1, 2, 7}) {
                settings.threads = threads;
                EXPECT_EQ(minimize(problem, settings).best_point, expected.best_point)
                    << name_of(method) << threads;
            }
        }
    }
}

TEST(SearchOnHost, ASlowMachineGivesTheSameAnswer) {
    for (const Method method : all_methods) {
        int calls = 0;
        const Observer slow = [&](const Result&) {
            if (++calls < 20)
                std::this_thread::sleep_for(std::chrono::milliseconds(20));  // which shortens the slices
            return true;
        };
        const Problem problem = make_problem(Function::rosenbrock, method == Method::random ? 2 : 4, {}, 2);
        const Settings settings{.method = method, .seed = 2};
        const Result expected = minimize(problem, settings);
        const Result result = minimize(problem, settings, slow);
        EXPECT_EQ(result.best_point, expected.best_point);
        EXPECT_EQ(result.evaluations, expected.evaluations);
    }
}

TEST(SearchOnHost, EveryInstructionSetGivesTheScalarBits) {
    for (const InstructionSet& set : usable_instruction_sets()) {
        for (const NamedFunction& named : named_functions()) {
            for (const Precision precision : {Precision::float32, Precision::float64}) {
                Box box{std::min(named.most_dimensions, 7)};
                std::fill_n(box.axis, box.dimensions, axis_over({-4, 6}));
                const Problem problem = make_problem(named.function, box.dimensions);
                const Objective objective(problem);
                const Task task = objective.task(precision);
                for (const u32 count : {1, 15, 129, 3001}) {
                    const Trials trials{{42, 1}, 13, count};
                    const Best<double> expected = scan_scalar.scan(task, box, trials).best;
                    const Best<double> best = set.loops.scan(task, box, trials).best;
                    EXPECT_EQ(best.value, expected.value) << set.name;
                    EXPECT_EQ(best.trial, expected.trial) << set.name;
                }
            }
        }
    }
}

// Uniform sampling first hits after a mean that follows from the volume of the set within the accuracy.
TEST(SearchOnHost, SimpleSearchHitsAsOftenAsUniformSamplingMust) {
    constexpr int seeds = 400;
    for (const auto& [function, mean] :
         {std::pair{Function::rastrigin, 660'000}, {Function::rosenbrock, 64'000}}) {
        int hits = 0;
        for (u64 seed = 0; seed < seeds; ++seed) {
            const Settings settings{
                .method = Method::random, .seed = seed, .threads = 1, .max_evaluations = mean};
            hits += minimize(make_problem(function, 2, {}, seed), settings).stop == Stop::target;
        }
        const double chance = 1 - std::exp(-1.0);
        EXPECT_NEAR(hits, seeds * chance, 4 * std::sqrt(seeds * chance * (1 - chance)));
    }
}

int solved_of_100(Method method, Function function, int dimensions) {
    int solved = 0;
    for (u64 seed = 100; seed < 200; ++seed) {
        const Settings settings{.method = method, .seed = seed, .threads = 1, .max_evaluations = 10'000'000};
        solved += minimize(make_problem(function, dimensions, {}, seed), settings).stop == Stop::target;
    }
    return solved;
}

TEST(SearchOnHost, TheAdaptiveRuleSolvesNinetyNineSeedsInAHundred) {
    for (const Function function : {Function::rastrigin, Function::rosenbrock}) {
        for (const int dimensions : {2, 3, 4})
            EXPECT_GE(solved_of_100(Method::hypersquare, function, dimensions), 99);
    }
}

TEST(SearchOnHost, TheHyperconeSolvesTheValleys) {
    for (const int dimensions : {2, 3, 4})
        EXPECT_GE(solved_of_100(Method::hypercone, Function::rosenbrock, dimensions), 95);
    EXPECT_GE(solved_of_100(Method::hypercone, Function::himmelblau, 2), 95);
}

TEST(SearchOnHost, TheDefaultSolvesSixteenDimensions) {
    for (const Function function : {Function::rastrigin, Function::rosenbrock})
        EXPECT_GE(solved_of_100(Method::automatic, function, 16), 95);
}

TEST(SearchOnHost, TheDefaultSolvesEveryNamedFunctionAndNeverBeatsItsMinimum) {
    for (const NamedFunction& named : named_functions()) {
        for (u64 seed = 1; seed <= 5; ++seed) {
            Problem problem = make_problem(named.function, std::min(named.most_dimensions, 3), {}, seed);
            problem.eps = 1e-9;
            const Result result = minimize(problem, {.seed = seed, .threads = 1});
            EXPECT_NEAR(result.best_value, problem.target.value(), 1.001e-9) << named.name;
        }
    }
}

TEST(SearchOnHost, TheDefaultSolvesTheLargestDimension) {
    for (const Function function : {Function::rastrigin, Function::rosenbrock})
        EXPECT_EQ(minimize(make_problem(function, max_dimensions, {}, 1), {.seed = 1}).stop, Stop::target);
}

TEST(SearchOnHost, MemoryDoesNotGrowWithTheSamples) {
    const auto peak_kib_after = [](u64 samples) {
        Problem problem = make_problem(Function::rastrigin, 4);
        problem.target = -1;
        for (const Method method : {Method::random, Method::hypersquare}) {
            minimize(problem, {.method = method, .threads = 2, .max_evaluations = samples});
        }
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        return usage.ru_maxrss;
    };
    const long few = peak_kib_after(300'000);
    EXPECT_LT(peak_kib_after(30'000'000) - few, 1024);
}

/// Does no work, and checks that it is given every trial once and in order.
class CountingEngine : public Engine {
public:
    Best<double> best_trial(const Box& /*box*/, Trials trials) override {
        EXPECT_EQ(trials.series.number << 32 | trials.first, count);
        EXPECT_LE(u64{trials.first} + trials.count, u64{1} << 32);
        count += trials.count;
        return {};
    }

    Best<double> best_in_cone(const Cone& /*cone*/, Trials /*trials*/) override { return {}; }
    void descend(const Bounds& /*bounds*/, Descents /*descents*/, double* /*ends*/) override {}
    u64 skipped() const override { return 0; }

    u64 count = 0;
};

TEST(SearchOnHost, CountsTrialsIn64Bits) {
    const Problem problem = make_problem(Function::rastrigin, 4);
    const Settings settings{.max_evaluations = 1'000'000'000'003};
    const Observer none;
    const Objective objective(problem);
    search::Run run(problem, objective, objective.task(Precision::float32), settings, none);
    CountingEngine engine;
    EXPECT_EQ(search_at_random(run, engine), Stop::max_evaluations);
    EXPECT_EQ(run.evaluations(), settings.max_evaluations);
    EXPECT_EQ(engine.count, settings.max_evaluations);
}

TEST(SearchOnHost, TheDefaultBudgetAppliesOnlyWithoutALimit) {
    const Problem problem = make_problem(Function::rastrigin, 4);
    const auto limit = [&](const Settings& settings) {
        const Objective objective(problem);
        return search::Run(problem, objective, objective.task(Precision::float32), settings, {})
            .evaluation_limit();
    };
    EXPECT_EQ(limit({.threads = 1}), limit({.threads = 16}));
    EXPECT_LT(limit({}), u64{1} << 32);
    EXPECT_EQ(limit({.max_seconds = 1}), ~u64{0});
    EXPECT_EQ(limit({.max_stages = ~u64{0}}), ~u64{0});
}

}  // namespace
}  // namespace kernelab::search
