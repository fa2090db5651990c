#include <gtest/gtest.h>

#include <map>
#include <random>

#include "os/files.hpp"
#include "sim/ptx/lexer.hpp"
#include "target.hpp"

namespace kernelab::sim::machine::test {
namespace {

/// Most changes swap a token for another of its kind, so that they get past the parser.
TEST(SimFuzz, NoChangeToAModuleCrashesTheMachine) {
    const std::string seed = os::read_text(SIM_MACHINE_TESTS "/fuzz/seed.ptx");
    ASSERT_EQ(try_as_ptx(seed), Reached::ran);
    std::vector<ptx::Token> tokens;
    std::map<ptx::Token::Kind, std::vector<std::string_view>> by_kind = {
        {ptx::Token::number, {"0", "-1", "4294967295", "2147483648", "18446744073709551615", "65536"}}};
    for (ptx::Lexer lexer(seed); lexer.peek().kind != ptx::Token::end;) {
        tokens.push_back(lexer.take());
        by_kind[tokens.back().kind].push_back(tokens.back().text);
    }

    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat
    std::map<Reached, int> tally;
    for (int round = 0; round < 3000; ++round) {
        std::string text = seed;
        // From the end backwards, so that the earlier tokens stay where they were.
        for (std::size_t i = tokens.size(); (i -= 1 + random() % tokens.size()) < tokens.size();) {
            const std::vector<std::string_view>& others = by_kind[tokens[i].kind];
            text.replace(tokens[i].text.data() - seed.data(), tokens[i].text.size(),
                         others[random() % others.size()]);
        }
        if (round % 8 == 0) text[random() % text.size()] = static_cast<char>(random());
        if (round % 32 == 0) text.resize(random() % text.size());
        ++tally[try_as_ptx(text)];
    }
    for (const Reached stage : {Reached::nothing, Reached::parsed, Reached::ran})
        EXPECT_GT(tally[stage], 200);
}

}  // namespace
}  // namespace kernelab::sim::machine::test
