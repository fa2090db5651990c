// What every back end must do. Linked with the simulator, this file tests the CUDA kernels without a GPU.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "device_functor.hpp"
#include "search/engine.hpp"
#include "search/functions.hpp"
#include "search/search.hpp"

namespace kernelab::search {
namespace {

#ifdef KERNELAB_SIMULATED
constexpr bool simulated = true;
#else
constexpr bool simulated = false;
#endif

constexpr Method fused_methods[] = {Method::random, Method::hypersquare};
constexpr Method methods[] = {Method::automatic, Method::random, Method::multistart, Method::hypersquare,
                              Method::hypercone};

class SearchBackend : public testing::TestWithParam<Backend> {
protected:
    void SetUp() override {
        try {
            engine({Function::rastrigin, 2, Precision::float32});
        } catch (const BadInput& missing) {
            GTEST_SKIP() << missing.what();
        }
    }

    static std::unique_ptr<Engine> engine(const Task& task) {
        if (GetParam() == Backend::cuda) return make_cuda_engine(task);
        return GetParam() == Backend::cpu ? make_scalar_engine(task) : make_openmp_engine(task, 3);
    }

    /// Also checks what holds of every answer: it is in bounds, and its value is the objective there.
    static Result search(const Problem& problem, Settings settings, const Observer& observer = {}) {
        settings.backend = GetParam();
        const Result result = minimize(problem, settings, observer);
        if (result.best_point.empty()) return result;
        for (int i = 0; i < problem.dimensions(); ++i) {
            EXPECT_GE(result.best_point[i], problem.bounds[i].lower);
            EXPECT_LE(result.best_point[i], problem.bounds[i].upper);
        }
        EXPECT_EQ(result.best_value, evaluate(problem, result.best_point));
        return result;
    }
};

Problem unreachable(Function function, int dimensions) {
    Problem problem = make_problem(function, dimensions, {}, 5);
    problem.target = -1;
    return problem;
}

Problem bounded(Function function, const std::vector<Interval>& bounds) {
    return make_problem(function, static_cast<int>(bounds.size()), bounds);
}

TEST_P(SearchBackend, SolvesTheSixReferenceProblems) {
    const u64 seeds = simulated ? 1 : 20;
    for (const Function function : {Function::rastrigin, Function::rosenbrock}) {
        for (const int dimensions : {2, 3, 4}) {
            for (u64 seed = 1; seed <= seeds; ++seed) {
                const Problem problem = make_problem(function, dimensions, {}, seed);
                const Result result = search(
                    problem, {.method = Method::hypersquare, .seed = seed, .max_evaluations = 10'000'000});
                EXPECT_EQ(result.stop, Stop::target) << dimensions << " dimensions, seed " << seed;
                EXPECT_LE(result.best_value, function == Function::rastrigin ? 0.01 : 0.005);
            }
        }
    }
}

TEST_P(SearchBackend, EveryRuleSolvesHimmelblau) {
    for (const Rule rule : {Rule::fixed, Rule::learning, Rule::adaptive}) {
        EXPECT_EQ(search(make_problem(Function::himmelblau, 2, {}, 3),
                         {.method = Method::hypersquare, .seed = 3, .rule = rule})
                      .stop,
                  Stop::target);
    }
}

TEST_P(SearchBackend, SimpleSearchPicksThePointThatTheScalarLoopPicks) {
    for (const int dimensions : {1, 2, 3, 4, 5, 8, 33, max_dimensions}) {
        for (const double eps : {0.01, 1e-9}) {  // single and double precision
            Problem problem = unreachable(Function::rastrigin, dimensions);
            problem.eps = eps;
            const Settings settings{
                .method = Method::random, .backend = Backend::cpu, .seed = 9, .max_evaluations = 1001};
            const Result result = search(problem, settings);
            EXPECT_EQ(result.best_point, minimize(problem, settings).best_point) << dimensions;
            EXPECT_EQ(result.precision, eps < 0.01 ? Precision::float64 : Precision::float32);
        }
    }
}

TEST_P(SearchBackend, StagesInOneCallEqualStagesOneByOne) {
    for (const int dimensions : {2, 4, 7, 70}) {
        const auto back_end = engine({Function::rosenbrock, dimensions, Precision::float32});
        Hypersquare whole{.dimensions = dimensions};
        for (int i = 0; i < dimensions; ++i) whole.coordinate[i] = {{-5, 5}, 1, 4};
        Hypersquare stepwise = whole;

        const u32 trials = dimensions == 4 ? 1700 : 50;
        StagePlan plan{Rule::adaptive, 11, trials, 1, 0.2, -1, 3 * trials};
        back_end->run_stages(whole, plan);
        plan.pause_evaluations = 12 * trials + 7;  // resumes, and ends in a short stage
        back_end->run_stages(whole, plan);
        back_end->run_stage_by_stage(stepwise, plan);

        EXPECT_EQ(whole.walk.stages, 13);
        EXPECT_EQ(whole.walk.evaluations, plan.pause_evaluations);
        for (int i = 0; i < dimensions; ++i) {
            EXPECT_NEAR(whole.coordinate[i].best, stepwise.coordinate[i].best, 1e-9) << dimensions;
            EXPECT_EQ(whole.coordinate[i].side, stepwise.coordinate[i].side) << dimensions;
        }
    }
}

TEST_P(SearchBackend, TiesGoToTheLowerIndex) {
    const Box point{2, {{1, 0}, {2, 0}}};
    for (const Precision precision : {Precision::float32, Precision::float64}) {
        EXPECT_EQ(engine({Function::himmelblau, 2, precision})->best_trial(point, {{1, 0}, 77, 70'000}).trial,
                  77);
    }
}

TEST_P(SearchBackend, ManyTrialsAtOnceGiveTheBestOfTheirParts) {
    // Enough for the GPU to take them in batches, with some left over; the parts are too small for that.
    const u32 part = simulated ? 30'001 : 1'000'003;
    const u32 parts = 20;
    const auto back_end = engine({Function::himmelblau, 2, Precision::float32});
    const Box wide{2, {axis_over({-5, 5}), axis_over({-5, 5})}};
    const Box point{2, {{1, 0}, {2, 0}}};
    const u32 first = 0 - part * parts;  // up to a series' last trial

    Best<double> expected;
    for (u32 k = 0; k < parts; ++k)
        expected.merge(back_end->best_trial(wide, {{4, 1}, first + k * part, part}));
    EXPECT_EQ(back_end->best_trial(wide, {{4, 1}, first, part * parts}).trial, expected.trial);
    EXPECT_EQ(back_end->best_trial(point, {{4, 1}, first, part * parts}).trial, first);
}

TEST_P(SearchBackend, ReachesTheLastTrialOfALateSeries) {
    const Box box{2, {axis_over({-5, 5}), axis_over({-5, 5})}};
    const Series series{~u64{0}, u64{3} << 32 | 5};
    const Best<double> best =
        engine({Function::himmelblau, 2, Precision::float64})->best_trial(box, {series, ~0u, 1});
    const double x[] = {trial_coordinate(series, ~0u, 0, box.axis[0]),
                        trial_coordinate(series, ~0u, 1, box.axis[1])};
    EXPECT_EQ(best.trial, ~0u);
    EXPECT_NEAR(best.value, Himmelblau<double>{}(x, 2), 1e-10);
}

TEST_P(SearchBackend, NanNeverWins) {
    // Both coordinates are the step times a random whole number, and nearly all of them overflow a float:
    // x2 - x1^2 is then NaN wherever x2 is positive, and infinite elsewhere.
    const auto back_end = engine({Function::rosenbrock, 2, Precision::float32});
    const Best<double> best = back_end->best_trial({2, {{0, 1e38}, {0, 1e38}}}, {{1, 0}, 0, 999});
    EXPECT_EQ(best.value, INFINITY);
}

TEST_P(SearchBackend, SaysSoWhenNoPointHasAFiniteValue) {
    const Problem overflowing = bounded(Function::rosenbrock, {{1e200, 1e201}, {0, 1}});
    for (const Method method : methods) {
        const Result result = search(overflowing, {.method = method, .max_evaluations = 4000});
        EXPECT_TRUE(result.best_point.empty());
        EXPECT_EQ(result.skipped, 4000);
        EXPECT_EQ(result.stop, Stop::max_evaluations);
    }
}

TEST_P(SearchBackend, MeetsItsLimitsExactly) {
    const Problem problem = unreachable(Function::rosenbrock, 3);
    for (const Method method : methods) {
        for (const u64 limit : {1, 20, 1500, 1501, 9999}) {
            const Result result = search(
                problem, {.method = method, .trials = 1500, .max_evaluations = limit, .max_stages = 99});
            EXPECT_EQ(result.evaluations, limit);
            EXPECT_EQ(result.stop, Stop::max_evaluations);
        }
        const Result result = search(problem, {.method = method, .trials = 70, .max_stages = 2});
        EXPECT_TRUE(result.evaluations == 140 || method == Method::multistart);
        EXPECT_EQ(result.stages, 2);
        EXPECT_EQ(result.stop, Stop::max_stages);
        EXPECT_EQ(search(problem, {.method = method, .max_seconds = 0.01}).stop, Stop::max_seconds);
    }
}

TEST_P(SearchBackend, StopsWhenTheObserverSaysSo) {
    for (const Method method : methods) {
        Result seen;
        const Result result =
            search(unreachable(Function::rastrigin, 2), {.method = method}, [&](const Result& now) {
                seen = now;
                return now.evaluations < 5000;
            });
        EXPECT_EQ(result.stop, Stop::interrupted);
        EXPECT_EQ(result.evaluations, seen.evaluations);
        EXPECT_EQ(result.best_point, seen.best_point);
        EXPECT_FALSE(result.best_point.empty());
    }
}

TEST_P(SearchBackend, EqualBoundsFixAVariable) {
    const std::vector<Interval> bounds{{0.3, 0.3}, {-5, 5}};
    const Problem problem = make_problem(Function::rosenbrock, 2, bounds, 4);
    for (const Method method : methods) {
        const Result result = search(problem, {.method = method, .max_evaluations = 30'000});
        EXPECT_EQ(result.best_point[0], 0.3);
        EXPECT_NEAR(result.best_point[1] - problem.shift[1], std::pow(0.3 - problem.shift[0], 2), 0.01);
    }
}

TEST_P(SearchBackend, FindsAMinimumInACornerWithoutLeavingTheBounds) {
    const Problem problem = bounded(Function::rosenbrock, {{2, 3}, {-1, 0.1}});
    EXPECT_NEAR(search(problem, {.method = Method::hypersquare, .max_evaluations = 45'000}).best_value,
                100 * 3.9 * 3.9 + 1, 0.01);
}

TEST_P(SearchBackend, UsesDoublesFarFromTheOriginAndForAFineAccuracy) {
    const Result far = search(bounded(Function::rastrigin, {{1e6 + 0.25, 1e6 + 0.75}}),
                              {.method = Method::hypersquare, .max_stages = 8});
    EXPECT_EQ(far.precision, Precision::float64);
    EXPECT_NEAR(far.best_point[0], 1e6 + 0.25, 1e-4);

    Problem fine = make_problem(Function::himmelblau, 2, {}, 2);
    fine.eps = 1e-18;
    EXPECT_EQ(search(fine, {.method = Method::hypersquare, .trials = 200, .max_stages = 1000}).stop,
              Stop::target);
}

TEST_P(SearchBackend, AHitInSinglePrecisionAloneIsNoHit) {
    // The only point is x = 1 + 2^-25, which a float takes for 1, where the value is 1.
    Problem problem = bounded(Function::rastrigin, {{1 + 0x1p-25, 1 + 0x1p-25}});
    problem.eps = 0.5;
    problem.target = 0.5 + 0x1p-26;
    for (const Method method : fused_methods) {
        const Result result = search(problem, {.method = method, .max_evaluations = 6000});
        EXPECT_EQ(result.precision, Precision::float32);
        EXPECT_EQ(result.stop, Stop::max_evaluations);
    }
}

TEST_P(SearchBackend, TheFirstBoxIsTheStartAndTheSide) {
    const Result result =
        search(make_problem(Function::rastrigin, 2),
               {.method = Method::hypersquare, .max_stages = 1, .start = {3, -5}, .side = 0.5});
    EXPECT_NEAR(result.best_point[0], 2.985, 0.02);
    EXPECT_NEAR(result.best_point[1], -4.975, 0.02);
}

TEST_P(SearchBackend, ALearningBoxEndsWhenItCollapses) {
    const Result result =
        search(unreachable(Function::rastrigin, 2),
               {.method = Method::hypersquare, .trials = 100, .rule = Rule::learning, .alpha = 2});
    EXPECT_EQ(result.stop, Stop::collapsed);
    EXPECT_EQ(result.stages, 20);  // 2^-20 is the first power below a millionth
}

TEST_P(SearchBackend, MultistartListsHimmelblausFourMinima) {
    const Problem problem = make_problem(Function::himmelblau, 2, {}, 6);
    const Result result = search(problem, {.method = Method::multistart, .trials = 200});
    EXPECT_EQ(result.stop, Stop::target);
    ASSERT_EQ(result.minima.size(), 4);
    for (const auto& known : describe(Function::himmelblau).minimizers) {
        EXPECT_TRUE(std::ranges::any_of(result.minima, [&](const Minimum& found) {
            return std::hypot(found.point[0] - problem.shift[0] - known[0],
                              found.point[1] - problem.shift[1] - known[1]) < 1e-5;
        }));
    }
}

TEST_P(SearchBackend, DescentsEndWhereTheScalarLoopEndsThem) {
    const Task task{Function::rosenbrock, 5, Precision::float64};
    Bounds bounds{task.dimensions};
    std::fill_n(bounds.of, task.dimensions, Interval{-2, 0.9});
    const Descents descents{{{4, 1}, 7, 300}, 43};
    std::vector<double> ends(descents.starts.count * (task.dimensions + 1));
    std::vector<double> expected = ends;
    engine(task)->descend(bounds, descents, ends.data());
    make_scalar_engine(task)->descend(bounds, descents, expected.data());
    for (std::size_t i = 0; i < ends.size(); ++i) ASSERT_NEAR(ends[i], expected[i], 1e-9) << i;
}

TEST_P(SearchBackend, AConesBestTrialIsThatOfAPlainLoop) {
    const Cone cone{{3, {{-5, 5}, {-5, 5}, {0, 1}}}, {1, 2, 0.99}, {0.6, 0, 0.8}, 0.7, 0.1};
    const Trials trials{{5, 9}, 3, 3001};
    Best<double> expected;
    for (u32 trial = trials.first; trial < trials.first + trials.count; ++trial) {
        double x[3];
        draw_in_cone(cone, trials.series, trial, x);
        expected.offer(Rosenbrock<double>{}(x, 3), trial);
    }
    const Best<double> best =
        engine({Function::rosenbrock, 3, Precision::float64})->best_in_cone(cone, trials);
    EXPECT_EQ(best.trial, expected.trial);
    EXPECT_NEAR(best.value, expected.value, 1e-9);
}

TEST_P(SearchBackend, TheHyperconeAndTheDefaultSolveRosenbrock) {
    for (const Method method : {Method::hypercone, Method::automatic})
        EXPECT_EQ(search(make_problem(Function::rosenbrock, 2, {}, 1), {.method = method}).stop,
                  Stop::target);
}

#if defined(KERNELAB_SIMULATED) || defined(KERNELAB_GPU)
TEST_P(SearchBackend, AFunctorBringsItsStateAndItsRegionToTheKernels) {
    for (const Method method : methods) {
        const Result edge = search(root_on_disk(3), {.method = method, .max_evaluations = 12'000});
        EXPECT_NEAR(edge.best_value, std::sqrt(3 - std::sqrt(2)), 0.02) << name_of(method);
        EXPECT_EQ(edge.skipped, 0);
    }
    // Half of the disk has no value.
    const Result half = search(root_on_disk(0), {.method = Method::random, .max_evaluations = 12'000});
    EXPECT_NEAR(half.skipped, 12'000 * pi / 32, 200);
}
#endif

INSTANTIATE_TEST_SUITE_P(On, SearchBackend,
                         testing::ValuesIn(simulated
                                               ? std::vector{Backend::cuda}
                                               : std::vector{Backend::cpu, Backend::openmp, Backend::cuda}),
                         [](const testing::TestParamInfo<Backend>& backend) {
                             return simulated ? "simulator" : std::string(name_of(backend.param));
                         });

}  // namespace
}  // namespace kernelab::search
