// The code that all back ends share.

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <numeric>

#include "kit/random.hpp"
#include "search/functions.hpp"
#include "search/portable/cone.cuh"
#include "search/portable/objectives.cuh"
#include "search/portable/stage_rule.cuh"
#include "search/search.hpp"

#if __has_include(<Random123/philox.h>)
#include <Random123/philox.h>
#endif

namespace kernelab::search {
namespace {

TEST(Philox, EqualsRandom123) {
#if __has_include(<Random123/philox.h>)
    kit::Random random(1);
    for (int i = 0; i < 1000; ++i) {
        const Series series{random.bits(), random.bits()};
        const auto trial = static_cast<u32>(random.bits());
        const auto group = static_cast<u32>(random.bits());
        const r123::Philox4x32::ctr_type counter{
            {group, static_cast<u32>(series.number >> 32), static_cast<u32>(series.number), trial}};
        const r123::Philox4x32::key_type key{
            {static_cast<u32>(series.seed), static_cast<u32>(series.seed >> 32)}};
        const auto expected = r123::Philox4x32{}(counter, key);
        const FourWords<u32> bits = trial_bits<OneLane<float>>(series, trial, group);
        for (int k = 0; k < 4; ++k) ASSERT_EQ(bits.word[k], expected.v[k]);
    }
#else
    GTEST_SKIP() << "Random123 is not installed";
#endif
}

TEST(Objectives, RastriginEqualsItsTextbookFormula) {
    kit::Random random(2);
    for (int i = 0; i < 10'000; ++i) {
        const auto single = static_cast<float>(random.real(-32, 32));
        const double x = single;
        const double expected = 10 + x * x - 10 * std::cos(2 * std::numbers::pi * x);
        ASSERT_NEAR(Rastrigin<double>{}(&x, 1), expected, 1e-12);
        ASSERT_NEAR(Rastrigin<float>{}(&single, 1), expected, 1e-6 * expected);
    }
}

TEST(Objectives, HaveTheirKnownValues) {
    EXPECT_EQ(evaluate(make_problem(Function::rosenbrock, 3), std::vector{-1.0, 2.0, 3.0}), 205);
    EXPECT_EQ(evaluate(make_problem(Function::himmelblau, 2), std::vector{1.0, -2.0}), 148);
    for (const NamedFunction& named : named_functions()) {
        for (u64 seed = 0; seed < 50; ++seed) {
            const Problem problem = make_problem(named.function, 2, {}, seed);
            for (const auto& minimizer : named.minimizers) {
                const std::vector point{minimizer.front() + problem.shift[0],
                                        minimizer.back() + problem.shift[1]};
                EXPECT_NEAR(evaluate(problem, point), problem.target.value(), 1e-9) << named.name;
            }
        }
    }
}

TEST(Objectives, ThoseCompiledInEqualTheirFormulas) {
    kit::Random random(3);
    for (const Function function : {Function::rastrigin, Function::rosenbrock, Function::himmelblau}) {
        const Problem compiled = make_problem(function, std::min(describe(function).most_dimensions, 5));
        std::vector<double> point(compiled.dimensions());
        for (double& x : point) x = random.real(-5, 5);
        EXPECT_NEAR(evaluate(make_problem(describe(function).formula, compiled.bounds), point),
                    evaluate(compiled, point), 1e-9);
    }
}

/// The integral of sin^power from 0 to `angle`.
double cap_area(int power, double angle) {
    constexpr int steps = 400;
    double area = 0;
    for (int k = 0; k < steps; ++k)
        area += std::pow(std::sin((k + 0.5) * angle / steps), power) * angle / steps;
    return area;
}

// Each bound is five standard errors wide, and the seed is fixed.
TEST(Hypercone, DirectionsAreUniformWithinTheCone) {
    constexpr int draws = 10'000;
    for (const int n : {2, 3, 4, 16}) {
        for (const double half_angle : {0.2, 1.5, 2.0, pi}) {
            Cone cone{.bounds = {n}, .axis = {0.6, 0.8}, .half_angle = half_angle};
            const double inner_angles[] = {0.5 * half_angle, 0.7 * half_angle, 0.9 * half_angle};
            int inside[3] = {};
            int left = 0;
            double across_squared = 0;
            double first_across_fourth = 0;
            for (u32 trial = 0; trial < draws; ++trial) {
                double way[max_dimensions];
                draw_direction(cone, {1, 2}, trial, way);
                ASSERT_NEAR(std::inner_product(way, way + n, way, 0.0), 1, 1e-9);
                const double along = 0.6 * way[0] + 0.8 * way[1];
                const double first_across = 0.8 * way[0] - 0.6 * way[1];
                ASSERT_GE(along, std::cos(half_angle) - 1e-9);
                for (int k = 0; k < 3; ++k) inside[k] += along > std::cos(inner_angles[k]);
                left += first_across > 0;
                const double share =
                    first_across * first_across /
                    (first_across * first_across + std::inner_product(way + 2, way + n, way + 2, 0.0));
                across_squared += share / draws;
                first_across_fourth += share * share / draws;
            }
            const double tolerance = 5 * 0.5 / std::sqrt(draws);
            for (int k = 0; k < 3; ++k)
                EXPECT_NEAR(1.0 * inside[k] / draws,
                            cap_area(n - 2, inner_angles[k]) / cap_area(n - 2, half_angle), tolerance)
                    << n;
            EXPECT_NEAR(1.0 * left / draws, 0.5, tolerance);
            // The moments of a coordinate on the sphere across the axis. A normalized cube has others.
            EXPECT_NEAR(across_squared, 1.0 / (n - 1), 0.07 / (n - 1));
            EXPECT_NEAR(first_across_fourth, 3.0 / (n * n - 1), 0.4 / (n * n - 1));
        }
    }
}

TEST(BestTrial, NanNeverWinsNotEvenAsTheFirst) {
    Best<float> best;
    best.offer(NAN, 0);
    best.offer(3, 1);
    best.offer(NAN, 2);
    best.merge({NAN, 0});
    EXPECT_EQ(best.trial, 1);
}

constexpr StagePlan plan_for(Rule rule) { return {rule, 0, 10, 0.8, 1e-6, -KERNELAB_INFINITY, 1'000'000}; }

TEST(StageRule, OnlyTheAdaptiveRuleRefusesAWorsePoint) {
    for (const auto& [rule, moves, shrink] :
         {std::tuple{Rule::fixed, true, 1.0}, {Rule::learning, true, 0.8}, {Rule::adaptive, false, 0.5}}) {
        Walk walk;
        EXPECT_EQ(decide(walk, plan_for(rule), 10, 5).shrink, rule == Rule::learning ? 0.8 : 1);
        const Decision worse = decide(walk, plan_for(rule), 10, 6);
        EXPECT_EQ(worse.move, moves);
        EXPECT_EQ(worse.shrink, shrink);
        EXPECT_EQ(walk.best_value, 5);
    }
}

TEST(StageRule, AStallRestartsWhateverConstantIsAdded) {
    for (const double constant : {0.0, -1e6, 1e6}) {
        const auto stages_until_restart = [&](double gain) {
            Walk walk{.best_value = constant, .record = constant};
            double value = constant + 1;
            while (walk.stages < 100 && !decide(walk, plan_for(Rule::adaptive), 10, value).restart)
                value -= gain;
            return walk.stages;
        };
        EXPECT_EQ(stages_until_restart(1e-4), 20);
        EXPECT_EQ(stages_until_restart(2e-3), 100);
    }
}

}  // namespace
}  // namespace kernelab::search
