// The language of formulas, and the three things that run them: the C library, SIMD batches and CUDA.

#include <gtest/gtest.h>

#include <cmath>

#include "kit/random.hpp"
#include "os/text.hpp"
#include "refused.hpp"
#include "search/cpu/batch.hpp"
#include "search/cpu/instruction_sets.hpp"
#include "search/cuda/runtime_compiler.hpp"
#include "search/formula/cuda_source.hpp"
#include "search/formula/enclosure.hpp"
#include "search/formula/extended.hpp"
#include "search/formula/parser.hpp"
#include "search/formula/rounding.hpp"
#include "search/objective.hpp"

#ifdef KERNELAB_MUPARSER
#include <muParser.h>
#endif

namespace kernelab::search {
namespace {

constexpr double at_2_3_5[] = {2, 3, 5};

double value_of(const std::string& text, const double* x = at_2_3_5) {
    return value_at(program_of(parse_formula(text, 3)), x);
}

std::string repeated(const std::string& text, int times) {
    return os::join(std::vector<std::string>(times, text), "");
}

const std::string& any_of(kit::Random& random, const std::vector<std::string>& choices) {
    return choices[random.bits() % choices.size()];
}

/// In the part of the language that muparser shares, with few brackets, so that precedence matters.
std::string random_formula(kit::Random& random, int depth) {
    if (depth == 0) return any_of(random, {"x1", "x2", "x3", "x1", "x2", "x3", "2", "3", "0.5", "1.25e1"});
    const std::string a = random_formula(random, depth - 1);
    const std::string b = random_formula(random, static_cast<int>(random.bits() % depth));
    switch (random.bits() % 8) {
        case 0: return "(-" + a + ")";
        case 1: return "(" + a + ")";
        case 2: return any_of(random, {"min(", "max("}) + a + "," + b + ")";
        case 3:
            return any_of(random, {"sin(", "cos(", "exp(", "abs(", "sqrt(", "atan(", "tanh(", "ln("}) + a +
                   ")";
        default: return a + any_of(random, {"+", "-", "*", "/", "+", "-", "*", "^"}) + b;
    }
}

TEST(Formula, MeansWhatItSays) {
    const std::pair<const char*, double> cases[] = {
        {"2^3^2", 512},
        {"-x1^2", -4},
        {"x1^-2", 0.25},
        {"x3-x2-x1", 0},
        {"30/x3/x2", 2},
        {"--x1+ +1", 3},
        {"x*y+z", 11},
        {"X1**2 + SIN(0) + Pi - pI", 4},
        {"1.5E1 + .5 + 2. + 1e-1*10", 18.5},
        {"ln(e)", 1},
        {"\u2212x1 \u00d7\u00a0x2 \u00b7 2 \u00f7 4 \u2013 1", -4},
        {"x\u2081\u00b2 + cos(\u03c0)", 3},
        {"\ufeffx1 +\r\n\tx_2", 5},
        {"min(x3, x2, 4) + max(x1, 1) + pow(x1, x2)", 13},
        {"sum(i=1..n, i*x[i])", 23},
        {"sum(k, 2, 3, x_k)", 8},
        {"prod(xi)", 30},
        {"sum(i=1:n-1, x[i+1]-x[i])", 3},
        {"sum(i=1..n, prod(j=1..i-1, x[j]))", 9},
        {"sum(i=3..2, x[i+7]) + x[n]", 5},
        {"np.power(x, 2) + math.fabs(-y) + numpy.arctan(0) + np.maximum(z, 0)", 12},
        {"x(1).^2 + x(2).*x(3)./5 + sum(i=1..2, x(i+1))", 15},
        {"POWER(x, 3) + COS(PI())", 7},
        {"x\u207b\u00b9 \u2014 \u221a(8*x)", -3.5}};
    for (const auto& [text, value] : cases) EXPECT_DOUBLE_EQ(value_of(text), value) << text;
}

TEST(Formula, NoFunctionHidesANan) {
    for (const char* text :
         {"min(1, sqrt(-x1))", "max(sqrt(-x1), 1)", "sqrt(-x1)^0", "1^sqrt(-x1)", "0*log(-x1)"})
        EXPECT_TRUE(std::isnan(value_of(text))) << text;
}

TEST(Formula, AnErrorShowsItsPlaceAndTheFix) {
    const std::pair<std::string, std::string> cases[] = {
        {"2x", "write 2*x.\n    2x\n     ^"},
        {"sin x", "sin(x).\n    sin x\n        ^"},
        {"x1 \u00d7 1,5", "1.5.\n    x1 \u00d7 1,5\n          ^"},
        {repeated("x1+", 99) + "?", "\n    ...1+" + repeated("x1+", 16) + "?\n" + std::string(57, ' ') + "^"},
        {"sin(0,5)", "0.5"},
        {"sqr(x)", "Did you mean sqrt"},
        {"sinx", "sin(x)"},
        {"x1x2", "x1*x2"},
        {"t+1", "x1, x2"},
        {"(x+1)(x-1)", ")*("},
        {"(x", "')' is missing"},
        {"x)", "closes nothing"},
        {"x+", "is missing"},
        {" ", "empty"},
        {"x0", "counted from x1"},
        {"x4", "end at x3"},
        {"x+x1", "not both"},
        {"x<1", "--subject-to"},
        {"|x|", "abs(x)"},
        {"1e999", "out of range"},
        {"x[x1]", "whole number"},
        {"x[1.5]", "whole number"},
        {"sum(x[i+1])", "i=1..n-1"},
        {"sum(x^2)", "x[i]"},
        {"sum(x1, x2, x3)", "new name"},
        {"r^2", "--bounds r=0:1"},
        {"x(1-x)", "write x*("},
        {"=LOG(x)", "log is natural"},
        {"log(x,2)", "log(x)/log(b)"},
        {"1,000*x", "no comma: 1000"},
        {"1 000*x", "without spaces"},
        {"\\frac{x}{2}", "LaTeX"},
        {"lambda x: x**2", "expression alone"},
        {"sum(x[i] for i in range(3))", "sum(i=1..n"},
        {"(x>0)*x", "no conditions"},
        {"x\u00b2\u207b\u00b9", "in brackets"},
        {"x\u00b2^3", "in brackets"},
        {"x % 2", "floor(a/b)"}};
    for (const auto& test : cases)
        EXPECT_TRUE(refused([&] { parse_formula(test.first, 3); }, test.second)) << test.first;
    EXPECT_TRUE(refused([] { parse_formula("sum(x[i])", unknown_dimensions); }, "--dim"));
    EXPECT_TRUE(refused([] { parse_inequality("x1", 1); }, "needs <= or >="));
    for (const char* text : {"x>0 and y>0", "x>0,1>y", "x>0; y>0"})
        EXPECT_TRUE(refused([=] { parse_inequality(text, 2); }, "its own --subject-to")) << text;
}

TEST(Formula, NamesReplaceTheUsualVariables) {
    const auto value = [](const std::string& text, const std::vector<std::string>& names) {
        return value_at(program_of(parse_formula(text, 3, names)), at_2_3_5);
    };
    EXPECT_EQ(value("x - 10*y + 100*\u03b8", {"y", "x", "\u03b8"}), 483);
    EXPECT_EQ(value("e*N + A1", {"E", "n", "a1"}), 11);
    EXPECT_EQ(value("sum(i=1..2, x[i]^i)", {"t", "x2", "x1"}), 14);

    const std::pair<std::vector<std::string>, std::string> cases[] = {
        {{"a", "b", "c"}, "name these variables: a, b, c."},
        {{"x", "r", "R"}, "two variables are called 'r'"},
        {{"x", "y", "sin"}, "'sin' cannot name"},
        {{"x", "y", "2a"}, "'2a' cannot name"},
        {{"x", "y", ""}, "'' cannot name"}};
    for (const auto& test : cases) EXPECT_TRUE(refused([&] { value("x", test.first); }, test.second));
    EXPECT_TRUE(refused([&] { value("x1", {"a", "b", "c"}); }, "there is no x1"));
    EXPECT_TRUE(refused([&] { value("ab", {"a", "b", "c"}); }, "write a*b"));
}

TEST(Formula, HasStatedLimits) {
    const auto parsing = [](const std::string& text) { return [=] { parse_formula(text, 3); }; };
    EXPECT_TRUE(refused(parsing(repeated("x+", 10'000) + "x"), "20,000 characters"));
    for (const char* opening : {"(", "-", "2^", "sin(", "x["})
        EXPECT_TRUE(refused(parsing(repeated(opening, 4000) + "x"), "100 deep")) << opening;
    EXPECT_TRUE(refused(parsing("sum(i=1..1e9, x1)"), "100,000 operations"));
    EXPECT_TRUE(refused(parsing("sum(i=1..1e9, sum(j=1..1e9, 1))"), "100,000 operations"));
    EXPECT_TRUE(refused([] { parse_formula("x129", unknown_dimensions); }, "128 variables"));

    const std::string deepest = repeated("max(x,x+x*", max_nesting) + "x" + repeated(")", max_nesting);
    EXPECT_LE(program_of(parse_formula(deepest, 1)).depth, max_depth);
}

TEST(Formula, AnInequalityGivesHowFarItIsMissed) {
    const std::pair<const char*, double> cases[] = {
        {"x1 <= 2", 0}, {"x1 >= x3", 3}, {"x1 \u2264 x2 \u2264 1", 2}, {"0 < x1 < x2", 0}};
    for (const auto& [text, value] : cases)
        EXPECT_EQ(value_at(program_of(parse_inequality(text, 3)), at_2_3_5), value);
    EXPECT_GT(value_at(program_of(parse_inequality("x1 < 2", 3)), at_2_3_5), 0);
}

TEST(Formula, AnyTextIsParsedOrRefused) {
    const std::vector<std::string> pieces = {
        "x",    "x1",   "x[",   "i",      "n",      "]", "(",     ")",  "sum(", "prod(i=1..",
        ",",    "..",   "=",    "<=",     "-",      "^", "**",    "1e", "9",    ".",
        "min(", "\xe2", "\x88", "\u2212", "\u00b2", " ", "1e308", "x_", "0/0",  std::string(1, '\0'),
        "\"",   ""};
    kit::Random random(4);
    int accepted = 0;
    for (int round = 0; round < 10'000; ++round) {
        std::string text =
            round % 3 == 0 ? "sum(i=1..n-1, x[i+1]*prod(j,1,i,x_j))" : random_formula(random, round % 4);
        for (int edit = 0; edit <= round % 2; ++edit)
            text.replace(random.bits() % (text.size() + 1), random.bits() % 3, any_of(random, pieces));
        try {
            const Code code = round % 5 == 0 ? parse_inequality(text + "<=1", 3) : parse_formula(text, 3);
            ASSERT_LE(highest_variable(code), 3) << text;
            int size = 0;
            for (const Instruction& instruction : code)
                ASSERT_GT(size += 1 - operand_count(instruction.op), 0) << text;
            ASSERT_EQ(size, 1) << text;
            ++accepted;
        } catch (const BadInput& error) {
            ASSERT_EQ(os::printable(error.what()), error.what());
        }
    }
    EXPECT_GT(accepted, 300);
}

TEST(Formula, EqualsMuparser) {
#ifdef KERNELAB_MUPARSER
    kit::Random random(5);
    double x[3];
    mu::Parser oracle;
    oracle.EnableOptimizer(false);
    for (int i = 0; i < 3; ++i) oracle.DefineVar("x" + std::to_string(i + 1), &x[i]);
    int compared = 0;
    for (int round = 0; round < 3000; ++round) {
        const std::string text = random_formula(random, 1 + round % 5);
        for (double& coordinate : x) coordinate = random.real(-1, 2);
        oracle.SetExpr(text);
        const double expected = oracle.Eval();
        const double value = value_of(text, x);
        if (std::isnan(value) && text.find_first_of("m^") != text.npos) continue;  // its min and ^ drop a NaN
        ASSERT_EQ(std::isfinite(value), std::isfinite(expected)) << text;
        if (!std::isfinite(value)) continue;
        ASSERT_NEAR(value, expected, 1e-7 * (1 + std::abs(expected))) << text;
        ++compared;
    }
    EXPECT_GT(compared, 2000);
#else
    GTEST_SKIP() << "muparser is not installed";
#endif
}

void expect_batch_equals_library(kit::Random& random, const std::string& text, double reach,
                                 double tolerance) {
    const Code code = parse_formula(text, 3);
    const Task task{{}, 3, Precision::float64, program_of(code)};
    for (const InstructionSet& set : usable_instruction_sets()) {
        Batch batch(task, set.loops);
        double points[batch_size - 3][3];
        for (u32 k = 0; k < std::size(points); ++k) {
            for (double& x : points[k]) x = random.real(-reach, reach);
            batch.set_point(k, points[k]);
        }
        const std::span<const Score> scores = batch.evaluate(std::size(points));
        for (u32 k = 0; k < std::size(points); ++k) {
            const double expected = value_at(task.objective, points[k]);
            ASSERT_EQ(scores[k].has_value(), std::isfinite(expected)) << text;
            if (!scores[k].has_value()) continue;
            ASSERT_NEAR(scores[k].value, expected, tolerance * (1 + std::abs(expected)))
                << text << " in " << set.name;
        }
    }
}

TEST(Formula, SimdBatchesEqualTheLibrary) {
    kit::Random random(6);
    for (const char* text : {"sin(x1)", "cos(x1)", "exp(x1)", "x1^7", "atan2(x1, x2)", "x2", "4"}) {
        for (const double reach : {1e-3, 4.0, 800.0, 2e6, 1e300})
            expect_batch_equals_library(random, text, reach, 5e-16);
    }
    for (int round = 0; round < 300; ++round)
        expect_batch_equals_library(random, random_formula(random, 1 + round % 3), 2, 1e-8);
}

TEST(Formula, SinglePrecisionKeepsWithinItsStatedError) {
    kit::Random random(7);
    const std::vector<Interval> bounds{{-2, 1}, {0.5, 3}, {10, 11}};
    Box box{3};
    for (int i = 0; i < 3; ++i) box.axis[i] = axis_over(bounds[i]);
    int bounded = 0;
    for (u64 round = 0; round < 1000; ++round) {
        const std::string text = random_formula(random, 1 + static_cast<int>(round % 4));
        const Code code = parse_formula(text, 3);
        const Rounding rounding = single_precision_rounding(program_of(code), bounds);
        if (!std::isfinite(rounding.error)) continue;
        ++bounded;
        for (u32 trial = 0; trial < 20; ++trial) {
            const auto value = [&](Precision precision) {
                const Task task{{}, 3, precision, program_of(code), {}, precision == Precision::float32};
                return scan_128.scan(task, box, {{round, 0}, trial, 1}).best.value;
            };
            ASSERT_NEAR(value(Precision::float32), value(Precision::float64), rounding.error) << text;
        }
    }
    EXPECT_GT(bounded, 400);
}

TEST(Formula, AnEnclosureHoldsTheValueInExtendedPrecision) {
    kit::Random random(8);
    std::vector<std::string> texts = {"x1^x2", "(x1/3)^-3", "atan2(x1/3, x2/3)",
                                      "(0.1*x1 - pi)^5 / (e - x2)"};
    for (int i = 0; library_functions[i].name != nullptr; ++i)
        texts.push_back(library_functions[i].name + std::string("((1e9 + x1) - 1e9)"));
    for (int round = 0; round < 500; ++round) texts.push_back(random_formula(random, 1 + round % 4));

    int narrow = 0;
    for (const std::string& text : texts) {
        const Code code = parse_formula(text, 3);
        for (int point = 0; point < 20; ++point) {
            const double x[] = {random.real(-2, 2), random.real(-2, 2), random.real(-2, 2)};
            const Enclosure rounded = enclosure_at(program_of(code), x);
            const double plain = value_at(program_of(code), x);
            ASSERT_EQ(std::isnan(rounded.value), std::isnan(plain)) << text;
            if (!std::isfinite(plain)) continue;
            ASSERT_EQ(rounded.value, plain) << text;
            const double exact = extended_value_at(program_of(code), x);
            ASSERT_FALSE(exact < rounded.lower || exact > rounded.upper) << text << " at " << x[0];
            narrow += rounded.width() <= 1e-12 * std::abs(exact);
        }
    }
    EXPECT_GT(narrow, 7000);
}

TEST(Formula, ASinglePrecisionSineThatIsNotTameStaysWithinOne) {
    const Code code = parse_formula("acos(cos(x)) + asin(sin(x))", 1);
    for (const double reach : {4.0, 1e6}) {
        const Box box{1, {axis_over({-reach, reach})}};
        const Task task{{}, 1, Precision::float32, program_of(code)};
        EXPECT_EQ(scan_128.scan(task, box, {{1, 0}, 0, 100'000}).skipped, 0);
    }
}

TEST(Formula, NoTextOfTheUsersReachesTheKernel) {
    const std::vector<Interval> bounds{{0, 1}};
    const auto source = [&](const std::string& text) {
        const Problem problem = make_problem(text, bounds);
        return cuda_source(Objective(problem).task(Precision::float64));
    };
    EXPECT_EQ(source("sum(asm=1..1, LN(x[asm]) ** 02.50)"), source("log(x)^2.5"));
}

TEST(Formula, NvrtcCompilesEveryKernelAndEveryOperation) {
#ifdef KERNELAB_NVRTC
    std::string text =
        "sin(x)^3 - cos(y)/exp(z) + sqrt(abs(x))^y*min(x, -0, 1/0) + max(y, 0/0) + atan2(x, 1e300)";
    for (int i = 0; library_functions[i].name != nullptr; ++i)
        text += std::string(" + ") + library_functions[i].name + "(x)";
    const Problem wild = make_problem(text, std::vector<Interval>{{0, 1}}, {"x < y"});
    for (const Work work : {Work::best_trial, Work::stages})
        EXPECT_FALSE(compile_kernel(Objective(wild).guarded_task(), work, 80).image.empty());
    const Problem tame = make_problem(Function::ackley, 2, std::vector<Interval>{{1, 2}});
    for (const Precision precision : {Precision::float32, Precision::float64})
        EXPECT_FALSE(compile_kernel(Objective(wild).task(precision), Work::best_trial, 80).image.empty());
    EXPECT_FALSE(compile_kernel(Objective(tame).task(Precision::float32), Work::stages, 80).image.empty());
    for (const Work work : {Work::best_in_cone, Work::descend}) {  // for a device that is yet to come: PTX
        const CompiledKernel kernel = compile_kernel(Objective(tame).task(Precision::float64), work, 990);
        EXPECT_NE(kernel.image.find(".entry " + kernel.name), std::string::npos);
    }
#else
    GTEST_SKIP() << "this build has no NVRTC";
#endif
}

}  // namespace
}  // namespace kernelab::search
