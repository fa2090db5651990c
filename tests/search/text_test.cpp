#include "search/text.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "search/input.hpp"
#include "search/json.hpp"

namespace kernelab::search {
namespace {

TEST(SearchText, ReadsBoundsAsPeopleTypeThem) {
    const std::vector<Interval> bounds = parse_bounds(" \u22121.5 : +2e1, .5:0.5");
    ASSERT_EQ(bounds.size(), 2);
    EXPECT_EQ(bounds[0].lower, -1.5);
    EXPECT_EQ(bounds[0].upper, 20);
    EXPECT_EQ(bounds[1].lower, bounds[1].upper);
    EXPECT_EQ(parse_bounds("-pi:2*pi")[0].upper, 2 * pi);
    EXPECT_EQ(parse_point("-1.2, 1"), (std::vector{-1.2, 1.0}));
    EXPECT_EQ(parse_point("[-1.2,1]"), (std::vector{-1.2, 1.0}));
    EXPECT_EQ(parse_bounds("r = 1:2, h=3:4")[1].lower, 3);
    EXPECT_EQ(parse_variables("r = 1:2, h=3:4"), (std::vector<std::string>{"r", "h"}));
}

TEST(SearchText, RefusesOtherText) {
    for (const char* text : {"", "1", "1:", ":1", "1:2:3", "0:1,", "-1,5:1,5", "a:b", "0:1e999", "0:1x"}) {
        EXPECT_THROW(parse_bounds(text), BadInput) << text;
    }
    for (const char* text : {"", "1,,2", "1 2", "1:2"}) EXPECT_THROW(parse_point(text), BadInput) << text;
}

TEST(SearchText, JsonKeepsEveryDigit) {
    const Problem problem = make_problem(Function::rosenbrock, 3, {}, 1);
    const Settings settings{.seed = ~u64{0}};
    const Result result = minimize(problem, settings);
    const auto json = nlohmann::json::parse(result_json(problem, settings, result));
    EXPECT_EQ(json["format"], 1);
    EXPECT_EQ(json["best_value"], evaluate(problem, json["best_point"].get<std::vector<double>>()));
    EXPECT_EQ(json["evaluations"], result.evaluations);
    EXPECT_EQ(json["seed"], settings.seed);
    EXPECT_EQ(json["stop"], "target");
    EXPECT_EQ(json["method"], "auto");
    EXPECT_EQ(json["backend"], "openmp");
    EXPECT_TRUE(succeeded(problem, result));
}

TEST(SearchText, AMissIsNotCalledFound) {
    const Problem problem = make_problem(Function::rastrigin, 4);
    const Settings settings{.method = Method::random, .max_stages = 10};
    const Result result = minimize(problem, settings);
    EXPECT_TRUE(result_text(problem, settings, result).starts_with("Limit reached (stages)"));
    EXPECT_FALSE(succeeded(problem, result));
}

TEST(SearchText, NoValueAnywhereIsAFailureWithoutAPoint) {
    const Problem problem = make_problem(Function::rosenbrock, 2, parse_bounds("1e200:1e201"));
    const Settings settings{.max_evaluations = 10};
    const Result result = minimize(problem, settings);
    EXPECT_FALSE(succeeded(problem, result));
    EXPECT_TRUE(result_text(problem, settings, result).starts_with("No point"));
    EXPECT_TRUE(nlohmann::json::parse(result_json(problem, settings, result))["best_value"].is_null());
}

}  // namespace
}  // namespace kernelab::search
