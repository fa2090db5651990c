// Formulas that rounding gets wrong somewhere in their box, and true zeros that only look like them.

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <numbers>
#include <thread>

#include "every_method.hpp"
#include "kit/format.hpp"
#include "kit/random.hpp"
#include "search/input.hpp"
#include "search/search.hpp"

namespace kernelab::search {
namespace {

/// The same function of one variable, written so as not to cancel.
using Stable = std::function<double(double)>;

double cosine_quotient(double x) { return 2 * std::pow(std::sin(x / 2) / x, 2); }
double exponential_quotient(double x) { return std::expm1(x) / x; }
double logarithm_quotient(double x) { return std::log1p(x) / x; }
double root_quotient(double x) { return 1 / (std::sqrt(1 + x) + 1); }
double tangent_quotient(double x) { return std::tan(x) / x * cosine_quotient(x); }
double compound_interest(double x) { return std::exp(x * std::log1p(1 / x)); }

/// (x - sin(x)) / x^3, by its series.
double sine_quotient(double x) {
    double sum = 0;
    double term = 1.0 / 6;
    for (int power = 3; power < 40; power += 2) {
        sum += term;
        term *= -x * x / ((power + 1) * (power + 2));
    }
    return sum;
}

enum class Goal { least, most };

Problem posed(const std::string& formula, const std::string& bounds, Goal goal = Goal::least) {
    Problem problem = make_problem(formula, parse_bounds(bounds));
    problem.maximize = goal == Goal::most;
    return problem;
}

/// Checks that no value shown is better than a later one, and that each is the sum of `stable` over the
/// coordinates.
Result watched_search(const Problem& problem, const Settings& settings, const Stable& stable = {}) {
    const double sign = problem.maximize ? -1 : 1;
    double least = INFINITY;
    const auto check = [&](const Result& so_far) {
        if (so_far.best_point.empty() || sign * so_far.best_value == least) return true;
        EXPECT_LT(sign * so_far.best_value, least);
        least = sign * so_far.best_value;
        if (!stable) return true;
        double exact = 0;
        for (const double x : so_far.best_point) exact += stable(x);
        EXPECT_NEAR(so_far.best_value, exact, 1e-10 * std::max(std::abs(exact), 1.0));
        return true;
    };
    const Result result = minimize(problem, settings, check);
    check(result);
    EXPECT_LE(result.evaluations, settings.max_evaluations.value());
    for (const Minimum& minimum : result.minima) EXPECT_GE(sign * minimum.value, least);
    return result;
}

class SearchRounding : public testing::TestWithParam<MethodAndBackend> {
protected:
    void SetUp() override {
        try {
            watched_search(posed("x", "0:1"), settings(1));
        } catch (const BadInput& missing) {
            GTEST_SKIP() << missing.what();
        }
    }

