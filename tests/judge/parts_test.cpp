#include <gtest/gtest.h>

#include "judge/values.hpp"
#include "os/cache.hpp"

namespace kernelab::judge {
namespace {

TEST(JudgeValues, CrossASocketUnchanged) {
    struct Pair {
        int first;
        double second;
    };
    const auto [near, far] = os::make_socket_pair();
    const Values sent = {{"big", UINT64_MAX},
                         {"text", "a b"},
                         {"pair", Pair{1, 0.1}},
                         {"none", std::vector<float>()},
                         {"some", std::vector<short>{1, -2}}};
    ASSERT_TRUE(sent.send(near.get()));

    const Values values = Values::receive(far.get()).value();
    EXPECT_EQ(values.get<std::uint64_t>("big"), UINT64_MAX);
    EXPECT_EQ(values.get<std::string>("text"), "a b");
    EXPECT_EQ(values.get<Pair>("pair").second, 0.1);
    EXPECT_EQ(values.count("none"), 0U);
    EXPECT_EQ(values.array<short>("some"), (std::vector<short>{1, -2}));
    EXPECT_THROW(values.array<float>("some"), ProtocolError);
    EXPECT_THROW(values.get<int>("missing"), ProtocolError);
}

TEST(JudgeValues, NonsenseIsNoReply) {
    const auto [near, far] = os::make_socket_pair();
    os::write_all(near.get(), "All tests passed, full marks");
    EXPECT_FALSE(Values::receive(far.get()));
}

TEST(JudgeCache, KeepsOnlyCompletedEntriesUnderTheirWholeKey) {
    const os::TemporaryFolder cache;
    os::write_file(os::CacheEntry(cache.path(), "key").folder() / "half", "");
    EXPECT_TRUE(std::filesystem::is_empty(os::CacheEntry(cache.path(), "key").folder()));

    os::CacheEntry(cache.path(), "key").complete();
    EXPECT_TRUE(os::CacheEntry(cache.path(), "key").is_complete());

    os::write_file(os::CacheEntry(cache.path(), "key").folder() / "key", "another key with the same hash");
    EXPECT_FALSE(os::CacheEntry(cache.path(), "key").is_complete());
}

TEST(JudgeCache, DropsTheOldestPastItsCapacity) {
    const os::TemporaryFolder cache;
    const std::filesystem::path old = os::CacheEntry(cache.path(), "old").folder();
    std::filesystem::last_write_time(old, std::filesystem::last_write_time(old) - std::chrono::hours(1));
    os::CacheEntry(cache.path(), "second", 2).complete();
    EXPECT_TRUE(std::filesystem::exists(old));
    os::CacheEntry(cache.path(), "third", 2).complete();
    EXPECT_FALSE(std::filesystem::exists(old));
}

}  // namespace
}  // namespace kernelab::judge
