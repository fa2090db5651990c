#include "kit/options.hpp"

#include <gtest/gtest.h>

namespace kernelab::kit {
namespace {

TEST(KitOptions, ReadsCountsAsPeopleWriteThem) {
    EXPECT_EQ(parse_count("1000", "--size"), 1000U);
    EXPECT_EQ(parse_count("12,345,678", "--size"), 12'345'678U);
    EXPECT_EQ(parse_count("64k", "--size"), 64'000U);
    EXPECT_EQ(parse_count("100M", "--size"), 100'000'000U);
    EXPECT_EQ(parse_count("5g", "--size"), 5'000'000'000U);
    EXPECT_EQ(parse_count("2.5M", "--size"), 2'500'000U);
    EXPECT_EQ(parse_count("1e6", "--size"), 1'000'000U);
    EXPECT_EQ(parse_count("1.25E+09", "--size"), 1'250'000'000U);
    EXPECT_EQ(parse_count("2^33", "--size"), 8'589'934'592U);
    EXPECT_EQ(parse_count("18446744073709551615", "--seed"), UINT64_MAX);
}

TEST(KitOptions, RefusesWhatIsNoCount) {
    for (const char* text : {"",
                             "k",
                             "-1",
                             "1.5",
                             "1,5",
                             ",100",
                             "1,0000",
                             "1234,567",
                             "12 ",
                             "0x10",
                             "2^",
                             "2^64",
                             "3^2",
                             "18446744073709551616",
                             "20000000000G",
                             "1.000",
                             "1.0005k",
                             "1.k",
                             "1,5M",
                             "1.5,0M",
                             "1e",
                             "e3",
                             "1e-3",
                             "2e19",
                             "1e99"}) {
        EXPECT_THROW(parse_count(text, "--size"), UsageError) << text;
    }
}

TEST(KitOptions, TakesValuesAfterASpaceOrAnEqualsSign) {
    const Options options = parse_options({"--size", "7", "--seed=9", "--json", "--image=a=b c.png"},
                                          {{"--image", "", "x.png"}, {"--filter", "", "sobel"}});
    EXPECT_EQ(options.size, 7U);
    EXPECT_EQ(options.seed, 9U);
    EXPECT_TRUE(options.json);
    EXPECT_FALSE(options.once);
    EXPECT_EQ(options.extra.at("--image"), "a=b c.png");
    EXPECT_EQ(options.extra.at("--filter"), "sobel");
}

TEST(KitOptions, RefusesBadUsage) {
    for (const char* argument : {"--size", "--size=0", "--sise=3", "--json=no", "1000", ""}) {
        EXPECT_THROW(parse_options({argument}), UsageError) << argument;
    }
}

}  // namespace
}  // namespace kernelab::kit
