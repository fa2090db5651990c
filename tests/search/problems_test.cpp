// Problems that people type, and inputs that have tripped other optimizers.

#include <gtest/gtest.h>

#include <cmath>

#include "every_method.hpp"
#include "search/input.hpp"
#include "search/search.hpp"

namespace kernelab::search {
namespace {

Problem typed(const std::string& formula, const std::string& bounds,
              const std::vector<std::string>& constraints = {}, std::optional<int> dimensions = {}) {
    return make_problem(formula, parse_bounds(bounds), constraints, dimensions);
}

void expect_solved_in_19_of_20(Problem problem, double minimum) {
    problem.target = minimum;
    problem.eps = 1e-4;
    int solved = 0;
    for (u64 seed = 1; seed <= 20; ++seed) {
        // A tenth of a second's work, or less.
        const Result result = minimize(problem, {.seed = seed, .threads = 1, .max_evaluations = 500'000});
        solved += result.stop == Stop::target;
        EXPECT_GT(result.best_value, minimum - 1e-6) << *problem.formula;
    }
    EXPECT_GE(solved, 19) << *problem.formula;
}

TEST(TypedProblems, TheDefaultSolvesTheClassics) {
    const std::pair<Problem, double> cases[] = {
        {typed("x1^2+x2^2+x3^2", "-5.12:5.12"), 0},
        {typed("40+sum(x[i]^2-10*cos(2*pi*x[i]))", "-5.12:5.12", {}, 4), 0},
        {typed("sum(i=1..3, 100*(x[i+1]-x[i]^2)^2+(1-x[i])^2)", "-5:5"), 0},
        {typed("(x1^2+x2-11)^2+(x1+x2^2-7)^2", "-5:5"), 0},
        {typed("-20*exp(-0.2*sqrt(sum(xi^2)/3))-exp(sum(cos(2*pi*xi))/3)+20+e", "-32.768:32.768", {}, 3), 0},
        {typed("(1.5-x+x*y)^2+(2.25-x+x*y^2)^2+(2.625-x+x*y^3)^2", "-4.5:4.5"), 0},
        {typed("(y-5.1*x^2/(4*pi^2)+5*x/pi-6)^2+10*(1-1/(8*pi))*cos(x)+10", "-5:10,0:15"), 0.3978873577},
        {typed("(4-2.1*x^2+x^4/3)*x^2+x*y+(4*y^2-4)*y^2", "-3:3,-2:2"), -1.0316284535},
        {typed("-cos(x)*cos(y)*exp(-(x-pi)^2-(y-pi)^2)", "-100:100"), -1}};
    for (const auto& [problem, minimum] : cases) expect_solved_in_19_of_20(problem, minimum);
}

TEST(TypedProblems, TheDefaultFindsMinimaOnEdgesAndInSmallRegions) {
    const std::pair<Problem, double> cases[] = {
        {typed("100*(y-x^2)^2+(1-x)^2", "-1.5:1.5", {"x^2+y^2<=2"}), 0},
        {typed("4*x^2-2.1*x^4+x^6/3+x*y-4*y^2+4*y^4", "-1:1", {"2*sin(2*pi*y)^2-sin(4*pi*x)<=0"}),
         -0.9711040673},
        {typed("x+y", "-2:2", {"x^2+y^2<=1"}), -std::sqrt(2)},
        {typed("sum(x[i])", "-2:2", {"sum(x[i]^2)<=1"}, 10), -std::sqrt(10)},
        {typed("x+y", "-100:100", {"(x-3)^2+(y-4)^2<=1e-6"}), 7 - std::sqrt(2e-6)},
        {typed("x^2+y^2", "-5:5", {"abs(x+y-1)<=1e-7"}), 0.5},
        {typed("-3*x-5*y", "0:100", {"x<=4", "2*y<=12", "3*x+2*y<=18"}), -36}};
    for (const auto& [problem, minimum] : cases) expect_solved_in_19_of_20(problem, minimum);
}

TEST(TypedProblems, TheDefaultMindsNeitherPlaceNorScaleNorCreases) {
    const std::pair<Problem, double> cases[] = {
        {typed("sum(10+(x[i]-1e6)^2-10*cos(2*pi*(x[i]-1e6)))", "999996:1000006", {}, 4), 0},
        {typed("sum(10+(x[i]-1234.5)^2-10*cos(2*pi*(x[i]-1234.5)))", "-1e6:1e6", {}, 3), 0},
        {typed("1e9+sum(i=1..3, 100*(x[i+1]-x[i]^2)^2+(1-x[i])^2)", "-5:5"), 1e9},
        {typed("abs(x-1)+(y+2e9)^2/1e6", "-1e100:1e100"), 0},
        {typed("100*(y-x^2)^2+(1-x)^2", "-1e30:1e30"), 0},
        {typed("(1e9*x-3)^2+(y/1e9-2)^2", "0:1e-8,0:1e10"), 0},
        {typed("max(abs(x1-1), abs(x2+x1), abs(x3-x2), abs(x4+x3))", "-5:5"), 0},
        {typed("sum(floor(abs(x[i]-0.3)))", "-100:100", {}, 8), 0}};
    for (const auto& [problem, minimum] : cases) expect_solved_in_19_of_20(problem, minimum);
}

TEST(TypedProblems, SinglePrecisionIsChosenOnlyWhereItIsSafe) {
    const auto uses_single = [](Problem problem, double eps) {
        problem.eps = eps;
        return minimize(problem, {.method = Method::random, .max_evaluations = 1}).precision ==
               Precision::float32;
    };
    const Problem rastrigin = typed("sum(10+x[i]^2-10*cos(2*pi*x[i]))", "-5.12:5.12", {}, 4);
    EXPECT_TRUE(uses_single(rastrigin, 0.01));
    EXPECT_FALSE(uses_single(rastrigin, 1e-6));
    EXPECT_FALSE(uses_single(typed("1e9+x^2", "-1:1"), 0.01));
    EXPECT_FALSE(uses_single(typed("1+1e-7*x^2", "-1:1"), 0.01));
    EXPECT_FALSE(uses_single(typed("(x-1e6)^2", "999999:1000001"), 0.01));
    EXPECT_FALSE(uses_single(typed("sin(1000*x)", "-1:1"), 0.01));
    EXPECT_FALSE(uses_single(typed("x", "-1:1", {"x>=0.1"}), 0.01));
}

TEST(TypedProblems, AConstraintIsOnTheShiftedFunctionsOwnPoint) {
    Problem problem = make_problem(Function::sphere, 1, {}, 3);
    problem.constraints = {"x >= 4"};
    EXPECT_NEAR(minimize(problem, {.max_evaluations = 20'000}).best_point.at(0), 4, 1e-9);
}

class EveryMethod : public testing::TestWithParam<MethodAndBackend> {
protected:
    void SetUp() override {
        try {
            search(typed("x", "0:1"), 1);
        } catch (const BadInput& missing) {
            GTEST_SKIP() << missing.what();
        }
    }

    static Result search(const Problem& problem, u64 limit = 100'000) {
        const auto [method, backend] = GetParam();
        const Result result =
            minimize(problem, {.method = method, .backend = backend, .seed = 1, .max_evaluations = limit});
        EXPECT_LE(result.evaluations, limit);
        if (result.best_point.empty()) return result;
        for (int i = 0; i < problem.dimensions(); ++i)
            EXPECT_EQ(problem.bounds[i].clamp(result.best_point[i]), result.best_point[i]);
        EXPECT_EQ(result.best_value, evaluate(problem, result.best_point));
        return result;
    }
};

TEST_P(EveryMethod, SkipsAndCountsPointsWithNoValue) {
    const Result root = search(typed("sqrt(x1)", "-1:1"));
    EXPECT_NEAR(root.best_value, 0, 0.02);
    EXPECT_GE(root.best_point.at(0), 0);
    EXPECT_GT(root.skipped, 100);
    EXPECT_LT(root.skipped, root.evaluations);

    const Result nowhere = search(typed("sqrt(x1)", "-2:-1"));
    EXPECT_TRUE(nowhere.best_point.empty());
    EXPECT_EQ(nowhere.skipped, nowhere.evaluations);
    EXPECT_EQ(search(typed("log(floor(x1))", "0:1.5")).best_value, 0);  // minus infinity is no value either
}

TEST_P(EveryMethod, KeepsToTheFeasibleRegion) {
    const Result edge = search(typed("x1+x2", "-2:2", {"x1^2+x2^2<=1"}));
    EXPECT_NEAR(edge.best_value, -std::sqrt(2), 0.02);
    EXPECT_LE(edge.best_point.at(0) * edge.best_point[0] + edge.best_point[1] * edge.best_point[1], 1);
    EXPECT_EQ(edge.skipped, 0);
    EXPECT_TRUE(search(typed("x1+x2", "-5:5", {"x1^2+x2^2<=-1"})).best_point.empty());
}

TEST_P(EveryMethod, KeepsToBoundsAndLimits) {
    const Problem half_fixed = typed("(x1-2)^2+(x2-1)^2", "1:1,0:2");
    EXPECT_NEAR(search(half_fixed).best_value, 1, 1e-6);
    EXPECT_EQ(search(half_fixed, 20).evaluations, 20);
    EXPECT_NEAR(search(typed("x2", "-1.5:1.5")).best_value, -1.5, 1e-3);
    EXPECT_EQ(search(typed("2^3^2+x1", "0:0"), 500).best_value, 512);
}

TEST_P(EveryMethod, Maximizes) {
    Problem problem = typed("3-(x-0.5)^2", "-10:10");
    problem.maximize = true;
    problem.target = 3;
    const Result result = search(problem);
    EXPECT_EQ(result.stop, Stop::target);
    EXPECT_NEAR(result.best_value, 3, 1e-6);
}

INSTANTIATE_TEST_SUITE_P(TypedProblems, EveryMethod, methods_and_backends(), method_on_backend);

}  // namespace
}  // namespace kernelab::search