    static Settings settings(u64 seed) {
        const auto [method, backend] = GetParam();
        return {.method = method, .backend = backend, .seed = seed, .threads = 1, .max_evaluations = 100'000};
    }

    static bool is_simple_search() { return settings(0).method == Method::random; }

    /// Each of a GPU's searches compiles its kernels.
    static u64 seeds() { return settings(0).backend == Backend::cuda ? 1 : 3; }
};

TEST_P(SearchRounding, FindsTheTrueOptimum) {
    struct Case {
        Problem problem;
        double optimum;
        Stable stable;
    };
    const Case cases[] = {{posed("(1-cos(x))/x^2", "-1:1"), 1 - std::cos(1), cosine_quotient},
                          {posed("(1-cos(x))/x^2", "-1:1", Goal::most), 0.5, cosine_quotient},
                          {posed("(1-cos(x))/x^2 + (1-cos(y))/y^2", "-1:1", Goal::most), 1, cosine_quotient},
                          {posed("(exp(x)-1)/x", "0:1"), 1, exponential_quotient},
                          {posed("(exp(x)-1)/x", "1e-30:30"), 1, exponential_quotient},
                          {posed("(x-sin(x))/x^3", "-1:1"), 1 - std::sin(1), sine_quotient},
                          {posed("(x-sin(x))/x^3", "-1:1", Goal::most), 1.0 / 6, sine_quotient},
                          {posed("log(1+x)/x", "0:1"), std::log(2), logarithm_quotient},
                          {posed("log(1+x)/x", "0:1", Goal::most), 1, logarithm_quotient},
                          {posed("(sqrt(1+x)-1)/x", "0:1", Goal::most), 0.5, root_quotient},
                          {posed("(tan(x)-sin(x))/x^3", "-1:1"), 0.5, tangent_quotient},
                          {posed("(x^2-1)/(x-1)", "1:2"), 2, [](double x) { return x + 1; }},
                          {posed("(x^2-0.01)/(x-0.1)", "0.1:2"), 0.2, [](double x) { return x + 0.1; }},
                          {posed("sin(x)/(x-pi)", "2:4"), -1, {}},
                          {posed("(1e8+x)-1e8", "0.1:1"), 0.1, [](double x) { return x; }},
                          {posed("(1+1/x)^x", "1:1e17", Goal::most), std::numbers::e, compound_interest}};
    for (const auto& [problem, optimum, stable] : cases) {
        for (u64 seed = 1; seed <= seeds(); ++seed) {
            SCOPED_TRACE(*problem.formula + ", seed " + std::to_string(seed));
            const Result result = watched_search(problem, settings(seed), stable);
            EXPECT_NEAR(result.best_value, optimum, is_simple_search() ? 2e-3 : 1e-7);
            EXPECT_GE((problem.maximize ? -1 : 1) * (result.best_value - optimum), -1e-10);
        }
    }
}

TEST_P(SearchRounding, ATrueZeroIsFoundAndNotSkipped) {
    const Problem problems[] = {posed("1-cos(x)", "-1:1.3"),
                                posed("1-cos(x)", "-1e-9:1e-9"),
                                posed("x^2-2*x+1", "-3:3"),
                                posed("20+x^2-10*cos(2*pi*x)+y^2-10*cos(2*pi*y)", "-0.4:0.5"),
                                posed("(0.1*x+y-1.23)^2+(0.2*x+y-1.36)^2+(0.7*x+y-2.01)^2", "-5:5"),
                                posed("1+x^2/4000-cos(x)", "-3:4"),
                                posed("sin(x)^2+cos(x)^2-1", "0:1")};
    for (const Problem& problem : problems) {
        const Result result = watched_search(problem, settings(1));
        EXPECT_NEAR(result.best_value, 0, is_simple_search() ? 1e-2 : 1e-14) << *problem.formula;
        EXPECT_EQ(result.skipped, 0) << *problem.formula;
    }
}

TEST_P(SearchRounding, SaysSoWhenEveryValueIsRoundingError) {
    for (const Problem& problem : {posed("(1-cos(x))/x^2", "1e-10:1e-9"), posed("(1+1/x)^x", "1e17:1e18"),
                                   posed("x/sqrt(1+x^2)", "1e200:1e300")}) {
        const Result result = watched_search(problem, settings(1));
        EXPECT_TRUE(result.best_point.empty()) << *problem.formula;
        EXPECT_GT(result.skipped, result.evaluations / 4) << *problem.formula;
        EXPECT_LE(result.skipped, result.evaluations) << *problem.formula;
    }
}

TEST_P(SearchRounding, RoundingErrorReachesNoTargetAndMeetsNoConstraint) {
    Problem problem = posed("(exp(x)-1)/x", "0:1e-6");
    problem.target = 0.99999;
    EXPECT_EQ(watched_search(problem, settings(1), exponential_quotient).stop, Stop::max_evaluations);

    // The quotient falls from 0.5 at 0 to 0.4597 at 1.
    problem = posed("x", "1e-9:1.5");
    problem.constraints = {"(1-cos(x))/x^2 <= 1-cos(1)"};
    EXPECT_NEAR(watched_search(problem, settings(1)).best_value, 1, 1e-3);
}

INSTANTIATE_TEST_SUITE_P(By, SearchRounding, methods_and_backends(), method_on_backend);

TEST(SearchAccuracy, TheDefaultMindsNeitherTheScaleNorTheWidthOfTheBox) {
    const auto best = [](const std::string& formula, const std::string& bounds) {
        return watched_search(posed(formula, bounds), {.seed = 3, .max_evaluations = 100'000}).best_value;
    };
    EXPECT_NEAR(best("1e-20*(exp(x)-1)/x", "0:1"), 1e-20, 1e-27);
    EXPECT_NEAR(best("1e12*(1-cos(x))", "-1:1.3"), 0, 1e-12);
    EXPECT_NEAR(best("x^2-2e6*x+1e12", "999999:1000002"), 0, 1e-12);
    EXPECT_NEAR(best("x/sqrt(1+x^2)", "1:1e300"), std::sqrt(0.5), 1e-15);
    EXPECT_EQ(best("(1+1/x)^x", "1:1e300"), 2);
    EXPECT_EQ(best("(1e8+x)-1e8", "0:1"), 0);
}

TEST(SearchAccuracy, AValueIsTrueOrNan) {
    const auto at = [](const std::string& formula, const std::string& bounds, double x) {
        return evaluate(posed(formula, bounds), {x});
    };
    EXPECT_NEAR(at("(1-cos(x))/x^2", "-1:1", 1e-6), cosine_quotient(1e-6), 1e-15);
    EXPECT_TRUE(std::isnan(at("(1-cos(x))/x^2", "-1:1", 1e-8)));
    EXPECT_TRUE(std::isnan(at("(x-pi)/sin(x)", "2:4", pi)));
    EXPECT_EQ(at("sqrt(x-0.3)", "0.3:1", 0.3), 0);
    EXPECT_EQ(at("sqrt(10*x-3)", "0.3:1", 0.3), 0);
    EXPECT_EQ(at("floor(10*x)", "0:1", 0.3), 3);
    EXPECT_EQ(at("1/(1+exp(x))", "-1000:1000", 1000), 0);
}

TEST(SearchAccuracy, SinglePrecisionGivesWayToDoubleWhenItErrs) {
    for (const Method method : {Method::random, Method::hypersquare}) {
        const Result result = watched_search(
            posed("(1-cos(x))/x^2", "-1:1"),
            {.method = method, .max_evaluations = 100'000, .precision = Precision::float32}, cosine_quotient);
        EXPECT_NEAR(result.best_value, 1 - std::cos(1), 1e-4);
        EXPECT_EQ(result.precision, Precision::float64);
    }
}

TEST(SearchAccuracy, ASeedGivesOneAnswerOnASlowMachineToo) {
    const Problem problem = posed("(exp(x)-1)/x", "0:1e-6");
    for (const Method method : {Method::random, Method::multistart, Method::hypersquare}) {
        int calls = 0;
        const Observer slow = [&](const Result&) {
            if (++calls < 4) std::this_thread::sleep_for(std::chrono::milliseconds(60));
            return true;
        };
        const Result expected =
            minimize(problem, {.method = method, .threads = 3, .max_evaluations = 200'000});
        const Result result =
            minimize(problem, {.method = method, .backend = Backend::cpu, .max_evaluations = 200'000}, slow);
        EXPECT_EQ(result.best_point, expected.best_point) << name_of(method);
        EXPECT_EQ(result.skipped, expected.skipped) << name_of(method);
    }
}

TEST(SearchAccuracy, NoSearchShowsAFalseValueOrLosesABetterOne) {
    const std::pair<std::string, Stable> quotients[] = {
        {"(1-cos(x[i]))/x[i]^2", cosine_quotient},  {"(exp(x[i])-1)/x[i]", exponential_quotient},
        {"(x[i]-sin(x[i]))/x[i]^3", sine_quotient}, {"log(1+x[i])/x[i]", logarithm_quotient},
        {"(sqrt(1+x[i])-1)/x[i]", root_quotient},   {"(tan(x[i])-sin(x[i]))/x[i]^3", tangent_quotient}};
    kit::Random random(12);
    for (u64 seed = 0; seed < 300; ++seed) {
        const auto& [term, quotient] = quotients[seed % 6];
        const double factor = std::pow(10, random.real(-6, 6));
        const double reach = 0.9 * std::pow(10, random.real(-5, 0));
        Problem problem = make_problem(kit::format_number(factor, 17) + "*sum(" + term + ")",
                                       {{seed % 7 < 3 ? 0 : -reach, reach}}, {}, 1 + seed / 30 % 3);
        problem.maximize = random.real(0, 1) < 0.5;
        const Settings settings{.method = static_cast<Method>(seed % 5),
                                .backend = seed / 5 % 2 == 0 ? Backend::cpu : Backend::openmp,
                                .seed = seed,
                                .max_evaluations = 10'000};
        SCOPED_TRACE(*problem.formula + ", seed " + std::to_string(seed));
        const Stable stable = [factor, function = quotient](double x) { return factor * function(x); };
        EXPECT_FALSE(watched_search(problem, settings, stable).best_point.empty());
    }
}

}  // namespace
}  // namespace kernelab::search
