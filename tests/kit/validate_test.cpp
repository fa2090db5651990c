#include "kit/validate.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "kit/random.hpp"

namespace kernelab::kit {
namespace {

Expected one_or_near(std::size_t /*index*/) { return {1, 0.25}; }

TEST(KitValidate, AcceptsWhatIsWithinTolerance) {
    EXPECT_EQ(compare(std::vector{1.0f, 0.75f, 1.25f}, one_or_near), std::nullopt);
    EXPECT_EQ(compare(std::vector<float>{}, one_or_near), std::nullopt);
    EXPECT_EQ(compare(std::vector{INFINITY}, [](std::size_t) { return Expected{INFINITY}; }), std::nullopt);
}

TEST(KitValidate, NamesTheFirstAndTheWorstMismatch) {
    EXPECT_EQ(compare(std::vector{1.0f, 2.0f, 1.0f, 1.0f, 3.0f, 9.0f}, one_or_near, {"c", 3}),
              "3 of 6 elements of c are wrong.\n"
              "First: c[0][1] is 2; it should be 1, within 0.25.\n"
              "Worst: c[1][2] is 9; it should be 1, within 0.25.");
}

TEST(KitValidate, NoToleranceAdmitsANan) {
    const auto anything = [](std::size_t) { return Expected{0, INFINITY}; };
    EXPECT_EQ(compare(std::vector{NAN}, anything),
              "result[0] is NaN (0 / 0, or added to before it was set?); it should be 0, within inf.");
    EXPECT_NE(compare(std::vector{NAN}, [](std::size_t) { return Expected{NAN}; }), std::nullopt);
}

TEST(KitValidate, TellsUnwrittenFromWrong) {
    std::vector<float> values(2);
    poison(values);
    values[0] = 1;
    EXPECT_NE(compare(values, one_or_near).value().find("result[1] was never written"), std::string::npos);
}

TEST(KitValidate, ExactComparisonSeesEveryBitAndTheSize) {
    const std::vector<std::uint64_t> large{1ULL << 60};
    EXPECT_EQ(compare_exactly(large, large), std::nullopt);
    EXPECT_NE(compare_exactly(std::vector<std::uint64_t>{large[0] + 1}, large), std::nullopt);
    EXPECT_EQ(compare_exactly(std::vector<std::uint64_t>{}, large),
              "result has 0 elements; it should have 1.");
}

TEST(KitValidate, TheRoundingBoundHoldsInAnyOrderYetCatchesALostTerm) {
    Random random(3);
    for (int trial = 0; trial < 200; ++trial) {
        const std::size_t n = random.integer(1, 1000);
        std::vector<float> terms = random.floats(n, 0.5f, 1.0f);
        if (trial % 2 == 0) std::sort(terms.rbegin(), terms.rend());
        float rounded = 0;
        double exact = 0;
        for (const float term : terms) {
            rounded += term * term;
            exact += static_cast<double>(term) * term;
        }
        EXPECT_LE(std::abs(rounded - exact), rounding_bound(n, exact));
        EXPECT_GT(std::abs(rounded - terms[0] * terms[0] - exact), rounding_bound(n, exact));
    }
}

}  // namespace
}  // namespace kernelab::kit
