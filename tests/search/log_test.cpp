// The log's format is frozen. sample_log.jsonl holds three searches as release 1.0 wrote them: never write it
// again. A later release may add keys.

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "os/files.hpp"
#include "os/process.hpp"
#include "os/text.hpp"

namespace kernelab {
namespace {

using Json = nlohmann::json;

struct LoggedSearch {
    Json start;
    std::vector<Json> improvements;
    Json result;
};

std::vector<LoggedSearch> read_log(const std::filesystem::path& file) {
    std::vector<LoggedSearch> searches;
    for (const std::string& text : os::split_lines(os::read_file(file))) {
        const Json line = Json::parse(text);
        if (line.at("event") == "start") searches.emplace_back().start = line;
        if (line.at("event") == "improvement") searches.back().improvements.push_back(line);
        if (line.at("event") == "result") searches.back().result = line;
    }
    return searches;
}

/// `now` has all that `then` has, with values of the same kinds.
void expect_same_shape(const Json& now, const Json& then) {
    ASSERT_STREQ(now.type_name(), then.type_name()) << now << " was " << then;
    if (then.is_array() && !then.empty()) expect_same_shape(now.at(0), then.at(0));
    if (!then.is_object()) return;
    for (const auto& member : then.items()) expect_same_shape(now.at(member.key()), member.value());
}

void expect_same_but_for_times(const Json& now, const Json& then) {
    for (const auto& member : then.items()) {
        if (member.key().ends_with("seconds") && !member.value().is_null()) continue;
        EXPECT_EQ(now.at(member.key()), member.value()) << member.key();
    }
}

TEST(SearchLog, TheSampleHoldsItsThreeSearches) {
    const std::vector<LoggedSearch> searches = read_log(KERNELAB_SAMPLE_LOG);
    ASSERT_EQ(searches.size(), 3);
    for (const LoggedSearch& search : searches) {
        EXPECT_EQ(search.start.at("format"), 1);
        EXPECT_EQ(search.result.at("format"), 1);
    }
    const LoggedSearch& can = searches[0];
    EXPECT_EQ(can.start.at("variables"), Json::array({"r", "h"}));
    EXPECT_EQ(can.start.at("bounds"), Json::parse("[[1, 10], [1, 30]]"));
    EXPECT_EQ(can.improvements.at(0).at("evaluations"), 4096);
    EXPECT_EQ(can.result.at("best_value"), 265.9533568504385);
    EXPECT_EQ(can.result.at("stop"), "max-evals");
    EXPECT_EQ(searches[1].result.at("minima").size(), 4);
    EXPECT_TRUE(searches[2].result.at("best_point").is_null());
}

TEST(SearchLog, TheSameSearchesAreStillLoggedAlike) {
    const os::TemporaryFolder folder;
    const std::vector<std::string> commands[] = {
        {"--formula=2*pi*r*(r + h)", "--bounds=r=1:10,h=1:30", "--subject-to=pi*r^2*h >= 330",
         "--method=random", "--max-evals=20k"},
        {"--function=himmelblau", "--method=multistart", "--shift=3"},
        {"--formula=log(x)", "--bounds=-2:-1", "--max-evals=100"}};
    for (std::vector<std::string> words : commands) {
        words.insert(words.begin(), {KERNELAB_TOOL, "search", "--seed=7", "--log", folder / "log"});
        os::run({.arguments = words});
    }

    const std::vector<LoggedSearch> now = read_log(folder / "log");
    const std::vector<LoggedSearch> then = read_log(KERNELAB_SAMPLE_LOG);
    ASSERT_EQ(now.size(), then.size());
    for (std::size_t k = 0; k < then.size(); ++k) {
        expect_same_but_for_times(now[k].start, then[k].start);
        expect_same_shape(now[k].improvements, then[k].improvements);
        expect_same_shape(now[k].result, then[k].result);
    }
    // The other methods may be tuned, but a seed's uniform points stay as they are.
    EXPECT_EQ(now[0].result.at("best_value").get<float>(), then[0].result.at("best_value").get<float>());
    EXPECT_EQ(now[0].result.at("evaluations"), then[0].result.at("evaluations"));
    expect_same_but_for_times(now[2].result, then[2].result);
}

}  // namespace
}  // namespace kernelab
